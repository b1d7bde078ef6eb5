#![no_main]

use fuzz::{BufferStd140, Checked, CheckedStd430, RoundedStd430};
use stridewise::prelude::*;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let [skew, rest @ ..] = bytes else { return };
    let mut owned = rest.to_vec();
    let Some(bytes) = owned.get_mut(usize::from(skew % 16)..) else { return };
    let (copy, range) = (bytes.to_vec(), bytes.len() as u64);

    if let Ok(view) = CheckedStd430::from_bytes(bytes) {
        assert_eq!(Checked::try_from(*view).is_ok(), Std430::read::<Checked>(&copy).is_ok());
    }
    if let Ok(view) = BufferStd140::from_bytes(bytes) {
        assert!(size_of_val(view) <= copy.len() && copy.starts_with(view.as_bytes()));
        assert_eq!(view.plain.len(), BufferStd140::len_for_range(range));
    }
    if let Ok(tail) = RoundedStd430::tail_from_bytes(bytes) {
        assert_eq!(tail.len(), RoundedStd430::len_for_range(range));
    }
    if let Ok(view) = RoundedStd430::from_bytes_mut(bytes) {
        assert!(size_of_val(view) <= copy.len() && copy.starts_with(view.as_bytes()));
        view.tail.fill(7);
    }
});
