//! What the targets share.

use stridewise::layout::RuleSet;
use stridewise::prelude::*;
use stridewise::reflect::Reader;
use stridewise::reflect::bindings::{Bindings, Options};
use stridewise::{Matrix, Vector};

/// Reads a shader's blocks and bindings. Any answer will do, as long as there is one.
pub fn read_shader(reader: Reader, name: &str, bytes: &[u8]) {
    let reader = reader.without_disk();
    if let Ok(bindings) =
        reader.interface_from_bytes(name, bytes).and_then(|one| Bindings::new([one]))
    {
        let options = Options::new().wgpu_native(true);
        drop((bindings.vulkan(&options), bindings.metal(&options), bindings.webgpu(&options)));
    }
    let Ok(shader) = reader.read_bytes(name, bytes) else { return };
    drop((shader.inputs(), shader.constant("N"), shader.workgroup_size(None)));
    for block in shader.blocks() {
        drop(shader.check_layout(block.rules.unwrap_or(RuleSet::Std430), block.layout, block.name));
        drop(shader.conditions_of(block.name));
    }
}

#[derive(Std430, Std140, Scalar, Clone, Copy)]
#[repr(u32)]
pub enum Kind {
    Point,
    Spot = 255,
}

/// Takes the field-by-field path.
#[derive(Std430, Std140, Scalar)]
pub struct Checked {
    kind: Kind,
    is_on: bool,
    small: [u8; 5],
}

/// Takes the bulk paths.
#[derive(Std430, Std140, Scalar)]
pub struct Plain {
    id: u32,
    position: Vector<f32, 3>,
    #[layout(row_major)]
    warp: Matrix<f32, 2, 3>,
}

#[derive(Std430, Std140, Scalar)]
pub struct Buffer {
    pub count: u64,
    checked: Checked,
    pub plain: Vec<Plain>,
}

/// Rust rounds its mirror up.
#[derive(Std430)]
pub struct Rounded {
    head: u64,
    pub tail: Vec<u16>,
}
