use glam::{Mat4, Vec3, Vec4};
use stridewise::Error;
use stridewise::layout::{LayoutError, WHOLE_SIZE};
use stridewise::prelude::*;

use crate::words;

#[derive(Std430, Debug, PartialEq)]
struct Tally {
    bounds: Vec4,
    seen: u32,
    votes: Vec<u32>,
}

/// What `.length()` returned on lavapipe and on an NVIDIA H100.
#[test]
fn lengths_are_the_drivers() {
    #[derive(Std430)]
    struct Words {
        words: Vec<u32>,
    }
    #[derive(Std430)]
    struct Samples {
        transform: Mat4,
        flags: [u32; 4],
        values: Vec<f32>,
    }
    const FITS: usize = SamplesStd430::len_for_range(256);
    assert_eq!([64, 257, 1024].map(WordsStd430::len_for_range), [16, 64, 256]);
    assert_eq!([12, 28].map(Std430::len_for_range::<[Vec3]>), [0, 1]);
    assert_eq!([SamplesStd430::len_for_range(64), FITS], [0, 44]);
    assert_eq!([20, 24, 32].map(TallyStd430::len_for_range), [0, 1, 3]);
}

#[test]
fn a_value_is_never_rounded_up() {
    let tally = Tally { bounds: Vec4::ZERO, seen: 1, votes: vec![7] };
    let bytes = Std430::to_vec(&tally);
    assert_eq!(words(&bytes), [0, 0, 0, 0, 1, 7]);
    assert_eq!(Std430::size_of(&tally), Ok(24));
    assert_eq!(Std430::read(&bytes), Ok(tally));
}

#[test]
fn an_empty_array_adds_nothing() {
    #[derive(Std430, Debug, PartialEq)]
    struct List {
        count: u32,
        items: Vec<u32>,
    }
    let bytes = Std430::to_vec(&List { count: 5, items: vec![] });
    assert_eq!((bytes.len(), ListStd430::len_for_range(4)), (4, 0));
    assert_eq!(Std430::read(&bytes), Ok(List { count: 5, items: vec![] }));
}

#[test]
fn a_shorter_second_write_reports_its_own_range() {
    #[derive(Std430)]
    struct Points<'a> {
        origin: Vec4,
        points: &'a [Vec4],
    }
    let mut buffer = [0; 144];
    let mut write = |points| Std430::write(&Points { origin: Vec4::ONE, points }, &mut buffer);
    assert_eq!(write(&[Vec4::ONE; 8]), Ok(144));
    assert_eq!(write(&[Vec4::ONE; 3]), Ok(64));
    assert_eq!(PointsStd430::len_for_range(144), 8);
}

#[test]
fn every_spelling_of_a_tail_has_one_layout() {
    #[derive(Std430, Debug, PartialEq)]
    struct Boxed {
        seed: u32,
        tail: Box<[Vec3]>,
    }
    #[derive(Std430)]
    struct Bare {
        seed: u32,
        tail: [Vec3],
    }
    #[derive(Std430)]
    struct Any<T: ?Sized> {
        seed: u32,
        tail: T,
    }
    type Alias = Vec<Vec3>;
    #[derive(Std430)]
    #[layout(no_mirror)]
    struct Aliased {
        seed: u32,
        tail: Alias,
    }
    let boxed = Boxed { seed: 1, tail: [Vec3::ONE; 2].into() };
    let bytes = Std430::to_vec(&boxed);
    let any: &Any<[Vec3]> = &Any { seed: 1, tail: [Vec3::ONE; 2] };
    assert_eq!(Std430::to_vec(any), bytes);
    assert_eq!(Std430::to_vec(&Aliased { seed: 1, tail: vec![Vec3::ONE; 2] }), bytes);
    assert_eq!((bytes.len(), BareStd430::range_for_len(2)), (48, 48));
    assert_eq!(Std430::read(&bytes), Ok(boxed));
}

#[test]
fn a_partial_element_is_dropped_and_a_partial_header_refused() {
    assert_eq!(Std430::read::<Tally>(&[0; 27]).unwrap().votes, [0]);
    assert_eq!(Std430::read::<Tally>(&[0; 19]), Err(Error::TooShort { needed: 20, available: 19 }));
}

#[test]
#[should_panic(expected = "u64::MAX is VK_WHOLE_SIZE, not a size; use `BoundRange::whole`")]
fn whole_size_is_no_range() {
    TallyStd430::len_for_range(WHOLE_SIZE);
}

#[test]
fn an_overflowing_size_is_an_error_with_its_numbers() {
    let error = Std430::runtime_array::<Tally>().range_for_len(1 << 62).unwrap_err();
    assert_eq!(error, LayoutError::Overflow { offset: 20, count: 1 << 62, stride: 4 });
    assert_eq!(error.to_string(), "a size of 20 + 4611686018427387904 × 4 bytes overflows 64 bits");
}

#[test]
fn webgpu_rounds_the_minimum_binding_up_to_more_elements() {
    #[derive(Std430)]
    struct Block {
        head: Vec4,
        tail: Vec<f32>,
    }
    const LEAST: u64 = Std430::min_binding_size::<Block>();
    assert_eq!((LEAST, BlockStd430::len_for_range(LEAST)), (32, 4));
}
