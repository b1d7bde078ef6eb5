//! Uses a type that `build.rs` checked, and types that it generated.

mod camera;

mod blocks {
    include!(concat!(env!("OUT_DIR"), "/blocks.rs"));
}

use stridewise::{Std140, Std430};

use crate::blocks::{Light, Lights};
use crate::camera::Camera;

fn lights() -> Lights {
    let lamp = Light { position: [0.0, 3.0, 0.0], range: 10.0, color: [1.0, 0.9, 0.7] };
    Lights { ambient: 0.1, lights: vec![lamp; 3] }
}

fn main() {
    let camera = Camera { exposure: 1.5, ..Camera::default() };
    println!("Camera: {} bytes", Std140::to_vec(&camera).len());
    println!("Lights: {} bytes", Std430::to_vec(&lights()).len());
}

#[test]
fn the_generated_types_write_the_shaders_bytes() {
    let bytes = Std430::to_vec(&lights());
    assert_eq!(bytes.len(), 16 + 3 * 32);
    assert_eq!(bytes[28..32], 10.0_f32.to_le_bytes());
    assert_eq!(blocks::Shadows::default().cascade_ends.len(), 4);
}
