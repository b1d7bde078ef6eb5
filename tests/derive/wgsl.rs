use glam::{Mat2, Vec3};
use stridewise::prelude::*;
use stridewise::reflect::Reader;

#[derive(Std430)]
#[layout(shader = "tests/derive/sized.wgsl", binding = 0, target = "webgpu")]
struct Fog {
    turn: Mat2,
    #[layout(size = 32)]
    color: Vec3,
}

#[test]
fn a_struct_must_be_as_large_as_webgpu_demands() {
    #[derive(Std430)]
    struct Short {
        turn: Mat2,
        color: Vec3,
    }
    assert_eq!(size_of::<FogStd430>(), 48);
    let shader = Reader::new()
        .target(stridewise::reflect::Target::WebGpu)
        .read("tests/derive/sized.wgsl")
        .unwrap();
    let error = shader.check::<Std430, Short>("Fog").unwrap_err().to_string();
    assert!(error.starts_with("`Short` takes 32 bytes in Rust, but 48 in"), "{error}");
}
