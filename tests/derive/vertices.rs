//! `#[derive(VertexInput)]`. The locations are those that the shaders state, and GLSL's rule that a
//! matrix or array takes one for each vector, or two for a `dvec3`.
#![allow(dead_code)]

use ash::vk;
use bytemuck::{Pod, Zeroable};
use glam::{DVec3, Mat3A, Mat4, Vec2, Vec3, Vec3A, Vec4};
use stridewise::{Std430, VertexFormat, VertexInput, check_vertex_buffers};

/// Each attribute as "location: format at offset".
fn listed<V: VertexInput>() -> Vec<String> {
    V::ATTRIBUTES
        .iter()
        .map(|it| format!("{}: {} at {}", it.location, it.format, it.offset))
        .collect()
}

#[derive(Clone, Copy, Pod, Zeroable, VertexInput)]
#[layout(shader = "examples/shaders/mesh.wgsl", entry = "vs_main")]
#[repr(C)]
struct Padded {
    #[layout(format = "unorm8x4")]
    color: u32,
    _pad: [u32; 3],
    _position: [f32; 3],
    #[layout(skip)]
    id: u32,
}

#[test]
fn a_hand_padded_struct_keeps_its_offsets() {
    assert_eq!(listed::<Padded>(), ["1: unorm8x4 at 0", "0: float32x3 at 16"]);
    assert_eq!(Padded::STRIDE, 32);
}

#[test]
fn any_spelling_of_a_matrix_feeds_numbered_inputs() {
    struct Foreign([f32; 16]);
    macro_rules! spellings {
        ($($(#[$option:meta])* $name:ident: $ty:ty,)+) => {$({
            #[derive(VertexInput)]
            #[layout(shader = "examples/shaders/mesh.wgsl")]
            struct Instance { $(#[$option])* $name: $ty }
            check_vertex_buffers!(Padded, Instance);
            let columns = (0..4).map(|column| format!("{}: float32x4 at {}", 4 + column, 16 * column));
            assert_eq!(listed::<Instance>(), Vec::from_iter(columns));
        })+};
    }
    spellings! {
        model: Mat4,
        model: [Vec4; 4],
        model: [[f32; 4]; 4],
        model: [f32; 16],
        model: mint::ColumnMatrix4<f32>,
        #[layout(format = "Float32x4")] model: Foreign,
        #[layout(rename = "model")] transform: Mat4,
        #[layout(location = 4)] transform: [f32; 16],
        #[layout(location = 4)] transform: [[Vec4; 2]; 2],
    }
}

#[test]
fn a_format_reads_a_struct_of_its_numbers_or_leaves_w_to_the_gpu() {
    #[derive(Std430)]
    #[repr(C)]
    struct Point {
        x: f32,
        y: f32,
        z: f32,
    }

    #[derive(VertexInput)]
    #[layout(shader = "examples/shaders/mesh.wgsl")]
    #[repr(C)]
    struct Corner {
        #[layout(format = "float32x3")]
        color: Vec4,
        #[layout(format = "float32x3")]
        position: Point,
    }
    assert_eq!(listed::<Corner>(), ["1: float32x3 at 0", "0: float32x3 at 16"]);
}

#[test]
fn numbered_inputs_may_start_at_one_and_lie_apart() {
    #[derive(VertexInput)]
    #[layout(shader = "tests/derive/sparks.wgsl", entry = "translated")]
    struct Instance {
        turn: glam::Mat2,
    }
    assert_eq!(listed::<Instance>(), ["1: float32x2 at 0", "4: float32x2 at 8"]);
}

#[test]
fn glsl_has_matrices_arrays_doubles_and_shared_locations() {
    #[derive(Std430)]
    #[repr(i32)]
    enum Kind {
        Solid,
    }

    #[derive(VertexInput)]
    #[layout(shader = "tests/derive/skinned.vert")]
    #[repr(C)]
    struct Skinned {
        pos: Vec3,
        #[layout(format = "snorm10-10-10-2")]
        normal: u32,
        turn: Mat3A,
        far: [DVec3; 2],
        joints: [u16; 4],
        weights: [half::f16; 2],
        kind: Kind,
        uv: Vec3A,
    }
    check_vertex_buffers!(Skinned);

    let expected = [
        "0: float32x3 at 0",
        "1: snorm10-10-10-2 at 12",
        "5: float32x3 at 16",
        "6: float32x3 at 32",
        "7: float32x3 at 48",
        "8: float64x3 at 64",
        "10: float64x3 at 88",
        "2: uint16x4 at 112",
        "3: float16 at 120",
        "4: float16 at 122",
        "13: sint32 at 124",
        "12: float32x3 at 128",
    ];
    assert_eq!(listed::<Skinned>(), expected);
}

#[test]
fn one_struct_is_a_storage_element_and_an_instance() {
    #[derive(Std430, VertexInput)]
    #[layout(shader = "tests/derive/sparks.wgsl", entry = "draw")]
    #[repr(C)]
    struct Spark {
        position: Vec2,
        #[layout(no_attribute)]
        velocity: Vec2,
        #[layout(format = "unorm8x4")]
        color: u32,
        #[layout(no_attribute)]
        life: f32,
    }

    // `shadow` reads only the position.
    #[derive(VertexInput)]
    #[layout(shader = "./tests/derive/sparks.wgsl", entry = "draw", entry = "shadow")]
    #[repr(C)]
    struct Corner {
        position: Vec2,
        uv: Vec2,
    }
    check_vertex_buffers!(Corner, Spark);

    assert_eq!(listed::<Spark>(), ["2: float32x2 at 0", "3: unorm8x4 at 16"]);
    assert_eq!(listed::<Corner>(), ["0: float32x2 at 0", "1: float32x2 at 8"]);
}

#[test]
fn without_a_shader_locations_count_up() {
    #[derive(VertexInput)]
    #[repr(C, packed)]
    struct Loose(DVec3, [i16; 2], #[layout(location = 7)] [Vec2; 2], [u8; 4]);

    let expected = [
        "0: float64x3 at 0",
        "2: sint16x2 at 24",
        "7: float32x2 at 28",
        "8: float32x2 at 36",
        "9: uint8x4 at 44",
    ];
    assert_eq!(listed::<Loose>(), expected);
}

#[test]
fn rust_may_reorder_the_fields() {
    #[derive(VertexInput)]
    #[layout(shader = "examples/shaders/mesh.wgsl")]
    struct Free {
        #[layout(format = "unorm8x4")]
        color: [u8; 4],
        position: Vec3A,
    }
    let offsets = [std::mem::offset_of!(Free, color), std::mem::offset_of!(Free, position)];
    assert!(Free::ATTRIBUTES.iter().map(|it| it.offset as usize).eq(offsets));
}

#[test]
fn it_gives_the_descriptions_of_wgpu_and_ash() {
    use wgpu_types::VertexFormat::{Float32x3, Unorm8x4};
    let expected =
        [(Unorm8x4, 0, 1), (Float32x3, 16, 0)].map(|(format, offset, shader_location)| {
            wgpu_types::VertexAttribute { format, offset, shader_location }
        });
    let attributes: &'static [wgpu_types::VertexAttribute] = Padded::wgpu_attributes();
    assert_eq!(attributes, expected);

    let binding = Padded::vulkan_binding(3, vk::VertexInputRate::INSTANCE);
    assert_eq!((binding.binding, binding.stride, binding.input_rate.as_raw()), (3, 32, 1));
    let attributes = Padded::vulkan_attributes(3).into_iter();
    assert!(
        attributes
            .map(|it| (it.binding, it.location, it.format, it.offset))
            .eq([(3, 1, vk::Format::R8G8B8A8_UNORM, 0), (3, 0, vk::Format::R32G32B32_SFLOAT, 16)])
    );
}

#[test]
fn each_format_has_the_name_and_size_that_wgpu_gives_it() {
    let plain = |name: String| name.to_lowercase().replace(['-', '_'], "");
    let mut count = 0;
    for ours in (0..=u8::MAX).filter_map(VertexFormat::from_code) {
        let Ok(theirs) = wgpu_types::VertexFormat::try_from(ours) else { continue };
        assert_eq!(plain(ours.to_string()), plain(format!("{theirs:?}")));
        assert_eq!(ours.size(), theirs.size());
        count += 1;
    }
    assert_eq!(count, wgpu_types::VertexFormat::Snorm10_10_10_2 as u32 + 1);
}
