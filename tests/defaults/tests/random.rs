//! Holds the bulk paths to the field-by-field definition, on seeded random structs. Debug and
//! release builds take different paths, so CI runs this in both.
#![allow(missing_docs, reason = "the generated structs have none")]

use std::mem::MaybeUninit;

use stridewise::layout::{Component, Kind, Layout};
use stridewise::prelude::*;

mod half {
    pub use stridewise::F16 as f16;
}

include!(concat!(env!("OUT_DIR"), "/random.rs"));

/// Copies the numbers of `layout` from `noise`, as reading and then writing them must.
fn keep_numbers(layout: &Layout<'_>, noise: &[u8], kept: &mut [u8]) {
    let mut run = |component, offset: u64, lanes: u64| {
        let size = Std430::RULE_SET.component_size(component) as usize;
        for start in (offset as usize..).step_by(size).take(lanes as usize) {
            match (component, &noise[start..start + size]) {
                (Component::Bool, word) => kept[start] = u8::from(word != [0; 4]),
                (_, number) => kept[start..start + size].copy_from_slice(number),
            }
        }
    };
    let mut parts = Vec::new();
    match layout.kind {
        Kind::Scalar(component) => run(component, 0, 1),
        Kind::Vector { component, len } => run(component, 0, len),
        Kind::Matrix { matrix, stride } => {
            let (count, len) = matrix.stored_vectors();
            (0..count).for_each(|vector| run(matrix.component, vector * stride, len));
        }
        Kind::Array { element, len, stride } => {
            parts.extend(
                (0..len.unwrap_or(noise.len() as u64 / stride))
                    .map(|index| (element, index * stride)),
            );
        }
        Kind::Struct { members, .. } => {
            parts.extend(members.iter().map(|member| (member.layout, member.offset)))
        }
    }
    for (part, offset) in parts {
        keep_numbers(part, &noise[offset as usize..], &mut kept[offset as usize..]);
    }
}

fn check_paths<R: Rules, T: FromGpu<R>>(seed: u64) {
    let mut rng = fastrand::Rng::with_seed(seed);
    let name = std::any::type_name::<(R, T)>();
    let stride = stridewise::layout_of::<R, T>().padded_size() as usize;
    for len in [0, 1, 7, 8, 9, rng.usize(64..100)] {
        // Exact allocations at odd addresses, so that valgrind sees any access outside them.
        let skew = rng.usize(..32);
        let noise: Vec<u8> =
            (0..skew + len * stride).map(|_| rng.u8(..) * u8::from(rng.bool())).collect();
        let noise = &noise[skew..];
        let mut expected = vec![0; noise.len()];
        keep_numbers(stridewise::layout_of::<R, [T]>(), noise, &mut expected);
        let one_by_one = |items: &[T]| items.iter().flat_map(R::to_vec).collect::<Vec<u8>>();

        let mut singles: Vec<T> =
            noise.chunks(stride).map(|bytes| R::read(bytes).unwrap()).collect();
        assert_eq!(one_by_one(&singles), expected, "{name}: one by one");
        assert_eq!(R::to_vec(&singles), expected, "{name}: bulk write");
        assert_eq!(one_by_one(&R::read::<Vec<T>>(noise).unwrap()), expected, "{name}: bulk read");

        let mut dirty = vec![0xFF; skew + expected.len() + 40];
        assert_eq!(R::write(&singles, &mut dirty[skew..]), Ok(expected.len()));
        assert_eq!(
            dirty,
            [&vec![0xFF; skew][..], &expected, &[0xFF; 40]].concat(),
            "{name}: bounds"
        );
        let mut uninit = vec![MaybeUninit::uninit(); expected.len()];
        assert_eq!(R::write_iter(&singles, &mut uninit[..]), Ok(expected.len()));
        // SAFETY: `write_iter` reported all of it as written.
        let written: Vec<u8> = uninit.iter().map(|byte| unsafe { byte.assume_init() }).collect();
        assert_eq!(written, expected, "{name}: iterator");

        R::read_into(&mut singles, &vec![0; noise.len() / 2]).unwrap();
        R::read_into(&mut singles, noise).unwrap();
        assert_eq!(one_by_one(&singles), expected, "{name}: read into");
    }
}

#[test]
fn every_path_gives_the_same_bytes() {
    for_each_struct!(check_paths);
}

/// From 16 MiB on, stores bypass the cache where the destination's alignment allows.
#[test]
fn a_very_large_write_gives_the_same_bytes() {
    let points: Vec<_> =
        (0..(1 << 20) + 3).map(|index| stridewise::Vector([index, 1, 2])).collect();
    let mut memory = vec![0xFF; 16 * points.len() + 32];
    for skew in [0, 4] {
        let start = memory.as_ptr().align_offset(16) + skew;
        assert_eq!(Std430::write(&points, &mut memory[start..]), Ok(16 * points.len()));
        for (point, bytes) in points.iter().zip(memory[start..].chunks(16)) {
            assert!(
                bytes[..4] == u32::to_ne_bytes(point.0[0])
                    && bytes[4..] == [1, 0, 0, 0, 2, 0, 0, 0, 0, 0, 0, 0]
            );
        }
    }
}

/// A plain copy goes in pieces when the target lies just past the source within a page.
#[test]
fn a_plain_copy_is_whole_at_any_distance() {
    let numbers: Vec<u8> = (0..3000).map(|index| (index % 251) as u8).collect();
    for distance in [0, 1, 16, 31, 32] {
        let mut memory = [&numbers[..], &[0xFF; 5000]].concat();
        let (source, target) = memory.split_at_mut(4096 + distance);
        assert_eq!(Std430::write(&source[..3000], &mut *target), Ok(3000));
        assert_eq!((&target[..3000], target[3000]), (&numbers[..], 0xFF));
    }
}
