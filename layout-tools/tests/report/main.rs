//! The data behind the reports. Their text is tested through the program, in `layout-cli`.

mod code;
mod dumps;
mod hints;
mod layouts;
mod rewrites;
mod snippets;

use stridewise_reflect::{Reader, Shader};

/// The declarations start on line 2.
fn glsl(declarations: &str) -> Shader {
    let source = format!("#version 450\n{declarations}");
    Reader::new().without_disk().read_bytes("test.comp", source.as_bytes()).unwrap()
}
