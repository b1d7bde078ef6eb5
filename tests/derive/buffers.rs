use std::mem::MaybeUninit;
use std::panic::{AssertUnwindSafe, catch_unwind};

use glam::{Mat4, Vec3, Vec4};
use stridewise::prelude::*;
use stridewise::{Error, Refill};

use crate::words;

#[derive(Std430, Clone, Copy, Debug, PartialEq)]
struct Hit {
    point: Vec3,
    id: u32,
}

#[derive(Std430, Debug, PartialEq)]
struct Hits {
    count: u32,
    hits: Vec<Hit>,
}

fn hit(id: u32) -> Hit {
    Hit { point: Vec3::ZERO, id }
}

fn hits(count: u32, len: u32) -> Hits {
    Hits { count, hits: (0..len).map(hit).collect() }
}

#[test]
fn a_failed_write_leaves_the_destination_untouched() {
    let mut buffer = [0xFF; 47];
    let error = Std430::write(&hits(2, 2), &mut buffer).unwrap_err();
    assert_eq!(error.to_string(), "the buffer has 47 bytes, but 48 are needed");
    assert_eq!(Std430::write_chain(&hits(2, 0), (0..2).map(hit), &mut buffer), Err(error));
    assert_eq!(
        Std430::write_iter(std::iter::repeat(1_u32), &mut buffer),
        Err(Error::UnboundedIterator)
    );
    assert!(matches!(
        Std430::write_chain(&hits(2, 0), [Vec4::ONE], &mut buffer),
        Err(Error::WrongType { .. })
    ));
    assert_eq!(buffer, [0xFF; 47]);
}

#[test]
fn every_destination_gets_the_same_bytes() {
    let expected = Std430::to_vec(&hits(2, 2));
    let mut uninit = [MaybeUninit::uninit(); 64];
    assert_eq!(Std430::write(&hits(2, 2), &mut uninit[1..]), Ok(48));
    // SAFETY: `write` initialised these 48 bytes.
    let written = unsafe { std::slice::from_raw_parts(uninit[1..].as_ptr().cast::<u8>(), 48) };
    assert_eq!(written, expected);

    let mut reused = vec![0xFF; 100];
    assert_eq!(Std430::write(&hits(2, 2), &mut reused), Ok(48));
    assert_eq!((&reused[..48], &reused[48..]), (&expected[..], &[0xFF; 52][..]));
    assert_eq!(Std430::write_chain(&hits(2, 1), [&hit(1)], Refill(&mut reused)), Ok(48));
    assert_eq!((&reused, reused.capacity()), (&expected, 100));
}

#[test]
fn an_iterator_reports_what_it_really_gave() {
    struct Liar {
        gives: u32,
        promises: usize,
    }
    impl Iterator for Liar {
        type Item = u32;
        fn next(&mut self) -> Option<u32> {
            self.gives = self.gives.checked_sub(1)?;
            Some(7)
        }
        fn size_hint(&self) -> (usize, Option<usize>) {
            (self.promises, Some(self.promises))
        }
    }
    let mut bytes = vec![0xFF; 64];
    assert_eq!(Std430::write_iter((0..5_u32).filter(|n| n % 2 == 0), Refill(&mut bytes)), Ok(12));
    assert_eq!(words(&bytes), [0, 2, 4]);
    assert_eq!(Std430::write_iter(Liar { gives: 1, promises: 9 }, Refill(&mut bytes)), Ok(4));
    assert_eq!(words(&bytes), [7]);
    let overran = Std430::write_iter(Liar { gives: 9, promises: 2 }, Refill(&mut bytes));
    assert_eq!(overran, Err(Error::IteratorOverran { promised: 2 }));
    assert!(
        Std430::write_iter(Liar { gives: 0, promises: usize::MAX / 4 }, Refill(&mut bytes))
            .is_err()
    );
    assert_eq!(words(&bytes), [7, 7]);
}

#[test]
fn a_panic_in_mid_write_shows_no_stale_bytes() {
    let mut bytes = vec![0xFF; 8];
    let items = (0..100_u32).inspect(|&item| assert!(item < 50));
    assert!(
        catch_unwind(AssertUnwindSafe(|| Std430::write_iter(items, Refill(&mut bytes)))).is_err()
    );
    assert!(bytes.is_empty());
}

#[test]
fn parts_update_only_their_own_bytes() -> Result<(), Error> {
    let mut buffer = Std430::to_vec(&hits(0, 3));
    assert_eq!(Std430::element::<Hits>(1)?.write(&hit(9), &mut buffer)?, 32..48);
    assert_eq!(Std430::field::<Hits>("count")?.write(&3_u32, &mut buffer)?, 0..4);
    let point = Std430::field::<Hits>("hits")?.element(2)?.field("point")?;
    assert_eq!(point.write(&Vec3::ONE, &mut buffer)?, 48..60);
    assert_eq!(point.read(&buffer), Ok(Vec3::ONE));
    assert_eq!(
        Std430::read(&buffer),
        Ok(Hits { count: 3, hits: vec![hit(0), hit(9), Hit { point: Vec3::ONE, id: 2 }] })
    );

    let mut staging = Vec::new();
    assert_eq!((point.stage(&Vec3::ZERO, Refill(&mut staging))?, staging.len()), (48..60, 12));
    Ok(())
}

#[test]
fn parts_refuse_what_is_not_there() -> Result<(), Error> {
    let text = |error: Error| error.to_string();
    assert_eq!(
        text(Std430::field::<Hits>("size").unwrap_err()),
        "`Hits` has no field `size`; it has `count`, `hits`"
    );
    assert_eq!(text(Std430::element::<[Hit; 2]>(2).unwrap_err()), "`Hit[2]` has no element 2");
    let mut buffer = [0; 32];
    let too_short = Error::TooShort { needed: 48, available: 32 };
    assert_eq!(Std430::element::<Hits>(1)?.write(&hit(1), &mut buffer), Err(too_short.clone()));
    assert_eq!(Std430::element::<Hits>(1)?.read::<Hit>(&buffer), Err(too_short));
    assert!(matches!(
        Std430::field::<Hits>("count")?.write(&1_f32, &mut buffer),
        Err(Error::WrongType { .. })
    ));
    assert_eq!(buffer, [0; 32]);
    Ok(())
}

#[test]
fn reading_into_a_value_keeps_its_allocation() {
    let mut value = hits(0, 8);
    let allocation = value.hits.as_ptr();
    for len in [3, 8, 0] {
        Std430::read_into(&mut value, &Std430::to_vec(&hits(5, len))).unwrap();
        assert_eq!((&value, value.hits.as_ptr()), (&hits(5, len), allocation));
    }
}

#[test]
fn a_counter_limits_the_read_and_reports_overflow() {
    let read = |bytes: Vec<u8>| {
        Std430::read::<Hits>(Std430::counted(&bytes, |header: &Hits| header.count)?)
    };
    assert_eq!(read(Std430::to_vec(&hits(2, 4))), Ok(hits(2, 2)));
    assert_eq!(
        read(Std430::to_vec(&hits(9, 4))),
        Err(Error::CounterOverflow { counter: 9, capacity: 4 })
    );
    assert_eq!(read(vec![0; 3]), Err(Error::TooShort { needed: 16, available: 3 }));
}

#[test]
fn dynamic_offsets_follow_any_power_of_two() {
    #[derive(Std140)]
    struct Object {
        model: Mat4,
        tint: Vec4,
    }
    let object = Object { model: Mat4::IDENTITY, tint: Vec4::ONE };
    let mut bytes = vec![0xFF; 1000];
    for (alignment, expected) in [(256, [0, 256, 512]), (64, [0, 128, 256]), (16, [0, 80, 160])] {
        let mut packer = Std140::packer(Refill(&mut bytes), alignment).unwrap();
        assert_eq!([(); 3].map(|()| packer.push(&object).unwrap()), expected);
        assert_eq!(packer.size(), u64::from(expected[2]) + 80);
        assert!(bytes[80..expected[1] as usize].iter().all(|&byte| byte == 0));
        assert_eq!(bytes[expected[2] as usize..], Std140::to_vec(&object));
    }
    assert_eq!(
        Std140::packer(&mut bytes, 48).unwrap_err().to_string(),
        "an alignment must be a power of two, not 48"
    );
    let mut packer = Std140::packer(&mut bytes, 256).unwrap();
    assert_eq!(
        (packer.push(&object), packer.push(&object)),
        (Ok(0), Err(Error::TooShort { needed: 336, available: 240 }))
    );
}

#[test]
fn push_constants_end_before_the_padding() {
    #[derive(Std140, Std430)]
    struct Tint {
        color: Vec4,
        amount: f32,
    }
    #[derive(Std430)]
    struct Late {
        #[layout(offset = 64)]
        color: Vec4,
        small: u16,
    }
    assert_eq!(Std140::to_vec(&Tint { color: Vec4::ONE, amount: 1. }).len(), 32);
    assert_eq!(Std430::push_constant_range::<Tint>(), 0..20);
    assert_eq!(Std430::push_constant_range::<Late>(), 64..84);
    assert_eq!(Std430::offset_of::<Late>("small"), 80);
}

/// `push.spv` is from `glslangValidator -V push.comp -o push.spv`.
#[test]
fn push_constants_end_at_the_last_number_whoever_is_asked() {
    #[derive(Std430)]
    struct Light {
        color: Vec4,
        range: f32,
    }
    #[derive(Std430)]
    struct Push {
        light: Light,
    }
    assert_eq!(Std430::push_constant_range::<Push>(), 0..20);
    for file in ["tests/derive/push.comp", "tests/derive/push.spv"] {
        let shader = stridewise::reflect::Reader::new().read(file).unwrap();
        assert_eq!(shader.block("Push").unwrap().layout.push_constant_range(), Some(0..20));
    }
    assert_eq!(Std430::push_constant_range::<[Push; 2]>(), 0..52);
    assert_eq!(Std430::push_constant_range::<glam::Mat3>(), 0..44);
}

#[test]
fn a_bare_vec3_fits_in_twelve_bytes() {
    #[derive(Std430)]
    struct Tint {
        color: Vec3,
    }
    let (color, mut bytes) = (Vec3::new(1., 2., 3.), [0xFF; 12]);
    assert_eq!(Std430::min_binding_size::<Vec3>(), 12);
    assert_eq!(Std430::write(&color, &mut bytes), Ok(12));
    assert_eq!(Std430::read(&bytes), Ok(color));
    assert_eq!(Std430::read::<Tint>(&bytes).unwrap().color, color);

    let too_short = Error::TooShort { needed: 12, available: 11 };
    assert_eq!(Std430::read::<Vec3>(&bytes[..11]), Err(too_short.clone()));
    assert_eq!(Std430::write(&color, &mut bytes[..11]), Err(too_short));
}
