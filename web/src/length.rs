//! From a bound range to the length of a runtime array, and back.

use serde::Serialize;
use stridewise_core::layout::{LayoutError, RuntimeArray, WHOLE_SIZE};
use stridewise_tools::report::{leftover, parse_bytes};

use crate::request::Options;

/// The numbers are text, because JavaScript's have only 53 bits.
#[derive(Default, Serialize)]
pub struct Answer {
    range: String,
    length: String,
    note: Option<String>,
}

/// Of the length and the range, the one that was typed last is not empty.
pub fn answer(array: RuntimeArray, options: &Options) -> Answer {
    solve(array, options.range.trim(), options.length.trim())
        .unwrap_or_else(|note| Answer { note: Some(note), ..Answer::default() })
}

fn solve(array: RuntimeArray, range: &str, length: &str) -> Result<Answer, String> {
    let refusal = |error: LayoutError| error.to_string();
    let range = match (range, length) {
        ("", "") => return Ok(Answer::default()),
        (_, "") => parse_bytes(range)?,
        _ => {
            let length = length.parse().or(Err("expected a count of elements, such as 100"))?;
            array.range_for_len(length).map_err(refusal)?
        }
    };
    if range == WHOLE_SIZE {
        return Err("that range is VK_WHOLE_SIZE; give the bytes up to the buffer's end".to_owned());
    }
    let length = array.len_for_range(range).map_err(refusal)?;
    Ok(Answer {
        range: range.to_string(),
        length: length.to_string(),
        note: leftover(array, range),
    })
}
