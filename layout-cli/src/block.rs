//! The one block that `decode`, `encode` and `show --at` are about.

use std::path::PathBuf;

use clap::Args;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use stridewise_core::layout::RuleSet;
use stridewise_reflect::{Error, Selector, Shader};
use stridewise_tools::report::View;

use crate::input::OneShader;

#[derive(Args)]
pub struct OneBlock {
    /// Lay the block out under these rules instead
    #[arg(long, value_parser = rule_set())]
    rules: Option<RuleSet>,
    #[command(flatten)]
    input: OneShader,
}

fn rule_set() -> impl TypedValueParser<Value = RuleSet> {
    PossibleValuesParser::new(RuleSet::ALL.map(RuleSet::name)).try_map(|name| {
        RuleSet::ALL.into_iter().find(|rules| rules.name() == name).ok_or("unknown")
    })
}

impl OneBlock {
    /// Reads the shader, unless it and `files` would have to share standard input.
    pub fn read_beside<'a>(
        &self,
        files: impl Iterator<Item = &'a PathBuf>,
    ) -> Result<Shader, Error> {
        if files.filter(|&file| file.as_os_str() == "-").count()
            + usize::from(self.input.is_piped())
            > 1
        {
            return Err(Error::new("only one file can be read from standard input"));
        }
        self.input.read()
    }

    pub fn view<'a>(&self, shader: &'a Shader) -> Result<View<'a>, Error> {
        let view = only_view(shader, self.input.selector())?;
        shader.check_language_is_known(view.block().layout)?;
        self.rules.map(|rules| view.under(rules)).unwrap_or(Ok(view))
    }
}

/// A wrong guess would show other values without any sign of it, so there is none.
pub fn only_view<'a>(
    shader: &'a Shader,
    selector: Option<Selector<'_>>,
) -> Result<View<'a>, Error> {
    let error = match (selector, shader.blocks(), shader.refused()) {
        (Some(selector), ..) => match <[_; 1]>::try_from(View::select(shader, selector)?) {
            Ok([only]) => return Ok(only),
            Err(_) => Error::new(format!("the struct {selector} has several layouts"))
                .with_help("choose a block that holds it"),
        },
        (None, [only], []) => return Ok(View::new(shader, only)),
        (None, [], [refused, ..]) => return Err(refused.error.clone()),
        (None, [], []) => Error::new("the shader has no buffer block"),
        (None, blocks, refused) => {
            let titles = blocks.iter().map(|block| View::new(shader, block).title());
            let titles = titles.chain(refused.iter().map(|block| block.name.to_owned()));
            let titles: Vec<_> = titles.map(|title| format!("`{title}`")).collect();
            Error::new(format!("the shader has several blocks: {}", titles.join(", ")))
                .with_help("choose one with --block, or with --set and --binding")
        }
    };
    Err(error.in_file(shader.name()))
}
