//! Checks bytes before they are decoded, so that decoding cannot fail half-way.

use alloc::boxed::Box;
use alloc::format;
use alloc::string::String;

use crate::gpu::{Natural, runtime_array_of};
use crate::layout::{Component, Kind};
use crate::packing::Packing;
use crate::shape::{Parts, Shape};
use crate::{Error, FromGpu, Gpu, layout_of};

/// The bytes of the largest header that `counted` decodes without an allocation.
const MOST_ON_STACK: usize = 4096;

/// `bytes`, if they hold a valid `T`. The padding after its last field need not be there.
#[inline]
pub(crate) fn checked<R: Packing, T: Gpu<R> + ?Sized>(bytes: &[u8]) -> Result<&[u8], Error> {
    Error::require(const { layout_of::<R, T>().unpadded_size() }, bytes.len())?;
    check_variants::<R, T>(bytes)?;
    Ok(bytes)
}

#[inline(always)]
pub(super) fn check_variants<R: Packing, T: Gpu<R> + ?Sized>(bytes: &[u8]) -> Result<(), Error> {
    // A type without an enum leaves its shape out of the program.
    if let Some(shape) = const { if T::SHAPE.has_enum { Some(T::SHAPE) } else { None } }
        && let Some((path, name, value)) = unknown_variant(shape, bytes)
    {
        let root = if let Kind::Struct { name, .. } = shape.layout.kind { name } else { "value" };
        return Err(Error::UnknownVariant { path: format!("{root}{path}"), name, value });
    }
    Ok(())
}

#[inline]
pub(crate) fn counted<R: Packing, T: FromGpu<R>>(
    bytes: &[u8],
    counter: impl FnOnce(&T) -> u64,
) -> Result<&[u8], Error> {
    let array = runtime_array_of::<R, T>();
    let header = bytes.get(..array.offset() as usize).unwrap_or(bytes);
    let header = checked::<R, T>(header)?;
    let counter = if const { size_of::<T>() > MOST_ON_STACK } {
        counter(&boxed::<R, Natural, T>(header))
    } else {
        counter(&T::decode(header))
    };
    let capacity = array.len_for_range(bytes.len() as u64)?;
    if counter > capacity {
        return Err(Error::CounterOverflow { counter, capacity: capacity as usize });
    }
    Ok(&bytes[..array.range_for_len(counter)? as usize])
}

/// `decode`, straight to the heap.
#[inline]
#[allow(unsafe_code)]
pub(crate) fn boxed<R: Packing, Form, T: FromGpu<R, Form>>(bytes: &[u8]) -> Box<T> {
    let mut value = Box::new_uninit();
    // SAFETY: `decode_to` needs room for a `T`, which the box is. `assume_init` needs it
    // initialised, which the contract of `FromGpu` says `decode_to` does.
    unsafe {
        T::decode_to(value.as_mut_ptr(), bytes);
        value.assume_init()
    }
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
            // Most enums count up from zero, and most others ascend, which spares the scan.
            let is_known = values.get(value as usize) == Some(&value)
                || values.binary_search(&value).is_ok()
                || values.contains(&value);
            (!is_known).then(|| (String::new(), name, value))
        }
        (Parts::Elements(element), Kind::Array { len, stride, .. }) => {
            let stride = stride as usize;
            (0..len.map_or(bytes.len() / stride, |len| len as usize)).find_map(|index| {
                let (path, name, value) = unknown_variant(element, &bytes[index * stride..])?;
                Some((format!("[{index}]{path}"), name, value))
            })
        }
        (Parts::Fields(fields), _) => {
            fields.list.iter().filter(|field| field.shape.has_enum).find_map(|field| {
                let bytes = &bytes[field.offset as usize..];
                let (path, name, value) = unknown_variant(field.shape, bytes)?;
                Some((format!(".{}{path}", field.name), name, value))
            })
        }
        _ => None,
    }
}
