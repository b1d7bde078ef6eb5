//! The Rust structs, or the declaration in a shader language.

use stridewise_reflect::Error;
use stridewise_tools::report::View;
use stridewise_tools::rust;

use crate::reading::Reading;
use crate::request::{Options, language_named};

pub fn text(view: &View<'_>, reading: &Reading, options: &Options) -> Result<String, Vec<Error>> {
    let spelling = rust::Options::new().glam(options.glam);
    match (language_named(&options.code), &reading.variants) {
        (Some(language), _) => view.declaration(language).map_err(|error| vec![error]),
        (None, Ok(variants)) if options.all_blocks && options.rules.is_empty() => {
            rust::source(variants, &spelling)
        }
        (None, _) => view.rust(&spelling).map_err(|error| vec![error]),
    }
}
