//! Binding layouts, from the fixtures of the readers.

mod damage;
mod devices;
mod merge;
mod metal;
mod reflect;
mod samplers;
mod vulkan;
mod webgpu;

use stridewise_reflect::{Error, Reader};
use stridewise_tools::bindings::webgpu::PipelineLayout;
use stridewise_tools::bindings::{Bindings, Interface};

const SHADERS: &str =
    concat!(env!("CARGO_MANIFEST_DIR"), "/../layout-reflect/tests/modules/shaders");

fn interface(fixture: &str) -> Interface {
    Reader::new().relative_to(SHADERS).interface(fixture).unwrap()
}

fn bindings(fixture: &str) -> Bindings {
    Bindings::new([interface(fixture)]).unwrap()
}

/// Takes each shader's name and text. GLSL gets its preamble, so its first line is line 3.
fn pipeline(shaders: &[(&str, &str)]) -> Result<Bindings, Error> {
    let read = |&(name, text): &(&str, &str)| {
        let preamble = "#version 450\n#extension GL_EXT_nonuniform_qualifier : require\n";
        let text =
            if name.ends_with(".wgsl") { text.to_owned() } else { preamble.to_owned() + text };
        Reader::new().interface_from_bytes(name, text.as_bytes())
    };
    Bindings::new(shaders.iter().map(read).collect::<Result<Vec<_>, _>>()?)
}

fn fragment(text: &str) -> Bindings {
    pipeline(&[("a.frag", text)]).unwrap()
}

fn wgsl(text: &str) -> Bindings {
    pipeline(&[("a.wgsl", text)]).unwrap()
}

/// The type of each WebGPU entry, in words.
fn types(layout: &PipelineLayout) -> Vec<String> {
    let entries = layout.groups.iter().flat_map(|group| &group.entries);
    entries.map(|entry| entry.ty.to_string()).collect()
}

#[track_caller]
fn assert_says(error: impl ToString, parts: &[&str]) {
    let error = error.to_string();
    for part in parts {
        assert!(error.contains(part), "{part:?} is not in: {error}");
    }
}
