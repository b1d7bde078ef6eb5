//! The bytes of a bound range, as people write them and are told of them.

use stridewise_core::layout::RuntimeArray;

use super::words::counted;

/// Parses `4096`, `0x1000`, `4_096` or `4KiB`.
pub fn parse_bytes(text: &str) -> Result<u64, &'static str> {
    let units = [("KiB", 1 << 10), ("MiB", 1 << 20), ("GiB", 1 << 30)];
    let with_unit = units.iter().find_map(|&(unit, size)| Some((text.strip_suffix(unit)?, size)));
    let (digits, unit) = with_unit.unwrap_or((text, 1));
    let digits = digits.trim().replace('_', "");
    let number = match digits.strip_prefix("0x") {
        Some(hexadecimal) => u64::from_str_radix(hexadecimal, 16),
        None => digits.parse(),
    };
    let bytes = number.ok().and_then(|number| number.checked_mul(unit));
    bytes.ok_or("expected bytes that fit in 64 bits, such as 4096, 0x1000 or 4KiB")
}

/// A note on a range that does not end with a whole element.
pub fn leftover(array: RuntimeArray, range: u64) -> Option<String> {
    let (offset, stride) = (array.offset(), array.stride());
    match range.checked_sub(offset).map(|rest| rest % stride) {
        None => Some(format!("the range ends before the array, which starts at offset {offset}")),
        Some(0) => None,
        Some(unused) => Some(format!(
            "the range leaves {} unused; {} more would hold another element",
            counted(unused, "byte"),
            stride - unused
        )),
    }
}
