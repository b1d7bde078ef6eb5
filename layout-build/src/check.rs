//! Compares one Rust type with every shader that declares its block.

use std::fs;

use stridewise_reflect::{Error, Selector, Shader};

use crate::load::Loaded;

pub(crate) fn against(
    loaded: Loaded,
    block: Selector<'_>,
    check: &dyn Fn(&Shader) -> Result<(), Error>,
) -> Vec<Error> {
    // A shader that cannot be read may declare the block.
    let Loaded { shaders, mut errors, .. } = loaded;
    let variants = shaders.iter().map(Shader::variants);
    let variants = variants.filter_map(|all| all.map_err(|error| errors.push(error)).ok());
    let shaders: Vec<_> = variants.flatten().collect();
    let mut declaring: Vec<_> =
        shaders.iter().filter(|shader| shader.declares_in_a_block(block)).collect();
    // A struct that only lives in a function may share its name with one that a buffer holds.
    if declaring.is_empty() {
        declaring.extend(shaders.iter().filter(|shader| shader.declares(block)));
    }
    errors.extend(shaders.iter().flat_map(|shader| blocks_that_may_hide(shader, block)));
    if declaring.is_empty() && errors.is_empty() {
        errors.push(undeclared(block, &shaders));
    }
    errors.extend(declaring.iter().filter_map(|shader| check(shader).err()));
    #[cfg(feature = "naga")]
    errors.extend(crate::witness::of_block(&declaring, block));
    errors
}

/// What a refused block holds is not known, so it may hold any struct that the shader's text names.
fn blocks_that_may_hide(shader: &Shader, wanted: Selector<'_>) -> Vec<Error> {
    let Selector::Name(name) = wanted else { return Vec::new() };
    let read = shader.blocks().iter().map(|block| (block.name, block.variable));
    let refused = shader.refused().iter().map(|block| (block.name, block.variable));
    let is_a_block =
        read.chain(refused).any(|(block, variable)| block == name || variable == Some(name));
    let names_it =
        |file| fs::read(file).map_or(true, |bytes| String::from_utf8_lossy(&bytes).contains(name));
    if is_a_block || shader.refused().is_empty() || !shader.files().iter().any(names_it) {
        return Vec::new();
    }
    let why = format!("this block may hold `{name}`, which cannot be checked until it is fixed");
    let explain = |error: Error| {
        let help = error.help().map_or(why.clone(), |fix| format!("{fix}; {why}"));
        error.with_help(help)
    };
    shader.refused().iter().map(|block| explain(block.error.clone())).collect()
}

fn undeclared(block: Selector<'_>, shaders: &[Shader]) -> Error {
    const MOST_NAMES: usize = 20;
    let blocks = shaders.iter().flat_map(Shader::blocks).filter(|block| !block.name.is_empty());
    let mut names: Vec<_> = blocks.map(|block| format!("`{}`", block.name)).collect();
    names.sort_unstable();
    names.dedup();
    let known = match names.len() {
        0 => "no named block".to_owned(),
        1..=MOST_NAMES => names.join(", "),
        count => format!("{} and {} more", names[..MOST_NAMES].join(", "), count - MOST_NAMES),
    };
    Error::new(format!("no shader declares a block {block}; they have {known}"))
}
