use glam::{DVec3, Mat2, Mat3, Vec2, Vec3, Vec4};
use half::f16;
use stridewise::prelude::*;

use crate::{floats, offsets, words};

/// One struct, and its offsets and padded size under each rule set. Cbuffer sizes are unpadded.
macro_rules! worked_example {
    ($test:ident { $($fields:tt)* } $($rules:ident $offsets:tt $size:literal)+) => {
        #[test]
        fn $test() {
            #[derive($($rules),+)]
            #[layout(no_mirror)]
            struct Example { $($fields)* }
            $(
                let layout = $rules::layout::<Example>();
                let size = if stringify!($rules) == "Cbuffer" { layout.size } else { layout.padded_size() };
                assert_eq!((offsets(layout), size), ($offsets.to_vec(), $size), stringify!($rules));
            )+
        }
    };
}

#[derive(Std140, Std430, Scalar, Cbuffer, Metal)]
struct OneFloat {
    x: f32,
}

#[derive(Std140, Std430, Scalar, Cbuffer, Metal)]
struct TwelveBytes {
    x: Vec2,
    y: f32,
}

#[derive(Std140, Std430, Scalar, Cbuffer)]
struct Stamp {
    x: f64,
    y: f32,
}

worked_example!(vector_after_scalar { a: f32, b: Vec3 }
    Std140 [0, 16] 32 Std430 [0, 16] 32 Scalar [0, 4] 16 Cbuffer [0, 4] 16 Metal [0, 16] 32);
worked_example!(scalar_after_vector { a: Vec3, b: f32 }
    Std140 [0, 12] 16 Std430 [0, 12] 16 Scalar [0, 12] 16 Cbuffer [0, 12] 16 Metal [0, 16] 32);
worked_example!(vector_across_a_row { a: f32, b: Vec2, c: Vec2 }
    Std140 [0, 8, 16] 32 Std430 [0, 8, 16] 24 Scalar [0, 4, 12] 20 Cbuffer [0, 4, 16] 24 Metal [0, 8, 16] 24);
worked_example!(two_vec3 { a: Vec3, b: Vec3 }
    Std140 [0, 16] 32 Std430 [0, 16] 32 Scalar [0, 12] 24 Cbuffer [0, 16] 28 Metal [0, 16] 32);
worked_example!(scalar_array { #[layout(array)] a: [f32; 3], b: f32 }
    Std140 [0, 48] 64 Std430 [0, 12] 16 Scalar [0, 12] 16 Cbuffer [0, 36] 40 Metal [0, 12] 16);
worked_example!(vector_array { a: [Vec3; 2], b: f32 }
    Std140 [0, 32] 48 Std430 [0, 32] 48 Scalar [0, 24] 28 Cbuffer [0, 28] 32 Metal [0, 32] 48);
worked_example!(mat2 { a: Mat2, b: f32 }
    Std140 [0, 32] 48 Std430 [0, 16] 24 Scalar [0, 16] 20 Cbuffer [0, 24] 28 Metal [0, 16] 24);
worked_example!(mat3 { a: Mat3, b: f32 }
    Std140 [0, 48] 64 Std430 [0, 48] 64 Scalar [0, 36] 40 Cbuffer [0, 44] 48 Metal [0, 48] 64);
worked_example!(row_major { a: f32, #[layout(matrix, row_major)] b: [[f32; 3]; 2], c: f32 }
    Std140 [0, 16, 64] 80 Std430 [0, 8, 32] 40 Scalar [0, 4, 28] 32 Cbuffer [0, 16, 56] 60);
worked_example!(small_struct { a: f32, b: OneFloat, c: f32 }
    Std140 [0, 16, 32] 48 Std430 [0, 4, 8] 12 Scalar [0, 4, 8] 12 Cbuffer [0, 16, 20] 24 Metal [0, 4, 8] 12);
worked_example!(struct_array { a: [TwelveBytes; 2], b: f32 }
    Std140 [0, 32] 48 Std430 [0, 32] 40 Scalar [0, 24] 28 Cbuffer [0, 28] 32 Metal [0, 32] 40);
worked_example!(struct_tail_padding { a: Stamp, b: f32 }
    Std140 [0, 16] 32 Std430 [0, 16] 24 Scalar [0, 12] 16 Cbuffer [0, 12] 16);
worked_example!(halves { a: f16, #[layout(vector)] b: [f16; 3], #[layout(array)] c: [f16; 2] }
    Std140 [0, 8, 16] 48 Std430 [0, 8, 14] 24 Scalar [0, 2, 8] 12 Cbuffer [0, 2, 16] 34 Metal [0, 8, 16] 24);
worked_example!(doubles { a: f32, b: DVec3, c: f32 }
    Std140 [0, 32, 56] 64 Std430 [0, 32, 56] 64 Scalar [0, 8, 32] 40 Cbuffer [0, 16, 40] 44);
worked_example!(bools { a: bool, b: bool, c: f32 }
    Std140 [0, 4, 8] 16 Std430 [0, 4, 8] 12 Scalar [0, 4, 8] 12 Cbuffer [0, 4, 8] 12 Metal [0, 1, 4] 8);
worked_example!(rustc_may_reorder { a: u32, b: f64, c: u32 } Std430 [0, 8, 16] 24);
worked_example!(simd_three_vector { a: glam::Vec3A, b: u32 } Std430 [0, 12] 16);
worked_example!(explicit_placement {
    #[layout(offset = 16)] a: f32, #[layout(align = 32)] b: f32, #[layout(size = 12)] c: f32, d: f32
} Std430 [16, 32, 36, 48] 64);

#[test]
fn relaxed_layout_is_dxcs_default() {
    #[derive(Std140, Std430)]
    #[layout(relaxed)]
    struct Relaxed {
        a: f32,
        b: Vec2,
        c: Vec2,
    }
    assert_eq!(offsets(Std430::layout::<Relaxed>()), [0, 4, 16]);
    assert_eq!((size_of::<RelaxedStd430>(), size_of::<RelaxedStd140>()), (24, 32));
}

#[test]
fn std140_arrays_pad_themselves() {
    #[derive(Std140, Debug, PartialEq)]
    struct Filter {
        taps: [i32; 5],
        bias: i32,
    }
    let filter = Filter { taps: [1, 2, 3, 4, 5], bias: 6 };
    let bytes = Std140::to_vec(&filter);
    assert_eq!(words(&bytes), (1..=6).flat_map(|tap| [tap, 0, 0, 0]).collect::<Vec<_>>());
    assert_eq!(Std140::read(&bytes), Ok(filter));
}

#[test]
fn padding_is_written_as_zeros() {
    #[derive(Std430)]
    #[repr(C)]
    struct Gap {
        a: f32,
        b: Vec4,
    }
    // The host's padding is dirty too, so a plain copy would leak it.
    let mut values = Box::<[Gap; 40]>::new_uninit();
    // SAFETY: all bytes are initialised, and any bits are a valid `Gap`.
    let values = unsafe {
        values.as_mut_ptr().write_bytes(0x3F, 1);
        values.assume_init()
    };
    let mut bytes = [0xFF; 40 * 32];
    assert_eq!(Std430::write(&values[..], &mut bytes), Ok(40 * 32));
    for element in bytes.chunks(32) {
        assert_eq!(element, [&[0x3F; 4][..], &[0; 12], &[0x3F; 16]].concat());
    }
}

#[test]
fn row_major_transposes_and_reads_back() {
    #[derive(Std430, Debug, PartialEq)]
    struct Lens {
        #[layout(matrix, row_major)]
        warp: [[f32; 3]; 2],
        #[layout(row_major)]
        turns: [Mat2; 1],
    }
    let lens = Lens {
        warp: [[1., 2., 3.], [4., 5., 6.]],
        turns: [Mat2::from_cols_array(&[7., 8., 9., 10.])],
    };
    let bytes = Std430::to_vec(&lens);
    assert_eq!(floats(&bytes), [1., 4., 2., 5., 3., 6., 7., 9., 8., 10.]);
    assert_eq!(Std430::read(&bytes), Ok(lens));
}

#[test]
fn a_member_in_tail_padding_is_not_overwritten() {
    #[derive(Cbuffer, Debug, PartialEq)]
    #[layout(no_mirror)]
    struct Tight {
        #[layout(array)]
        a: [f32; 2],
        b: f32,
        c: Mat2,
        d: f32,
    }
    let tight = Tight { a: [1., 2.], b: 3., c: Mat2::from_cols_array(&[4., 5., 6., 7.]), d: 8. };
    let bytes = Cbuffer::to_vec(&tight);
    assert_eq!(floats(&bytes), [1., 0., 0., 0., 2., 3., 0., 0., 4., 5., 0., 0., 6., 7., 8., 0.]);
    assert_eq!(Cbuffer::read(&bytes), Ok(tight));
}

#[test]
fn a_plain_array_needs_no_attribute_where_both_readings_agree() {
    #[derive(Std430)]
    struct AfterVector {
        a: Vec4,
        b: [f32; 4],
    }
    #[derive(Std430)]
    struct BeforeTail {
        a: [f32; 4],
        tail: Vec<[f32; 2]>,
    }
    #[derive(Scalar)]
    struct AnyScalar {
        a: f32,
        b: [[f32; 3]; 3],
    }
    assert_eq!(offsets(Std430::layout::<AfterVector>()), [0, 16]);
    assert_eq!(BeforeTailStd430::range_for_len(3), 40);
    assert_eq!(size_of::<AnyScalarScalar>(), 40);
}

#[test]
fn attributes_reach_the_innermost_arrays() {
    #[derive(Std430)]
    struct Nested {
        #[layout(vector)]
        corners: [[[f32; 3]; 2]; 2],
        #[layout(matrix)]
        frames: [[[f32; 3]; 3]; 2],
        #[layout(array)]
        plain: [[f32; 3]; 2],
        #[layout(vector)]
        points: Vec<[f32; 3]>,
    }
    assert_eq!(offsets(Std430::layout::<Nested>()), [0, 64, 160, 192]);
    assert_eq!(NestedStd430::range_for_len(2), 224);
}

#[test]
fn exact_structs_keep_their_own_layout() {
    #[derive(Std140, Debug, PartialEq)]
    #[layout(exact)]
    #[repr(C)]
    struct Light {
        #[layout(vector)]
        position: [f32; 3],
        #[layout(padding)]
        gap: u32,
        #[layout(vector)]
        color: [f32; 3],
        is_on: stridewise::Bool32,
    }
    let light =
        |gap| Light { position: [1., 2., 3.], gap, color: [4., 5., 6.], is_on: false.into() };
    let bytes = Std140::to_vec(&[light(9)][..]);
    assert_eq!(floats(&bytes), [1., 2., 3., 0., 4., 5., 6., 0.]);
    assert_eq!(Std140::read(&bytes), Ok(vec![light(0)]));

    #[derive(Std140)]
    struct Scene {
        count: u32,
        lights: [Light; 2],
    }
    assert_eq!(size_of::<SceneStd140>(), 80);
}

#[test]
fn hand_padded_matrices_keep_their_spelling() {
    #[derive(Std140, Clone, Copy, Debug, PartialEq)]
    #[layout(exact)]
    #[repr(C)]
    struct Frames {
        #[layout(matrix)]
        flat: [f32; 16],
        #[layout(matrix, padded_columns)]
        normal: [[f32; 4]; 3],
    }
    let flat = std::array::from_fn(|index| index as f32);
    let frames = |pad| Frames { flat, normal: [[1., 2., 3., pad]; 3] };
    for count in [1, 20] {
        let bytes = Std140::to_vec(&vec![frames(9.); count]);
        assert_eq!(floats(&bytes), [&flat[..], &[1., 2., 3., 0.].repeat(3)].concat().repeat(count));
        assert_eq!(Std140::read(&bytes), Ok(vec![frames(0.); count]));
    }
}

#[test]
fn fields_follow_the_shaders_offsets_rather_than_its_order() {
    #[derive(Std430)]
    #[layout(shader = "tests/derive/backwards.comp")]
    struct Backwards {
        first: u32,
        middle: i32,
        last: f32,
    }
    assert_eq!(offsets(Std430::layout::<Backwards>()), [0, 4, 8]);
}
