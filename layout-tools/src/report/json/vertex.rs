//! The vertex inputs in the format of `show --json`.

use serde::Serialize;
use stridewise_reflect::StageInput;

use crate::report::VertexView;

#[derive(Serialize)]
pub struct EntryPoint<'a> {
    entry: &'a str,
    #[serde(skip_serializing_if = "Option::is_none")]
    variant: Option<&'a str>,
    inputs: Vec<Input<'a>>,
}

#[derive(Serialize)]
struct Input<'a> {
    name: &'a str,
    #[serde(skip_serializing_if = "str::is_empty")]
    parameter: &'a str,
    r#type: String,
    location: Option<u32>,
    locations: Vec<u32>,
    component: u32,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    row_major: bool,
}

pub fn entry_point<'a>(view: &VertexView<'a>) -> EntryPoint<'a> {
    let input = |input: &StageInput<'a>| Input {
        name: input.name,
        parameter: input.parameter,
        r#type: input.layout.type_name(view.language).to_string(),
        location: input.location,
        locations: input.locations().collect(),
        component: input.component,
        row_major: input.element().row_major,
    };
    let inputs = view.inputs.iter().map(input).collect();
    EntryPoint { entry: view.entry, variant: view.variant, inputs }
}
