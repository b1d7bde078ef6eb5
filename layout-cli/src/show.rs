//! `stridewise show`.

use clap::Args;
use clap::builder::PossibleValuesParser;
use stridewise_core::layout::RuleSet;
use stridewise_reflect::{Error, Shader};
use stridewise_tools::report::{self, View, json, text};

use crate::input::OneShader;
use crate::output::Output;

const EXAMPLES: &str = "\
Examples:
  stridewise show particles.comp
  stridewise show particles.comp --block Particles --svg > particles.svg
  stridewise show lighting.spv --json
  stridewise show 'float a; vec3 b; float c[2];' --rules std140,std430,scalar
  echo 'struct Light { vec3 position; float range; };' | stridewise show -";

/// Print the offsets, strides and padding of a shader's blocks
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Options {
    /// Lay the blocks out under these rules instead; several go side by side
    #[arg(long, value_delimiter = ',', value_parser = rule_names())]
    rules: Vec<String>,
    /// Print JSON
    #[arg(long, conflicts_with = "svg")]
    json: bool,
    /// Print the map of the bytes as an SVG picture
    #[arg(long)]
    svg: bool,
    #[command(flatten)]
    input: OneShader,
}

fn rule_names() -> PossibleValuesParser {
    PossibleValuesParser::new(RuleSet::ALL.map(RuleSet::name).into_iter().chain(["all"]))
}

impl Options {
    pub fn run(self, output: &mut Output) -> Result<(), Error> {
        let shader = self.input.read()?;
        let mut views = self.views(&shader, output)?;
        let rules = self.rule_sets();
        if rules.len() > 1 && !self.json && !self.svg {
            for view in &views {
                output.styled(&text::comparison(&view.comparison(&rules, text::MOST_LINES)));
            }
            return Ok(());
        }
        if !rules.is_empty() {
            let laid = views.iter().flat_map(|view| rules.iter().map(|&rules| view.under(rules)));
            views =
                laid.filter_map(|it| it.map_err(|error| output.errors.push(error)).ok()).collect();
        }
        if self.json {
            output.stream(|out| json::layouts(&views, out));
        } else if self.svg {
            output.text = report::svg(&views);
        } else {
            views.iter().for_each(|view| output.styled(&text::layout(view)));
        }
        Ok(())
    }

    fn views<'a>(&self, shader: &'a Shader, output: &mut Output) -> Result<Vec<View<'a>>, Error> {
        if let Some(selector) = self.input.selector() {
            return View::select(shader, selector);
        }
        output.errors.extend(shader.refused().iter().map(|block| block.error.clone()));
        if shader.blocks().is_empty() && output.errors.is_empty() && !self.json {
            output.notes.push(Error::new("the shader has no buffer block").in_file(shader.name()));
        }
        Ok(shader.blocks().iter().map(|block| View::new(shader, block)).collect())
    }

    fn rule_sets(&self) -> Vec<RuleSet> {
        let named = self.rules.iter().flat_map(|name| {
            RuleSet::ALL.into_iter().filter(move |rules| name == "all" || name == rules.name())
        });
        named.collect()
    }
}
