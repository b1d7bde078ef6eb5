//! One field or element of a buffer.

use core::marker::PhantomData;
use core::ops::Range;
use core::ptr;

use super::destination::KEY;
use super::{Destination, FixedDestination, read};
use crate::layout::{Kind, Layout, Member};
use crate::packing::Packing;
use crate::place::{Contents, Place};
use crate::{Error, FromGpu, Gpu, layout_of};

/// The place of one field or element in a buffer, for partial updates and reads.
///
/// Get one from `Std430::field` or `Std430::element`, and go deeper with the methods here. A value
/// whose layout is not the place's is an [`Error::WrongType`].
///
/// ```
/// use stridewise::Std430;
///
/// #[derive(Std430)]
/// struct Clock { seconds: f32, frame: u32 }
///
/// let mut buffer = [0; 8];
/// let frame = Std430::field::<Clock>("frame")?;
/// assert_eq!(frame.write(&30_u32, &mut buffer)?, 4..8);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Part<R> {
    place: Place<'static>,
    rules: PhantomData<R>,
}

impl<R: Packing> Part<R> {
    #[inline]
    const fn at(place: Place<'static>) -> Self {
        Self { place, rules: PhantomData }
    }

    #[inline]
    pub(crate) fn whole<T: Gpu<R> + ?Sized>() -> Self {
        Self::at(Place::new(layout_of::<R, T>()))
    }

    /// As `whole`, but a plain array needs no attribute.
    #[cfg(feature = "values")]
    #[inline]
    pub(crate) const fn unverified<T: Gpu<R>>() -> Self {
        Self::at(Place::new(unverified_layout::<R, T>()))
    }

    #[inline]
    pub(crate) const fn layout(self) -> &'static Layout<'static> {
        self.place.layout
    }

    #[inline]
    pub(crate) fn trailing_array(self) -> Self {
        match self.layout().members().last() {
            Some(last) if self.layout().runtime_array().is_some() => {
                Self::at(self.place.member(last))
            }
            _ => self,
        }
    }

    /// The field `name` of this struct. A renamed field goes by its name in the shader.
    #[inline]
    pub fn field(self, name: &str) -> Result<Self, Error> {
        let members = self.layout().members();
        match Member::position(members, name) {
            Some(index) => Ok(Self::at(self.place.member(&members[index]))),
            None => Err(Error::NoSuchField { name: name.into(), within: self.layout() }),
        }
    }

    /// Element `index` of this array.
    #[inline]
    pub fn element(self, index: usize) -> Result<Self, Error> {
        if let (Kind::Array { .. }, Contents::List(list)) =
            (self.layout().kind, self.place.contents())
            && let Some(element) = list.get(index as u64)?
        {
            return Ok(Self::at(element));
        }
        Err(Error::NoSuchElement { index, within: self.layout() })
    }

    /// Its bytes in the buffer, without the padding after it. Empty for a runtime array.
    #[inline]
    pub fn range(self) -> Range<u64> {
        self.place.offset..self.place.offset + self.layout().size
    }

    /// Writes `value` to its place in `buffer`, and returns the bytes that changed.
    #[inline]
    pub fn write<T: Gpu<R> + ?Sized>(
        self,
        value: &T,
        buffer: impl FixedDestination,
    ) -> Result<Range<u64>, Error> {
        self.write_at(self.place.offset, value, buffer)
    }

    /// Writes `value` at the start of `staging`, and returns the bytes of the buffer to upload
    /// it to. Unlike `to_vec`, it adds no padding that would overwrite the next field.
    #[inline]
    pub fn stage<T: Gpu<R> + ?Sized>(
        self,
        value: &T,
        staging: impl Destination,
    ) -> Result<Range<u64>, Error> {
        self.write_at(0, value, staging)
    }

    /// Reads the value from its place in `buffer`.
    #[inline]
    pub fn read<T: FromGpu<R>>(self, buffer: &[u8]) -> Result<T, Error> {
        check_type(self.layout(), unverified_layout::<R, T>())?;
        Error::require(self.range().end, buffer.len())?;
        let bytes = &buffer[self.place.offset as usize..];
        read::check_variants::<R, T>(bytes)?;
        Ok(T::decode(bytes))
    }

    #[inline]
    fn write_at<T: Gpu<R> + ?Sized>(
        self,
        start: u64,
        value: &T,
        mut destination: impl Destination,
    ) -> Result<Range<u64>, Error> {
        let layout = unverified_layout::<R, T>();
        check_type(self.layout(), layout)?;
        let size = match layout.runtime_array() {
            Some(array) => array.range_for_len(value.runtime_len() as u64)?,
            None => layout.size,
        };
        destination.fill(KEY, start, size, |out| value.encode(out))?;
        Ok(self.place.offset..self.place.offset + size)
    }
}

/// A plain array needs no attribute here: the place says what it must be.
#[inline]
pub(super) const fn unverified_layout<R: Packing, T: Gpu<R> + ?Sized>() -> &'static Layout<'static>
{
    const { T::SHAPE.faultless().layout }
}

#[inline]
pub(super) fn check_type(
    expected: &'static Layout<'static>,
    given: &'static Layout<'static>,
) -> Result<(), Error> {
    if ptr::eq(expected, given) || expected == given {
        Ok(())
    } else {
        Err(Error::WrongType { expected, given })
    }
}
