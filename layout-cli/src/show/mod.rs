//! `stridewise show`.

mod json;
mod map;
mod reorder;
mod rows;
mod side_by_side;
mod subject;
mod svg;
mod table;
mod tree;
mod view;

use bumpalo::Bump;
use clap::Args;
use clap::builder::PossibleValuesParser;
use stridewise_core::layout::RuleSet;
use stridewise_reflect::{Error, Shader};

use self::subject::Subject;
use self::view::View;
use crate::input::OneShader;
use crate::output::Output;
use crate::text::{BOLD, DIM, columns, paint};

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
        let subjects = self.subjects(&shader, output)?;
        let rules = self.rule_sets();
        let arena = Bump::new();
        if rules.len() > 1 && !self.json && !self.svg {
            for subject in subjects {
                section(output, side_by_side::lines(&arena, &shader, subject, &rules));
            }
            return Ok(());
        }

        let mut views = Vec::new();
        for subject in subjects {
            if rules.is_empty() {
                views.push(View::declared(&arena, &shader, subject));
            }
            for &rules in &rules {
                match View::under(&arena, &shader, subject, rules) {
                    Ok(view) => views.push(view),
                    Err(misfit) => output.errors.push(
                        Error::new(format!(
                            "`{}` has no {} layout: {misfit}",
                            subject.block.name,
                            rules.name()
                        ))
                        .at_origin(subject.block.origin),
                    ),
                }
            }
        }
        if self.json {
            output.line(json::document(&views));
        } else if self.svg {
            output.text = svg::picture(&views);
        } else {
            views.iter().for_each(|view| section(output, lines(view)));
        }
        Ok(())
    }

    fn subjects<'a>(
        &self,
        shader: &'a Shader,
        output: &mut Output,
    ) -> Result<Vec<Subject<'a>>, Error> {
        if let Some(selector) = self.input.selector() {
            return Subject::select(shader, selector);
        }
        output.errors.extend(shader.refused().iter().map(|block| block.error.clone()));
        if shader.blocks().is_empty() && output.errors.is_empty() && !self.json {
            output.notes.push(Error::new("the shader has no buffer block").in_file(shader.name()));
        }
        Ok(shader.blocks().iter().map(Subject::whole).collect())
    }

    fn rule_sets(&self) -> Vec<RuleSet> {
        let named = self.rules.iter().flat_map(|name| {
            RuleSet::ALL.into_iter().filter(move |rules| name == "all" || name == rules.name())
        });
        named.collect()
    }
}

fn section(output: &mut Output, lines: Vec<String>) {
    if !output.text.is_empty() {
        output.line("");
    }
    lines.iter().for_each(|line| output.line(line));
}

fn heading(title: &str, details: &[String]) -> String {
    format!("{}  {}", paint(BOLD, title), details.join(&paint(DIM, " · ")))
}

fn lines(view: &View<'_>) -> Vec<String> {
    let facts = view.facts().into_iter().chain(reorder::advice(view));
    let facts: Vec<_> = facts.map(|(label, fact)| vec![paint(DIM, label), fact]).collect();
    let parts = [
        vec![heading(&view.title(), &view.details())],
        table::lines(view),
        map::lines(view),
        columns(&facts, |_| false),
    ];
    parts.join(&String::new())
}
