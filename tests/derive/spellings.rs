//! The same bytes pass, however each side spells them.

use glam::{Affine3A, Vec2, Vec3, Vec4};
use stridewise::Bool32;
use stridewise::prelude::*;
use stridewise::reflect::Reader;

use crate::{floats, offsets, words};

type Normal = [[f32; 3]; 3];

#[test]
fn plain_arrays_mean_what_the_shader_says() {
    #[derive(Std140, Default, Debug, PartialEq)]
    #[layout(shader = "tests/derive/spellings.comp")]
    struct Plain {
        time: f32,
        tint: [f32; 3],
        normal: Normal,
        padded: [[f32; 4]; 3],
        flat4: [f32; 16],
        corners: [[f32; 2]; 2],
        taps: [f32; 2],
        packed: [f32; 8],
    }
    assert_eq!(offsets(Std140::layout::<Plain>()), [0, 16, 32, 80, 128, 192, 224, 256]);
    let plain =
        Plain { normal: [[1., 2., 3.]; 3], taps: [4., 5.], packed: [6.; 8], ..Plain::default() };
    let bytes = Std140::to_vec(&plain);
    assert_eq!(floats(&bytes[32..80]), [1., 2., 3., 0.].repeat(3));
    assert_eq!(floats(&bytes[224..]), [[4., 0., 0., 0., 5., 0., 0., 0.], [6.; 8]].concat());
    assert_eq!(PlainStd140::from(&plain).as_bytes(), bytes);
    assert_eq!(Std140::read(&bytes), Ok(plain));

    #[derive(Std430)]
    #[layout(shader = "tests/derive/spellings.comp")]
    struct ByRows {
        turn: [[f32; 2]; 2],
    }
    assert_eq!(
        ByRowsStd430::from(ByRows { turn: [[1., 2.], [3., 4.]] }).turn,
        [[1., 3.], [2., 4.]]
    );
}

#[test]
fn plain_matrices_may_be_in_arrays() {
    #[derive(Std430)]
    #[layout(shader = "tests/derive/spellings.comp")]
    struct Skin {
        weight: f32,
        turns: [[f32; 4]; 2],
        normals: [[[f32; 4]; 3]; 2],
        flats: [[f32; 12]; 2],
        bones: Vec<[f32; 16]>,
    }
    assert_eq!(offsets(Std430::layout::<Skin>()), [0, 8, 48, 144, 240]);
}

#[test]
fn numbers_may_be_grouped_otherwise() {
    #[derive(Std430)]
    struct Color {
        r: f32,
        g: f32,
        b: f32,
        a: f32,
    }
    #[derive(Std430)]
    struct Width {
        value: f32,
    }
    #[derive(Std430)]
    #[layout(shader = "tests/derive/spellings.comp")]
    struct Grouped {
        rows: [Vec4; 3],
        #[layout(matrix)]
        marked: [Vec4; 3],
        #[layout(row_major)]
        affine: Affine3A,
        color: Color,
        address: u64,
        height: f32,
        width: Width,
        is_on: bool,
        is_off: Bool32,
    }
    assert_eq!(offsets(Std430::layout::<Grouped>()), [0, 48, 96, 144, 160, 168, 172, 176, 180]);
}

#[test]
fn padding_may_be_a_member_a_field_or_neither() {
    #[derive(Std430)]
    #[layout(shader = "tests/derive/spellings.comp")]
    struct Gaps {
        origin: Vec3,
        size: Vec2,
        #[layout(padding)]
        spare: u32,
        scale: f32,
        color: Vec4,
    }
    #[derive(Std140)]
    #[layout(shader = "tests/derive/spellings.comp")]
    struct Pair {
        from: [f32; 3],
        pad_a: [u16; 2],
        to: [f32; 3],
    }
    assert_eq!(offsets(Std430::layout::<Gaps>()), [0, 16, 28, 32]);
    assert_eq!(offsets(Std140::layout::<Pair>()), [0, 12, 16]);
}

#[test]
fn a_flattened_struct_is_its_members_written_out() {
    #[derive(Std140, Clone, Copy, Debug, PartialEq)]
    struct High {
        high: f32,
    }
    #[derive(Std140, Clone, Copy, Debug, PartialEq)]
    struct Middle {
        low: f32,
        color: Vec4,
        #[layout(flatten)]
        high: High,
    }
    #[derive(Std140, Clone, Copy, Debug, PartialEq)]
    #[layout(shader = "tests/derive/spellings.comp")]
    struct Flat {
        first: f32,
        #[layout(flatten)]
        middle: Middle,
        last: f32,
    }
    let middle = Middle { low: 2., color: Vec4::splat(3.), high: High { high: 4. } };
    let (flat, expected) =
        (Flat { first: 1., middle, last: 5. }, [1., 2., 0., 0., 3., 3., 3., 3., 4., 5., 0., 0.]);
    for count in [1, 50] {
        let bytes = Std140::to_vec(&vec![flat; count]);
        assert_eq!(floats(&bytes), expected.repeat(count));
        let mut read = Std140::read::<Vec<Flat>>(&vec![0; bytes.len()]).unwrap();
        Std140::read_into(&mut read, &bytes).unwrap();
        assert_eq!((&read, Std140::read(&bytes)), (&vec![flat; count], Ok(vec![flat; count])));
    }
    assert_eq!((FlatStd140::from(flat).last, Std140::offset_of::<Flat>("high")), (5., 32));
}

#[test]
fn a_comparison_by_bytes_takes_any_names_and_signs() {
    #[derive(Std430)]
    #[layout(shader = "tests/derive/spellings.comp", block = "Light", compare = "bytes")]
    struct Lamp {
        sphere: Vec4,
        inner: f32,
        outer: f32,
        extra: u32,
    }
    #[derive(Std430)]
    #[layout(shader = "tests/derive/spellings.comp", compare = "bytes")]
    struct Counted {
        header: glam::IVec2,
        items: Vec<i32>,
    }
    assert_eq!((size_of::<LampStd430>(), CountedStd430::range_for_len(1)), (32, 12));
}

#[test]
fn an_indexed_pointers_target_has_its_step() {
    #[derive(Scalar)]
    struct Short {
        at: Vec3,
        uv: Vec2,
    }
    #[derive(Scalar)]
    #[layout(shader = "tests/derive/spellings.comp")]
    struct Mark {
        at: Vec3,
        #[layout(size = 20)]
        uv: Vec2,
    }
    let shader = Reader::new().read("tests/derive/spellings.comp").unwrap();
    let error = shader.check::<Scalar, Short>("Mark").unwrap_err().to_string();
    assert!(error.contains("stride of 20 in Rust, but 32"), "{error}");
    assert!(error.ends_with("add `#[layout(size = 20)]` to `uv`"), "{error}");
    assert_eq!(Scalar::range_for_len::<[Mark]>(2), 64);
}

#[test]
fn one_adapter_serves_a_whole_struct() {
    stridewise::adapter!(Tuples);
    stridewise::impl_vector!(in Tuples: (f32, f32, f32) as [f32; 3]);
    #[derive(Std140)]
    #[layout(shader = "tests/derive/spellings.comp", with = "Tuples")]
    struct Pair {
        from: (f32, f32, f32),
        to: [f32; 3],
    }
    let bytes = Std140::to_vec(&Pair { from: (0., 0., 0.), to: [f32::from_bits(1); 3] });
    assert_eq!(words(&bytes), [0, 0, 0, 0, 1, 1, 1, 0]);
}

#[test]
fn long_arrays_are_compared_without_a_look_at_each_element() {
    #[derive(Std430)]
    struct Table {
        rows: Box<[[[f32; 8]; 1 << 10]; 1 << 16]>,
    }
    let check = |member: &str| {
        let source = format!("#version 460\nlayout(binding = 0) buffer Table {{ {member}; }};");
        Reader::new()
            .read_bytes("a.comp", source.as_bytes())
            .unwrap()
            .check::<Std430, Table>("Table")
    };
    assert_eq!(check("mat4 rows[1 << 25]"), Ok(()));
    assert!(check("vec3 rows[1 << 27]").is_err());
    assert!(check("ivec4 rows[1 << 27]").is_err());
}
