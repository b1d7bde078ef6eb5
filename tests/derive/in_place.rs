//! A checked struct that can be cast to bytes is held to its memory, and written as it lies there.

use bytemuck::{Pod, Zeroable, bytes_of, cast_slice};
use glam::Vec3;
use stridewise::prelude::*;
use stridewise::reflect::Reader;

use crate::{floats, offsets};

fn check<R: Rules, T: Gpu<R> + ?Sized>(block: &str) -> Result<(), String> {
    let shader = Reader::new().read("tests/derive/spellings.comp").unwrap();
    shader.check::<R, T>(block).map_err(|error| error.to_string())
}

#[test]
fn a_block_may_be_longer_than_the_shaders_or_lack_its_tail() {
    #[derive(Std140, Clone, Copy, Pod, Zeroable)]
    #[layout(shader = "tests/derive/spellings.comp", block = "Pair")]
    #[repr(C)]
    struct Long {
        from: [f32; 3],
        _pad0: u32,
        to: Vec3,
        #[layout(padding)]
        rest: [u32; 57],
    }
    #[derive(Std140, Clone, Copy, Pod, Zeroable)]
    #[layout(shader = "tests/derive/spellings.comp", block = "Pair")]
    #[repr(C)]
    struct Short {
        from: Vec3,
        #[layout(padding)]
        gap: u32,
        to: Vec3,
    }
    let long = Long { to: Vec3::ONE, ..Long::zeroed() };
    assert_eq!((Std140::to_vec(&long), size_of::<Long>()), (bytes_of(&long).to_vec(), 256));
    assert_eq!(LongStd140::from(long).to, [1.; 3]);
    assert_eq!(Std140::to_vec(&Short::zeroed()).len(), 32);
}

#[test]
fn the_structs_inside_need_only_the_derive() {
    #[derive(Std140, Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
    #[repr(C)]
    struct Spaced {
        near: f32,
        #[layout(padding)]
        gap: f32,
        far: f32,
        _pad: [u16; 2],
    }
    #[derive(Std140, Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
    #[repr(C)]
    struct Xyz {
        x: f32,
        y: f32,
        z: f32,
    }
    #[derive(Std140, Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
    #[repr(C)]
    struct Row(f32, #[layout(padding)] [f32; 3]);
    #[derive(Std140, Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
    #[layout(shader = "tests/derive/spellings.comp")]
    #[repr(C)]
    struct Nested {
        planes: [Spaced; 2],
        sun: Xyz,
        power: f32,
        weights: [Row; 2],
    }
    let planes = [Spaced { near: 1., far: 2., ..Spaced::zeroed() }; 2];
    let nested = Nested {
        planes,
        sun: Xyz { x: 3., y: 4., z: 5. },
        power: 6.,
        weights: [Row(7., [0.; 3]); 2],
    };
    assert_eq!(offsets(Std140::layout::<Nested>()), [0, 32, 44, 48]);
    assert_eq!(NestedStd140::from(nested).as_bytes(), bytes_of(&nested));
    for values in [vec![nested], vec![nested; 40]] {
        assert_eq!(Std140::to_vec(&values), cast_slice::<_, u8>(&values));
        assert_eq!(Std140::read(cast_slice(&values)), Ok(values));
    }
}

#[test]
fn other_derives_keep_their_own_rules() {
    #[derive(Std140, Scalar, Clone, Copy, Pod, Zeroable)]
    #[layout(shader = "tests/derive/spellings.comp")]
    #[repr(C)]
    struct Pair {
        from: Vec3,
        #[layout(padding)]
        gap: u32,
        to: Vec3,
    }
    assert_eq!([Std140::offset_of::<Pair>("to"), Scalar::offset_of::<Pair>("to")], [16, 12]);
}

#[test]
fn exact_false_leaves_the_writing_to_us() {
    #[derive(Std140, Clone, Copy, Pod, Zeroable)]
    #[layout(shader = "tests/derive/spellings.comp", exact = false)]
    #[repr(C)]
    struct Pair {
        from: Vec3,
        to: Vec3,
    }
    let bytes = Std140::to_vec(&Pair { from: Vec3::ZERO, to: Vec3::ONE });
    assert_eq!(floats(&bytes), [0., 0., 0., 0., 1., 1., 1., 0.]);
}

#[test]
fn a_check_at_run_time_holds_memory_too() {
    #[derive(Std140, Clone, Copy, Pod, Zeroable)]
    #[repr(C)]
    struct Pair {
        from: Vec3,
        #[layout(padding)]
        gap: [f32; 2],
        to: Vec3,
    }
    #[derive(Std430, Clone, Copy, Pod, Zeroable)]
    #[repr(C)]
    struct Short {
        position: Vec3,
        range: f32,
        cone: glam::Vec2,
    }
    #[derive(Std430, Clone, Copy, Pod, Zeroable)]
    #[repr(C)]
    struct Plain {
        position: [f32; 3],
        range: f32,
        cone: [f32; 2],
        _pad: [f32; 2],
    }
    let error = check::<Std140, Pair>("Pair").unwrap_err();
    assert!(
        error.starts_with("`Pair.to` is at offset 20 in memory, but the GPU reads it at 16"),
        "{error}"
    );
    for error in [check::<Std430, Short>("Light"), check::<Std430, [Short]>("Lights")]
        .map(Result::unwrap_err)
    {
        assert!(error.contains("stride of 24") && error.contains("add 8 bytes"), "{error}");
    }
    assert_eq!(check::<Std430, Plain>("Light"), Ok(()));
}

#[test]
fn a_type_of_your_own_can_be_declared_exact() {
    #[derive(Clone, Copy, Pod, Zeroable)]
    #[repr(C)]
    struct Point(f32, f32, f32);
    stridewise::impl_vector!(
        Point as [f32; 3],
        |p| [p.0, p.1, p.2],
        |[x, y, z]| Point(x, y, z),
        exact
    );
    stridewise::adapter!(Mint);
    stridewise::impl_vector!(in Mint: std::num::Wrapping<[f32; 3]> as [f32; 3], |w| w.0, std::num::Wrapping, exact);
    #[derive(Std140)]
    #[layout(shader = "tests/derive/spellings.comp", exact)]
    #[repr(C)]
    struct Pair {
        from: Point,
        _pad: u32,
        #[layout(with = "Mint")]
        to: std::num::Wrapping<[f32; 3]>,
    }
    let pair = Pair { from: Point(1., 2., 3.), _pad: 0, to: std::num::Wrapping([4.; 3]) };
    assert_eq!(floats(&Std140::to_vec(&pair)), [1., 2., 3., 0., 4., 4., 4., 0.]);
}

#[test]
fn exact_without_a_shader_takes_plain_arrays_for_vectors() {
    #[derive(Std140, Debug, PartialEq)]
    #[layout(exact)]
    #[repr(C)]
    struct Spot {
        position: [f32; 3],
        range: f32,
        scale: f32,
        _pad: [f32; 3],
        frame: [[f32; 4]; 2],
        flat: [f32; 16],
    }
    let spot = Spot {
        position: [1.; 3],
        range: 2.,
        scale: 3.,
        _pad: [0.; 3],
        frame: [[4.; 4]; 2],
        flat: [5.; 16],
    };
    assert_eq!(offsets(Std140::layout::<Spot>()), [0, 12, 16, 20, 32, 64]);
    assert_eq!(floats(&Std140::to_vec(&spot))[3..10], [2., 3., 0., 0., 0., 4., 4.]);
    assert_eq!(Std140::read(&Std140::to_vec(&spot)), Ok(spot));
}

#[test]
fn the_size_must_suit_each_use_and_the_api() {
    #[derive(Std140, Std430, Clone, Copy, Pod, Zeroable)]
    #[repr(C)]
    struct Short {
        tint: Vec3,
    }
    #[derive(Std430, Clone, Copy, Pod, Zeroable)]
    #[repr(C)]
    struct Long {
        tint: Vec3,
        _pad: [u32; 61],
    }
    let read = |name, source: &str| Reader::new().read_bytes(name, source.as_bytes()).unwrap();
    let glsl = |version| {
        read("a.frag", &format!("#version {version}\nlayout(std140) uniform S {{ vec3 tint; }};"))
    };
    let wgsl = |buffers| read("a.wgsl", &format!("struct S {{ tint: vec3f }} {buffers}"));
    let uniform = "@group(0) @binding(0) var<uniform> one: S;";
    let both = format!("{uniform} @group(0) @binding(1) var<storage> all: array<S>;");
    assert_eq!(glsl(450).check::<Std140, Short>("S"), Ok(()));
    assert_eq!(wgsl(uniform).check::<Std430, Long>("S"), Ok(()));
    assert_eq!(wgsl(&both).check::<Std430, Long>("one"), Ok(()));
    for (result, wanted) in [
        (glsl(330).check::<Std140, Short>("S"), "takes 12 bytes in Rust, but 16"),
        (wgsl(uniform).check::<Std430, Short>("S"), "takes 12 bytes in Rust, but 16"),
        (wgsl(&both).check::<Std430, Long>("S"), "stride of 256 in Rust, but 16"),
        (wgsl("").check::<Std430, Long>("S"), "name the shader that binds it"),
    ] {
        let error = result.unwrap_err().to_string();
        assert!(error.contains(wanted), "{error}");
    }
}
