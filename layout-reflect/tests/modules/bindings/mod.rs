mod merge;
mod metal;
mod reflect;
mod vulkan;
#[cfg(feature = "naga")]
mod webgpu;

use layout_reflect::bindings::{Bindings, Interface, Options};
use layout_reflect::{Error, Reader};

use crate::SHADERS;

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

/// For damaged modules, where any answer but a panic will do.
pub fn try_every_api(spirv: &[u8]) {
    let interface = Reader::new().interface_from_bytes("changed.spv", spirv);
    if let Ok(bindings) = interface.and_then(|interface| Bindings::new([interface])) {
        let options = Options::new().wgpu_native(true);
        _ = (bindings.vulkan(&options), bindings.metal(&options), bindings.webgpu(&options));
    }
}
