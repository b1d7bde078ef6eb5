#![no_main]

use fuzz::{Buffer, Checked, Plain};
use stridewise::prelude::*;

/// Whatever is read is written to bytes that read back to themselves.
fn round_trip<R: Rules, T: FromGpu<R>>(bytes: &[u8]) {
    let Ok(mut value) = R::read::<T>(bytes) else { return };
    let written = R::to_vec(&value);
    assert!(written.len() <= bytes.len());
    drop(R::read_into(&mut value, &bytes[..bytes.len() / 2]));
    R::read_into(&mut value, &written).unwrap();
    assert_eq!(R::to_vec(&value), written);
}

fn each_type<R: Rules>(bytes: &[u8])
where
    Buffer: FromGpu<R>,
    Checked: FromGpu<R>,
    Plain: FromGpu<R>,
{
    round_trip::<R, Buffer>(bytes);
    round_trip::<R, Vec<Checked>>(bytes);
    round_trip::<R, Box<[Plain; 9]>>(bytes);
    if let Ok(counted) = R::counted(bytes, |header: &Buffer| header.count) {
        let value = R::read::<Buffer>(counted).unwrap();
        assert_eq!(value.plain.len() as u64, value.count);
    }
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let [skew, rest @ ..] = bytes else { return };
    let bytes = rest.get(usize::from(skew % 8)..).unwrap_or(rest);
    each_type::<Std430>(bytes);
    each_type::<Std140>(bytes);
    each_type::<Scalar>(bytes);
});
