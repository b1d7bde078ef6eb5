//! Walks the fields of a derived struct. The derive only lists their addresses, in a tuple, since
//! each call that it wrote itself would be checked again after every edit.

use core::marker::PhantomData;
use core::mem::ManuallyDrop;

use super::fields::{Flattened, Own, Places, decode_field, encode_field};
use super::index::{Index, Nth};
use super::{FromGpu, Gpu, Natural};
use crate::out::Out;
use crate::packing::Packing;

/// The most members in one tuple. More are listed in tuples of tuples, all equally deep.
pub const WIDTH: usize = 8;

/// The address of one field, or a tuple of such. `Source` is its index among those of its depth.
pub trait Members<R> {
    /// # Safety
    ///
    /// Each address must be that of a value which may be borrowed, and be aligned unless it is
    /// [`Unaligned`].
    unsafe fn encode<P: Places, Source: Index>(&self, out: &mut Out<'_>);
}

/// [`Members`] that can be read back.
pub trait ReadMembers<R> {
    /// # Safety
    ///
    /// For each address, as for [`FromGpu::decode_fields`].
    unsafe fn decode<P: Places, Source: Index, const IS_UPDATE: bool>(&self, bytes: &[u8]);
}

/// The address of a field that has this form. That of a [`Natural`] one is a bare pointer.
pub struct Formed<T: ?Sized, Form>(*const T, PhantomData<Form>);

/// A [`Formed`] field.
#[inline(always)]
pub fn formed<T: ?Sized, Form>(field: *const T) -> Formed<T, Form> {
    Formed(field, PhantomData)
}

/// The address of a `flatten` field.
pub struct Flatten<T: ?Sized>(pub *const T);

/// Stands for encase's `ArrayLength`, with the address of the struct around it.
pub struct Length<T: ?Sized>(pub *const T);

/// A member of a packed struct.
pub struct Unaligned<M>(M);

/// An [`Unaligned`] member. Its field has to be copied before it can be borrowed.
#[inline(always)]
pub fn unaligned<M: Address<Field: Copy>>(member: M) -> Unaligned<M> {
    Unaligned(member)
}

/// A member that is one field.
pub trait Address {
    /// Its type.
    type Field;
    /// Where it is.
    fn get(&self) -> *const Self::Field;
    /// The same member elsewhere.
    fn at(field: *const Self::Field) -> Self;
}

macro_rules! addresses {
    ($([$($form:ident)?] $member:ty, |$this:ident| $address:expr, $at:expr;)+) => {$(
        impl<T, $($form)?> Address for $member {
            type Field = T;
            #[inline(always)]
            fn get(&self) -> *const T {
                let $this = self;
                $address
            }
            #[inline(always)]
            fn at(field: *const T) -> Self {
                $at(field)
            }
        }
    )+};
}

addresses! {
    [] *const T, |this| *this, core::convert::identity;
    [Form] Formed<T, Form>, |this| this.0, formed;
    [] Flatten<T>, |this| this.0, Flatten;
}

macro_rules! fields {
    ($([$($parameter:ident)?] $member:ty, $form:ty, |$this:ident| $address:expr;)+) => {$(
        impl<R: Packing, T: Gpu<R, $form> + ?Sized, $($parameter)?> Members<R> for $member {
            #[inline(always)]
            unsafe fn encode<P: Places, Source: Index>(&self, out: &mut Out<'_>) {
                let $this = self;
                // SAFETY: a reference needs an aligned value, which the caller promises.
                encode_field::<R, $form, T, P, Source>(unsafe { &*$address }, out);
            }
        }

        impl<R: Packing, T: FromGpu<R, $form>, $($parameter)?> ReadMembers<R> for $member {
            #[inline(always)]
            unsafe fn decode<P: Places, Source: Index, const IS_UPDATE: bool>(&self, bytes: &[u8]) {
                let $this = self;
                // SAFETY: the function needs just what this one asks of its caller.
                unsafe { decode_field::<R, $form, T, P, Source, IS_UPDATE>($address as *mut T, bytes) }
            }
        }
    )+};
}

fields! {
    [] *const T, Natural, |this| *this;
    [Form] Formed<T, Form>, Form, |this| this.0;
}

impl<R: Packing, T: Gpu<R> + ?Sized> Members<R> for Flatten<T> {
    #[inline(always)]
    unsafe fn encode<P: Places, Source: Index>(&self, out: &mut Out<'_>) {
        // SAFETY: a reference needs an aligned value, which the caller promises.
        T::encode_fields::<Flattened<Own<T, R>, P, Source>>(unsafe { &*self.0 }, out);
    }
}

impl<R: Packing, T: FromGpu<R>> ReadMembers<R> for Flatten<T> {
    #[inline(always)]
    unsafe fn decode<P: Places, Source: Index, const IS_UPDATE: bool>(&self, bytes: &[u8]) {
        // SAFETY: the function needs just what this one asks of its caller.
        unsafe {
            T::decode_fields::<Flattened<Own<T, R>, P, Source>, IS_UPDATE>(self.0.cast_mut(), bytes)
        }
    }
}

impl<R: Packing, T: Gpu<R> + ?Sized> Members<R> for Length<T>
where
    u32: Gpu<R>,
{
    #[inline(always)]
    unsafe fn encode<P: Places, Source: Index>(&self, out: &mut Out<'_>) {
        // SAFETY: a reference needs an aligned value, which the caller promises.
        let len = unsafe { &*self.0 }.runtime_len() as u32;
        encode_field::<R, Natural, u32, P, Source>(&len, out);
    }
}

/// The derive fills the field in, as it does a skipped one.
impl<R, T: ?Sized> ReadMembers<R> for Length<T> {
    #[inline(always)]
    unsafe fn decode<P: Places, Source: Index, const IS_UPDATE: bool>(&self, _bytes: &[u8]) {}
}

impl<R, M: Members<R> + Address> Members<R> for Unaligned<M> {
    #[inline(always)]
    unsafe fn encode<P: Places, Source: Index>(&self, out: &mut Out<'_>) {
        // SAFETY: the read needs a value at any alignment, which the caller promises, and one that
        // may exist twice, which `unaligned` asks of its type. `encode` gets that aligned copy.
        unsafe {
            let copy = ManuallyDrop::new(self.0.get().read_unaligned());
            M::at(&raw const *copy).encode::<P, Source>(out);
        }
    }
}

impl<R, M: ReadMembers<R>> ReadMembers<R> for Unaligned<M> {
    #[inline(always)]
    unsafe fn decode<P: Places, Source: Index, const IS_UPDATE: bool>(&self, bytes: &[u8]) {
        // SAFETY: the function needs just what this one asks of its caller.
        unsafe { self.0.decode::<P, Source, IS_UPDATE>(bytes) }
    }
}

/// The index of element `N` of the tuple that has the index `Tuple`.
struct Within<Tuple, const N: usize>(PhantomData<Tuple>);

impl<Tuple: Index, const N: usize> Index for Within<Tuple, N> {
    const VALUE: usize = Tuple::VALUE * WIDTH + N;
}

macro_rules! tuples {
    ([$($member:ident $index:tt)*]) => {
        const _: () = assert!([$($index),*].len() == WIDTH);
    };
    ([$($member:ident $index:tt)*] $last:ident $last_index:tt $($rest:tt)*) => {
        tuples!(@one $($member $index)* $last $last_index);
        tuples!([$($member $index)* $last $last_index] $($rest)*);
    };
    (@one $($member:ident $index:tt)+) => {
        impl<R, $($member: Members<R>),+> Members<R> for ($($member,)+) {
            #[inline(always)]
            unsafe fn encode<P: Places, Source: Index>(&self, out: &mut Out<'_>) {
                // SAFETY: the caller's promise holds for each member.
                unsafe { $(self.$index.encode::<P, Within<Source, $index>>(out);)+ }
            }
        }

        impl<R, $($member: ReadMembers<R>),+> ReadMembers<R> for ($($member,)+) {
            #[inline(always)]
            unsafe fn decode<P: Places, Source: Index, const IS_UPDATE: bool>(&self, bytes: &[u8]) {
                // SAFETY: the caller's promise holds for each member.
                unsafe { $(self.$index.decode::<P, Within<Source, $index>, IS_UPDATE>(bytes);)+ }
            }
        }
    };
}

tuples!([] A 0 B 1 C 2 D 3 E 4 F 5 G 6 H 7);

/// All the members of a struct.
pub struct List<R, M>(pub M, PhantomData<R>);

/// The [`List`] of these members.
#[inline(always)]
pub fn list<R, M>(members: M) -> List<R, M> {
    List(members, PhantomData)
}

impl<R, M: Members<R>> List<R, M> {
    /// # Safety
    ///
    /// As for [`Members::encode`].
    #[inline(always)]
    pub unsafe fn __encode<P: Places>(&self, out: &mut Out<'_>) {
        // SAFETY: the function needs just what this one asks of its caller.
        unsafe { self.0.encode::<P, Nth<0>>(out) }
    }
}

impl<R, M: ReadMembers<R>> List<R, M> {
    /// # Safety
    ///
    /// As for [`ReadMembers::decode`].
    #[inline(always)]
    pub unsafe fn __decode<P: Places, const IS_UPDATE: bool>(&self, bytes: &[u8]) {
        // SAFETY: the function needs just what this one asks of its caller.
        unsafe { self.0.decode::<P, Nth<0>, IS_UPDATE>(bytes) }
    }
}

/// Takes the call where a field has no layout. rustc has reported that at the field, and would do
/// so again for the list.
pub trait Unlisted {
    /// # Safety
    ///
    /// It needs nothing, and is unsafe as the method is that it stands in for.
    unsafe fn __encode<P: Places>(&self, _out: &mut Out<'_>) {
        const { panic!("a field of this struct has no GPU layout") }
    }
}

impl<R, M> Unlisted for List<R, M> {}
