use std::marker::PhantomData;

use glam::{Affine2, Affine3A, BVec3, Mat3A, Quat, Vec3, Vec3A};
use stridewise::prelude::*;
use stridewise::{DeviceAddress, Error, Matrix, RowMajor, Vector};

use crate::{floats, offsets, words};

#[derive(Std430, Std140, Clone, Copy, Debug, PartialEq)]
#[repr(u32)]
enum Kind {
    Point,
    Spot = 7,
    Sun = u32::MAX,
}

#[test]
fn any_nonzero_word_is_true() {
    assert_eq!(words(&Std430::to_vec(&[true, false, true][..])), [1, 0, 1]);
    assert_eq!(Std430::read(bytemuck::cast_slice(&[0_u32, 256, 2])), Ok(vec![false, true, true]));
    assert_eq!(words(&Std430::to_vec(&BVec3::new(true, false, true))), [1, 0, 1, 0]);
}

#[test]
fn an_unknown_variant_names_its_field_and_changes_nothing() {
    #[derive(Std430, Clone, Debug, PartialEq)]
    struct Light {
        power: u32,
        kind: Kind,
    }
    #[derive(Std430, Clone, Debug, PartialEq)]
    struct Scene {
        lights: Vec<Light>,
    }
    let scene = Scene {
        lights: [Kind::Point, Kind::Spot, Kind::Sun].map(|kind| Light { power: 1, kind }).into(),
    };
    let bytes = Std430::to_vec(&scene);
    assert_eq!(words(&bytes), [1, 0, 1, 7, 1, u32::MAX]);
    assert_eq!(Std430::read(&bytes), Ok(scene.clone()));

    let mut kept = scene.clone();
    let error = Std430::read_into(&mut kept, bytemuck::cast_slice(&[2_u32, 0, 2, 1])).unwrap_err();
    assert_eq!(error.to_string(), "`Scene.lights[1].kind` holds 1, which is no variant of `Kind`");
    assert_eq!(kept, scene);

    let mut mirror = LightStd430::from(&scene.lights[0]);
    mirror.kind = 3;
    assert!(matches!(Light::try_from(mirror), Err(Error::UnknownVariant { value: 3, .. })));
}

#[test]
fn signed_enums_keep_their_sign() {
    #[derive(Std430, Debug, PartialEq)]
    #[repr(i32)]
    enum Side {
        Back = -1,
        Front = 1,
    }
    assert_eq!(Std430::read(&Std430::to_vec(&Side::Back)), Ok(Side::Back));
    assert_eq!(Std430::to_vec(&Side::Front), 1_i32.to_ne_bytes());
    assert!(matches!(
        Std430::read::<Side>(&(-2_i32).to_ne_bytes()),
        Err(Error::UnknownVariant { value: -2, .. })
    ));
}

#[test]
fn newtypes_and_flags_are_what_they_wrap() {
    #[derive(Std140, Debug, PartialEq)]
    struct Id(u32);
    #[derive(Std140, Debug, PartialEq)]
    struct Handle<T>(u32, #[layout(skip)] PhantomData<T>);
    #[derive(Std140, Debug, PartialEq)]
    struct Color(#[layout(vector)] [f32; 2]);
    bitflags::bitflags! {
        #[derive(Std140, Debug, PartialEq)]
        struct Flags: u32 {
            const LIT = 2;
        }
    }
    #[derive(Std140, Debug, PartialEq)]
    struct Draw {
        first: u32,
        id: Id,
        flags: Flags,
        texture: Handle<String>,
        color: Color,
    }
    let flags = Flags::LIT | Flags::from_bits_retain(64);
    let draw =
        Draw { first: 1, id: Id(5), flags, texture: Handle(9, PhantomData), color: Color([0.; 2]) };
    let bytes = Std140::to_vec(&draw);
    assert_eq!(words(&bytes), [1, 5, 66, 9, 0, 0, 0, 0]);
    assert_eq!(DrawStd140::from(&draw).texture, 9);
    assert_eq!(Std140::read(&bytes), Ok(draw));
}

#[test]
fn integers_of_every_width() {
    #[derive(Std430, Debug, PartialEq)]
    struct Widths {
        a: u8,
        b: i16,
        c: half::f16,
        d: i8,
        e: DeviceAddress,
        f: i64,
    }
    let value = Widths { a: 1, b: -2, c: half::f16::ONE, d: 3, e: DeviceAddress(4), f: -1 };
    let bytes = Std430::to_vec(&value);
    assert_eq!(words(&bytes), [0xFFFE_0001, 0x0003_3C00, 4, 0, u32::MAX, u32::MAX]);
    assert_eq!(Std430::read(&bytes), Ok(value));
}

/// Checks the bytes alone and in an array long enough for the bulk paths, and reads both back.
fn assert_stored_as<T: FromGpu<Std430> + Copy + PartialEq + std::fmt::Debug>(
    value: T,
    expected: &[f32],
) {
    let bytes = Std430::to_vec(&value);
    assert_eq!(floats(&bytes), expected);
    assert_eq!(Std430::read(&bytes), Ok(value));
    let many = vec![value; 67];
    assert_eq!(Std430::to_vec(&many), bytes.repeat(67));
    assert_eq!(Std430::read(&bytes.repeat(67)), Ok(many));
}

#[test]
fn glam_types_are_their_columns() {
    let numbers: [f32; 12] = std::array::from_fn(|index| index as f32 + 1.);
    assert_stored_as(Vec3A::from_vec4(glam::vec4(1., 2., 3., 9.)), &[1., 2., 3., 0.]);
    assert_stored_as(Quat::from_xyzw(1., 2., 3., 4.), &numbers[..4]);
    assert_stored_as(
        Mat3A::from_cols_slice(&numbers),
        &[1., 2., 3., 0., 4., 5., 6., 0., 7., 8., 9., 0.],
    );
    assert_stored_as(Affine2::from_cols_slice(&numbers), &numbers[..6]);
    let affine = Affine3A::from_cols_array(&numbers);
    assert_stored_as(affine, &[1., 2., 3., 0., 4., 5., 6., 0., 7., 8., 9., 0., 10., 11., 12., 0.]);
    assert_stored_as(RowMajor(affine), &[1., 4., 7., 10., 2., 5., 8., 11., 3., 6., 9., 12.]);

    let doubles = glam::DAffine3::from_cols_array(&numbers.map(f64::from));
    let bytes = Std430::to_vec(&[doubles; 9][..]);
    assert_eq!(bytemuck::pod_read_unaligned::<[f64; 4]>(&bytes[96..128]), [10., 11., 12., 0.]);
    assert_eq!(Std430::read(&bytes), Ok(vec![doubles; 9]));
}

#[test]
fn mint_matrices_of_either_order_are_the_same_matrix() {
    let columns = [[1_f32, 2.], [3., 4.], [5., 6.]];
    let by_column = mint::ColumnMatrix2x3::from(columns);
    assert_stored_as(Matrix(columns), &[1., 2., 3., 4., 5., 6.]);
    assert_stored_as(by_column, &[1., 2., 3., 4., 5., 6.]);
    assert_stored_as(
        mint::RowMatrix2x3::from([[1_f32, 3., 5.], [2., 4., 6.]]),
        &[1., 2., 3., 4., 5., 6.],
    );
    assert_stored_as(RowMajor(by_column), &[1., 3., 5., 0., 2., 4., 6., 0.]);
    assert_stored_as(mint::Quaternion { v: [1_f32, 2., 3.].into(), s: 4. }, &[1., 2., 3., 4.]);
    assert_stored_as(Vector([1_f32, 2., 3.]), &[1., 2., 3., 0.]);
}

#[test]
fn own_and_foreign_types_can_be_vectors_and_matrices() {
    #[derive(Clone, Copy, Debug, PartialEq)]
    struct Turn([[f32; 2]; 2]);
    stridewise::impl_matrix!(Turn as [[f32; 2]; 2], |turn| turn.0, Turn);
    assert_stored_as(RowMajor(Turn([[1., 2.], [3., 4.]])), &[1., 3., 2., 4.]);

    stridewise::adapter!(Tuples);
    stridewise::impl_vector!(in Tuples: (f32, f32, f32) as [f32; 3]);
    #[derive(Std430, Debug, PartialEq)]
    struct Path {
        #[layout(with = "Tuples")]
        points: Vec<(f32, f32, f32)>,
    }
    let path = Path { points: vec![(1., 2., 3.), (4., 5., 6.)] };
    let bytes = Std430::to_vec(&path);
    assert_eq!(floats(&bytes), [1., 2., 3., 0., 4., 5., 6., 0.]);
    assert_eq!(Std430::read(&bytes), Ok(path));
}

#[test]
fn generic_structs_take_each_arguments_layout() {
    #[derive(Std430, Debug, PartialEq)]
    struct Pair<T, const N: usize = 5>
    where
        T: Copy,
    {
        tag: u32,
        items: [T; N],
    }
    #[derive(Std430)]
    #[layout(no_mirror)]
    struct Holder<'a> {
        pair: &'a Pair<Vec3, 1>,
        after: f32,
    }
    assert_eq!(offsets(Std430::layout::<Pair<f32>>()), [0, 4]);
    assert_eq!(offsets(Std430::layout::<Holder<'_>>()), [0, 32]);
    let pair = Pair { tag: 0, items: [Vec3::ONE] };
    assert_eq!(
        floats(&Std430::to_vec(&Holder { pair: &pair, after: 2. }))[4..9],
        [1., 1., 1., 0., 2.]
    );
    assert_eq!(Std430::read(&Std430::to_vec(&pair)), Ok(pair));
}

#[test]
fn a_skipped_field_needs_default_only_to_be_read() {
    struct NoDefault;
    #[derive(Std430)]
    struct Written {
        #[layout(skip)]
        _marker: NoDefault,
        value: u32,
    }
    #[derive(Std430)]
    struct Outer {
        inner: Written,
    }
    #[derive(Std430, Debug, PartialEq)]
    struct Named {
        value: u32,
        #[layout(skip)]
        name: String,
    }
    let bytes = Std430::to_vec(&Outer { inner: Written { _marker: NoDefault, value: 3 } });
    assert_eq!(Std430::read(&bytes), Ok(Named { value: 3, name: String::new() }));
    let mut kept = vec![Named { value: 0, name: "kept".into() }];
    Std430::read_into(&mut kept, &bytes).unwrap();
    assert_eq!(kept, [Named { value: 3, name: "kept".into() }]);
}

#[test]
fn packed_structs_work() {
    #[derive(Std430, Clone, Copy, Debug, PartialEq)]
    #[repr(C, packed)]
    struct Packed {
        small: u8,
        large: u32,
    }
    let values = vec![Packed { small: 1, large: 2 }; 70];
    let bytes = Std430::to_vec(&values);
    assert_eq!(words(&bytes), [1, 2].repeat(70));
    assert_eq!(Std430::read(&bytes), Ok(values));
}

#[test]
fn a_large_boxed_array_stays_off_the_stack() {
    #[derive(Std140, Std430, PartialEq)]
    struct Table {
        entries: Box<[u32; 1_000_000]>,
    }
    let round_trip = || {
        let table = Table { entries: vec![7; 1_000_000].try_into().unwrap() };
        assert_eq!(Std430::to_vec(&table).len(), 4_000_000);
        assert!(Std140::read::<Table>(&Std140::to_vec(&table)).unwrap() == table);
    };
    std::thread::Builder::new().stack_size(256 << 10).spawn(round_trip).unwrap().join().unwrap();
}

#[test]
fn a_struct_that_is_bound_for_the_heap_stays_off_the_stack() {
    #[derive(Std430, Std140)]
    struct Bones {
        count: u32,
        matrices: [glam::Mat4; 4096],
    }
    #[derive(Std430)]
    struct Skin(Bones);
    #[derive(Std430)]
    struct Counted {
        bones: Bones,
        tail: Vec<u32>,
    }
    let bytes = Std430::to_vec(&vec![1_u32; 2 * (4 + 16 * 4096)]);
    let read = move || {
        let last = |bones: &Bones| bones.matrices[4095].w_axis.w.to_bits();
        assert_eq!(last(&Std430::read::<Box<Bones>>(&bytes).unwrap()), 1);
        assert_eq!(last(&Std140::read::<Box<[Bones; 2]>>(&bytes).unwrap()[1]), 1);
        let mut skins = Std430::read::<Vec<Skin>>(&bytes).unwrap();
        Std430::read_into(&mut skins, &bytes).unwrap();
        assert_eq!(last(&skins[1].0), 1);
        let counted = Std430::counted(&bytes, |header: &Counted| header.bones.count).unwrap();
        assert_eq!(counted.len(), 16 + 64 * 4096 + 4);
    };
    std::thread::Builder::new().stack_size(128 << 10).spawn(read).unwrap().join().unwrap();
}

#[test]
fn read_into_keeps_what_the_gpu_does_not_see_at_any_length() {
    #[derive(Std430, Clone, Copy, Debug, PartialEq)]
    struct Inner {
        value: u32,
        #[layout(padding)]
        gap: u32,
    }
    #[derive(Std430, Clone, Copy)]
    #[repr(C, packed)]
    struct Packed {
        inner: Inner,
    }
    for len in [1, 100] {
        let mut values = vec![Packed { inner: Inner { value: 1, gap: 9 } }; len];
        Std430::read_into(&mut values, &vec![0; 4 * len]).unwrap();
        assert!(values.iter().all(|packed| { packed.inner } == Inner { value: 0, gap: 9 }));
    }
}

#[test]
fn each_of_many_fields_keeps_its_place() {
    macro_rules! wide {
        ($($field:ident)+) => {
            #[derive(Std430, Debug, PartialEq)]
            struct Wide { $($field: bool,)+ last: u32 }
            fn wide(set: usize) -> Wide {
                let mut indices = 0..;
                Wide { $($field: indices.next() == Some(set),)+ last: 9 }
            }
        };
    }
    wide!(a0 a1 a2 a3 a4 a5 a6 a7 b0 b1 b2 b3 b4 b5 b6 b7 c0 c1 c2 c3 c4 c5 c6 c7 d0 d1 d2 d3 d4 d5
        d6 d7 e0 e1 e2 e3 e4 e5 e6 e7 f0 f1 f2 f3 f4 f5 f6 f7 g0 g1 g2 g3 g4 g5 g6 g7 h0 h1 h2 h3 h4
        h5 h6 h7 i0);
    for set in 0..65 {
        let mut words = [0_u32; 66];
        (words[set], words[65]) = (1, 9);
        assert_eq!(Std430::to_vec(&wide(set)), bytemuck::bytes_of(&words));
        assert_eq!(Std430::read(bytemuck::cast_slice(&words)), Ok(wide(set)));
    }
}

#[test]
fn a_generic_struct_may_name_itself_in_fields_and_bounds() {
    trait Holds {
        type Count;
    }
    macro_rules! count {
        () => {
            <Self as Holds>::Count
        };
    }
    #[derive(Std430)]
    struct Counted<T: Copy>
    where
        Self: Holds,
        T: Default,
    {
        count: count!(),
        value: T,
    }
    impl Holds for Counted<f32> {
        type Count = u32;
    }
    let bytes = Std430::to_vec(&Counted { count: 2, value: 0_f32 });
    assert_eq!(bytes, [2, 0, 0, 0, 0, 0, 0, 0]);
    assert_eq!(Std430::read::<Counted<f32>>(&bytes).unwrap().count, 2);
}
