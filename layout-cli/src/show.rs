//! `stridewise show`.

use clap::Args;
use clap::builder::PossibleValuesParser;
use stridewise_core::__private::Visible;
use stridewise_core::layout::RuleSet;
use stridewise_reflect::{Error, Shader};
use stridewise_tools::report::{self, VertexView, View, counted, json, parse_bytes, text};

use crate::block::only_view;
use crate::input::OneShader;
use crate::output::Output;

const EXAMPLES: &str = "\
Examples:
  stridewise show particles.comp
  stridewise show particles.comp --block Particles --svg > particles.svg
  stridewise show lighting.spv --json
  stridewise show lighting.spv --block Lights --at 0x54
  stridewise show 'float a; vec3 b; float c[2];' --rules std140,std430,scalar
  echo 'struct Light { vec3 position; float range; };' | stridewise show -";

/// Print the offsets, strides and padding of a shader's blocks, and its vertex inputs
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
    /// Print the path of the value that holds this byte
    #[arg(long, value_name = "BYTE", value_parser = parse_bytes, conflicts_with_all = ["json", "svg"])]
    at: Option<u64>,
    #[command(flatten)]
    input: OneShader,
}

fn rule_names() -> PossibleValuesParser {
    PossibleValuesParser::new(RuleSet::ALL.map(RuleSet::name).into_iter().chain(["all"]))
}

impl Options {
    pub fn run(self, output: &mut Output) -> Result<(), Error> {
        let rules = self.rule_sets();
        if let Some(byte) = self.at {
            let shader = self.input.read()?;
            let view = only_view(&shader, self.input.selector())?;
            return match rules[..] {
                [] => locate(&view, byte, output),
                [rules] => locate(&view.under(rules)?, byte, output),
                _ => Err(Error::new("--at takes one rule set")),
            };
        }
        let variants = self.input.read_all_variants()?.variants()?;
        let mut views = self.views(&variants, output)?;
        let mut inputs = Vec::new();
        if self.input.selector().is_none() && rules.is_empty() && !self.svg {
            // The blocks are right whatever is wrong with an input.
            let all = VertexView::all(&variants).into_iter();
            inputs.extend(all.filter_map(|it| it.map_err(|error| output.notes.push(error)).ok()));
        }
        if views.is_empty() && inputs.is_empty() && output.errors.is_empty() && !self.json {
            let note = Error::new("the shader has no buffer block");
            output.notes.push(note.in_file(variants[0].name()));
        }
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
            output.stream(|out| json::shader(&views, &inputs, out));
        } else if self.svg {
            output.text = report::svg(&views);
        } else {
            views.iter().for_each(|view| output.styled(&text::layout(view)));
            inputs.iter().for_each(|view| output.styled(&text::vertex_inputs(view)));
        }
        Ok(())
    }

    fn views<'a>(
        &self,
        variants: &'a [Shader],
        output: &mut Output,
    ) -> Result<Vec<View<'a>>, Error> {
        let (shader, selector) = (&variants[0], self.input.selector());
        let mut views = Vec::new();
        for view in View::all(variants, selector) {
            match view {
                Ok(view) => views.push(view),
                Err(error) if selector.is_some() => return Err(error),
                // A header may have structs that are for no buffer.
                Err(error) if shader.is_header() => output.notes.push(error),
                Err(error) => output.errors.push(error),
            }
        }
        output.notes.extend(shader.misspelt_defines().into_iter().map(|(slip, _)| slip));
        if selector.is_none() {
            output.notes.extend(shader.gap());
        }
        Ok(views)
    }

    fn rule_sets(&self) -> Vec<RuleSet> {
        let named = self.rules.iter().flat_map(|name| {
            RuleSet::ALL.into_iter().filter(move |rules| name == "all" || name == rules.name())
        });
        named.collect()
    }
}

fn locate(view: &View<'_>, byte: u64, output: &mut Output) -> Result<(), Error> {
    let layout = view.block().layout;
    let size = view.block().stride.unwrap_or(layout.padded_size());
    if layout.runtime_array().is_none() && byte >= size {
        let (title, size) = (view.title(), counted(size, "byte"));
        return Err(Error::new(format!(
            "byte {byte} is past the end of `{title}`, which takes {size}"
        )));
    }
    let found = view.schema().locate(byte);
    let path = Visible(&found.path);
    match &found.number {
        Some(number) => {
            output.line(path.to_string());
            if *number != found.path {
                let note =
                    format!("it lies at bytes {:?}, and byte {byte} is in `{number}`", found.range);
                output.notes.push(Error::new(note));
            }
        }
        None if found.range.is_empty() => output.line("(padding at the start)"),
        None if found.range.contains(&byte) => output.line(format!("(padding inside {path})")),
        None => output.line(format!("(padding after {path})")),
    }
    Ok(())
}
