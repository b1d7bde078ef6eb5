//! Checks bytes before they are decoded, so that decoding cannot fail half-way.

use alloc::format;
use alloc::string::String;

use crate::layout::{Component, Kind};
use crate::rules::runtime_array_of;
use crate::shape::{Parts, Shape};
use crate::{Error, FromGpu, Gpu, Rules, layout_of};

/// `bytes`, if they hold a valid `T`. The padding after its last field need not be there.
#[inline]
pub(crate) fn checked<R: Rules, T: Gpu<R> + ?Sized>(bytes: &[u8]) -> Result<&[u8], Error> {
    Error::require(const { layout_of::<R, T>().unpadded_size() }, bytes.len())?;
    check_variants(T::SHAPE, bytes)?;
    Ok(bytes)
}

#[inline(always)]
pub(super) fn check_variants(shape: &Shape, bytes: &[u8]) -> Result<(), Error> {
    match shape.has_enum.then(|| unknown_variant(shape, bytes)) {
        Some(Some((path, name, value))) => {
            let root =
                if let Kind::Struct { name, .. } = shape.layout.kind { name } else { "value" };
            Err(Error::UnknownVariant { path: format!("{root}{path}"), name, value })
        }
        _ => Ok(()),
    }
}

#[inline]
pub(crate) fn counted<R: Rules, T: FromGpu<R>>(
    bytes: &[u8],
    counter: impl FnOnce(&T) -> u64,
) -> Result<&[u8], Error> {
    let array = runtime_array_of::<R, T>();
    let header = bytes.get(..array.offset() as usize).unwrap_or(bytes);
    let counter = counter(&T::decode(checked::<R, T>(header)?));
    let capacity = array.len_for_range(bytes.len() as u64)?;
    if counter > capacity {
        return Err(Error::CounterOverflow { counter, capacity: capacity as usize });
    }
    Ok(&bytes[..array.range_for_len(counter)? as usize])
}

/// The path, the enum's name and the value of the first word that is no variant.
fn unknown_variant(shape: &Shape, bytes: &[u8]) -> Option<(String, &'static str, i64)> {
    match (shape.parts, shape.layout.kind) {
        (Parts::Enum { name, values }, kind) => {
            let word = *bytes.first_chunk()?;
            let value = match kind {
                Kind::Scalar(Component::I32) => i32::from_ne_bytes(word).into(),
                _ => u32::from_ne_bytes(word).into(),
            };
            // Most enums count up from zero, which spares the search.
            let is_known = values.get(value as usize) == Some(&value) || values.contains(&value);
            (!is_known).then(|| (String::new(), name, value))
        }
        (Parts::Elements(element), Kind::Array { len, stride, .. }) => {
            let stride = stride as usize;
            (0..len.map_or(bytes.len() / stride, |len| len as usize)).find_map(|index| {
                let (path, name, value) = unknown_variant(element, &bytes[index * stride..])?;
                Some((format!("[{index}]{path}"), name, value))
            })
        }
        (Parts::Fields(fields), _) => fields
            .iter()
            .enumerate()
            .filter(|(_, field)| field.shape.has_enum)
            .find_map(|(index, field)| {
                let (path, name, value) = unknown_variant(field.shape, shape.field(bytes, index))?;
                Some((format!(".{}{path}", field.name), name, value))
            }),
        _ => None,
    }
}
