//! A shader's vertex inputs, as they are shown.

use stridewise_core::layout::Language;
use stridewise_reflect::{Error, Shader, Stage, StageInput};

/// What one vertex entry point reads from vertex buffers.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct VertexView<'a> {
    /// The entry point's name.
    pub entry: &'a str,
    /// The variant that has these inputs, if the variants differ.
    pub variant: Option<&'a str>,
    /// The language to spell their types in.
    pub language: Language,
    /// By location.
    pub inputs: Vec<StageInput<'a>>,
}

impl<'a> VertexView<'a> {
    /// Each vertex entry point that has inputs, in each of a shader's [variants](Shader::variants).
    pub fn all(variants: &'a [Shader]) -> Vec<Result<Self, Error>> {
        let mut all = Vec::new();
        for shader in variants {
            match shader.inputs() {
                Ok(inputs) => {
                    let entries = inputs.entry_points.iter();
                    let entries = entries.filter(|entry| entry.stage == Some(Stage::Vertex));
                    all.extend(entries.map(|entry| Self::new(shader, entry.name)));
                }
                Err(error) => all.push(Err(error)),
            }
        }
        let mut shown: Vec<Result<Self, Error>> = Vec::new();
        for view in &all {
            let is_alike = |other: &&Result<Self, Error>| match (view, other) {
                (Ok(one), Ok(other)) => (one.entry, &one.inputs) == (other.entry, &other.inputs),
                (one, other) => one.as_ref().err() == other.as_ref().err(),
            };
            if all.iter().filter(is_alike).count() < variants.len() {
                shown.push(view.clone());
            } else if !shown.iter().any(|other| is_alike(&other)) {
                shown.push(view.clone().map(|view| Self { variant: None, ..view }));
            }
        }
        shown.retain(|view| !view.as_ref().is_ok_and(|view| view.inputs.is_empty()));
        shown
    }

    fn new(shader: &'a Shader, entry: &'a str) -> Result<Self, Error> {
        let mut inputs = shader.vertex_inputs(Some(entry))?.to_vec();
        inputs.sort_by_key(|input| (input.location, input.component));
        Ok(Self { entry, variant: shader.variant(), language: shader.language(), inputs })
    }
}
