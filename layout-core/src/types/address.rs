//! A device address that says what it points to.

use core::fmt;
use core::hash::{Hash, Hasher};
use core::marker::PhantomData;

use bytemuck::{Pod, Zeroable};

use super::DeviceAddress;
use crate::bytes::{self, Destination};
use crate::layout::Align;
use crate::out::Out;
use crate::packing::Packing;
use crate::shape::{Shape, Target, Targets};
use crate::{Error, FromGpu, Gpu};

/// The device address of a `T` that is laid out by the rules `R`: a `buffer_reference` in GLSL, or
/// a pointer in Slang.
///
/// A shader check follows it, and compares the target's members, rules, stride and alignment too.
/// `T` may be a slice, and may lead back to the struct that holds the pointer.
///
/// The address is a multiple of `ALIGN`, and of the alignment of `T`. The default is that of GLSL's
/// `buffer_reference_align`. [`DeviceAddress`] is the pointer to anything.
///
/// ```
/// # use stridewise_core::{Pointer, Scalar};
/// let (mut mapped, address) = ([0_u8; 64], 0x4000);
/// let weights = Pointer::<[f32], Scalar, 4>::write(&[0.5, 0.25, 0.25], &mut mapped, address)?;
///
/// assert_eq!(weights.element(2)?.address(), 0x4008);
/// assert!(Pointer::<[f32], Scalar>::new(0x4008).is_err());
/// # Ok::<(), stridewise_core::Error>(())
/// ```
#[repr(transparent)]
pub struct Pointer<T: ?Sized, R, const ALIGN: u64 = 16> {
    address: u64,
    target: PhantomData<fn(R) -> *const T>,
}

impl<T: ?Sized, R, const ALIGN: u64> Pointer<T, R, ALIGN> {
    /// Address 0, which is also the default.
    pub const NULL: Self = Self::at(0);

    const fn at(address: u64) -> Self {
        Self { address, target: PhantomData }
    }

    /// The address, as Vulkan takes it.
    #[inline]
    pub const fn address(self) -> u64 {
        self.address
    }

    /// Whether the address is 0.
    #[inline]
    pub const fn is_null(self) -> bool {
        self.address == 0
    }
}

impl<T: Gpu<R> + ?Sized, R: Packing, const ALIGN: u64> Pointer<T, R, ALIGN> {
    /// What every address is a multiple of: `ALIGN`, or the alignment of `T` if that is larger.
    pub const ALIGNMENT: u64 = T::SHAPE.address_align(Self::CHECKED_ALIGN);

    const CHECKED_ALIGN: u64 = match Align::new(ALIGN) {
        Ok(align) => align.get(),
        Err(error) => message!("the third parameter of a `Pointer`: ", error.message()).raise(),
    };

    /// A pointer to the `T` at `address`. A misaligned one is an [`Error::MisalignedAddress`].
    #[inline]
    pub const fn new(address: u64) -> Result<Self, Error> {
        if address.is_multiple_of(Self::ALIGNMENT) {
            Ok(Self::at(address))
        } else {
            Err(Error::MisalignedAddress { address, align: Self::ALIGNMENT })
        }
    }

    /// Writes `value` at the start of `destination`, which the GPU sees at `address`, and returns
    /// the pointer to it. On an error the destination is untouched.
    #[inline]
    pub fn write(value: &T, destination: impl Destination, address: u64) -> Result<Self, Error> {
        let pointer = Self::new(address)?;
        moved(address, bytes::size_of::<R, T>(value)?.into())?;
        bytes::write::<R, T>(value, destination)?;
        Ok(pointer)
    }
}

impl<T: Gpu<R>, R: Packing, const ALIGN: u64> Pointer<T, R, ALIGN> {
    /// The pointer `count` values further on in an array of them, or back if that is negative.
    ///
    /// It does not build for a type that ends in a runtime array.
    #[inline]
    pub fn offset(self, count: i64) -> Result<Self, Error> {
        self.step(count.into())
    }

    #[inline]
    fn step(self, count: i128) -> Result<Self, Error> {
        let stride = const { T::SHAPE.address_stride(R::RULES) };
        Self::new(moved(self.address, count * i128::from(stride))?)
    }
}

impl<T: Gpu<R>, R: Packing, const ALIGN: u64> Pointer<[T], R, ALIGN> {
    /// The pointer to element `index`. A pointer has no length, so no index is out of bounds.
    #[inline]
    pub fn element(self, index: u64) -> Result<Pointer<T, R, ALIGN>, Error> {
        Pointer::at(self.address).step(index.into())
    }

    /// The pointer to the elements after the first `count`.
    #[inline]
    pub fn skip(self, count: u64) -> Result<Self, Error> {
        Self::new(self.element(count)?.address)
    }
}

#[inline]
fn moved(address: u64, bytes: i128) -> Result<u64, Error> {
    u64::try_from(i128::from(address) + bytes).map_err(|_| Error::AddressOverflow { address })
}

// SAFETY: the shape must describe the type's memory and its mirror. It is a transparent `u64` that
// takes any bits, as `DeviceAddress` is, and has that one's mirror.
#[diagnostic::do_not_recommend]
unsafe impl<Outer: Packing, T: Gpu<R> + ?Sized, R: Packing, const ALIGN: u64> Gpu<Outer>
    for Pointer<T, R, ALIGN>
{
    type Mirror = DeviceAddress;
    type Element = <DeviceAddress as Gpu<Outer>>::Element;
    const SHAPE: &'static Shape = &<DeviceAddress as Gpu<Outer>>::SHAPE.typed_pointer();
    const TARGETS: Targets = Targets::Pointer(&Target {
        rules: R::RULES,
        shape: T::SHAPE,
        align: Self::CHECKED_ALIGN,
        is_refuted: T::IS_REFUTED,
        targets: T::TARGETS,
    });

    #[inline(always)]
    fn encode(&self, out: &mut Out<'_>) {
        Gpu::<Outer>::encode(&DeviceAddress(self.address), out);
    }
}

// SAFETY: `decode_to` must initialise its target, and the default does so from `decode`.
#[diagnostic::do_not_recommend]
unsafe impl<Outer: Packing, T: Gpu<R> + ?Sized, R: Packing, const ALIGN: u64> FromGpu<Outer>
    for Pointer<T, R, ALIGN>
{
    #[inline(always)]
    fn decode(bytes: &[u8]) -> Self {
        Self::at(<DeviceAddress as FromGpu<Outer>>::decode(bytes).0)
    }
}

// SAFETY: all zeros must be a value. It is a transparent `u64`.
unsafe impl<T: ?Sized, R, const ALIGN: u64> Zeroable for Pointer<T, R, ALIGN> {}
// SAFETY: it must have no padding and take any bits. It is a transparent `u64`, and no unsafe code
// relies on the alignment of the address.
unsafe impl<T: ?Sized + 'static, R: 'static, const ALIGN: u64> Pod for Pointer<T, R, ALIGN> {}

// Derives would ask the same traits of `T`.
impl<T: ?Sized, R, const ALIGN: u64> Clone for Pointer<T, R, ALIGN> {
    #[inline]
    fn clone(&self) -> Self {
        *self
    }
}

impl<T: ?Sized, R, const ALIGN: u64> Copy for Pointer<T, R, ALIGN> {}

impl<T: ?Sized, R, const ALIGN: u64> Default for Pointer<T, R, ALIGN> {
    fn default() -> Self {
        Self::NULL
    }
}

impl<T: ?Sized, R, const ALIGN: u64> PartialEq for Pointer<T, R, ALIGN> {
    fn eq(&self, other: &Self) -> bool {
        self.address == other.address
    }
}

impl<T: ?Sized, R, const ALIGN: u64> Eq for Pointer<T, R, ALIGN> {}

impl<T: ?Sized, R, const ALIGN: u64> Hash for Pointer<T, R, ALIGN> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.address.hash(state);
    }
}

impl<T: ?Sized, R, const ALIGN: u64> fmt::Debug for Pointer<T, R, ALIGN> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "Pointer({:#x})", self.address)
    }
}

impl<T: ?Sized, R, const ALIGN: u64> From<Pointer<T, R, ALIGN>> for DeviceAddress {
    fn from(pointer: Pointer<T, R, ALIGN>) -> Self {
        Self(pointer.address)
    }
}
