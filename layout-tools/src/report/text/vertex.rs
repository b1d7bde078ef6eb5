//! The vertex inputs in the text of `stridewise show`.

use stridewise_reflect::StageInput;

use super::style::{BOLD, DIM, Text, columns, heading, paint};
use crate::report::VertexView;
use crate::report::members::{join, type_name};
use crate::report::words::printable;

/// What `stridewise show` prints for the inputs of a vertex entry point.
pub fn vertex_inputs(view: &VertexView<'_>) -> Text {
    let row = |input: &StageInput<'_>| {
        let locations: Vec<_> = input.locations().collect();
        let location = match locations[..] {
            [] => "linker's".to_owned(),
            [only] => only.to_string(),
            [first, .., last] => format!("{first}-{}", last.saturating_add(input.is_wide.into())),
        };
        let mut remarks = Vec::new();
        remarks.extend((input.component > 0).then(|| format!("component {}", input.component)));
        remarks.extend(input.element().row_major.then(|| "row by row".to_owned()));
        let name = paint(BOLD, printable(&join(input.parameter, input.name)));
        vec![location, name, type_name(input.layout, view.language), remarks.join(", ")]
    };
    let head = ["location", "input", "type"].map(|title| paint(DIM, title)).to_vec();
    let rows: Vec<_> = [head].into_iter().chain(view.inputs.iter().map(row)).collect();

    let mut details = vec!["vertex inputs".to_owned()];
    details.extend(view.variant.map(|name| format!("variant {}", printable(name))));
    let mut text = Text::default();
    text.line(heading(&printable(view.entry), &details));
    text.paragraph(columns(&rows, |column| column == 0));
    text
}
