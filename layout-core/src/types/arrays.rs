//! Fixed and runtime arrays.

use alloc::boxed::Box;
use alloc::vec::Vec;

use crate::bytes::bulk::Elements;
use crate::gpu::{AsMatrix, AsVector, Flat, Inherited, PaddedColumns};
use crate::mirror::NoMirror;
use crate::out::Out;
use crate::packing::Packing;
use crate::shape::{Shape, Targets, array_layout, array_memory};
use crate::{FromGpu, Gpu};

/// `[$element; N]`, for a form that reaches the elements.
macro_rules! fixed_array {
    ([$($generics:tt)*] $element:ty, $form:ty) => {
        // SAFETY: `Gpu` needs a shape that is true of the type's memory and of its mirror. An array
        // repeats its element in both, and `Shape::array` repeats the element's shape and padded
        // mirror.
        #[diagnostic::do_not_recommend]
        unsafe impl<R: Packing, $($generics)*, const N: usize> Gpu<R, $form> for [$element; N]
        where
            $element: Gpu<R, $form>,
        {
            type Mirror = [<$element as Gpu<R, $form>>::Element; N];
            type Element = Self::Mirror;
            const SHAPE: &'static Shape = &Shape::array::<<$element as Gpu<R, $form>>::Element>(
                <$element as Gpu<R, $form>>::SHAPE,
                Some(N),
                &array_layout(R::RULES, <$element as Gpu<R, $form>>::SHAPE, Some(N)),
                &array_memory(<$element as Gpu<R, $form>>::SHAPE, N),
            );
            const IS_REFUTED: bool = <$element as Gpu<R, $form>>::IS_REFUTED;
            const TARGETS: Targets = <$element as Gpu<R, $form>>::TARGETS;

            #[inline(always)]
            fn encode(&self, out: &mut Out<'_>) {
                let size = const { <Self as Gpu<R, $form>>::SHAPE.layout.size };
                encode_fixed::<R, $form, $element>(self, size, out);
            }
        }

        // SAFETY: `FromGpu` needs `decode_to` to initialise its target, and it decodes all `N`
        // elements.
        #[diagnostic::do_not_recommend]
        unsafe impl<R: Packing, $($generics)*, const N: usize> FromGpu<R, $form> for [$element; N]
        where
            $element: FromGpu<R, $form>,
        {
            #[inline]
            unsafe fn decode_to(target: *mut Self, bytes: &[u8]) {
                // SAFETY: the call needs room for `N` elements, and the caller gives room for the
                // array.
                unsafe { Elements::<$element, R, $form>::decode_to(target.cast(), bytes, N) }
            }

            #[inline]
            fn decode_into(&mut self, bytes: &[u8]) {
                Elements::<$element, R, $form>::decode_into(self, bytes);
            }
        }
    };
}

fixed_array!([T, Form: Inherited] T, Form);
// `vector` and `matrix` pass through every array but the innermost one or two.
fixed_array!([T, const A: usize] [T; A], AsVector);
fixed_array!([T, const A: usize, const B: usize, const ROW_MAJOR: bool] [[T; A]; B], AsMatrix<ROW_MAJOR>);
fixed_array!([T, const A: usize, const B: usize, const ROW_MAJOR: bool] [[T; A]; B], PaddedColumns<ROW_MAJOR>);
fixed_array!([T, const A: usize, const ROW_MAJOR: bool] [T; A], Flat<ROW_MAJOR>);

#[inline(always)]
fn encode_fixed<R: Packing, Form, T: Gpu<R, Form>>(items: &[T], size: u64, out: &mut Out<'_>) {
    match items {
        // Under scalar and cbuffer rules, the array ends where its last element does.
        [padded @ .., last] if size < (items.len() * Elements::<T, R, Form>::STRIDE) as u64 => {
            Elements::<T, R, Form>::encode(padded, out);
            last.encode(out);
        }
        _ => Elements::<T, R, Form>::encode(items, out),
    }
}

/// `[T]` and its owners.
macro_rules! runtime_array {
    ($($array:ty),+) => {$(
        // SAFETY: `Gpu` needs a shape that is true of the type's memory and of its mirror. A
        // runtime array's shape claims nothing about memory, and gives the size of one padded
        // element, which is its `Mirror`.
        #[diagnostic::do_not_recommend]
        unsafe impl<R: Packing, Form, T: Gpu<R, Form>> Gpu<R, Form> for $array {
            type Mirror = T::Element;
            type Element = NoMirror;
            const SHAPE: &'static Shape = Elements::<T, R, Form>::SLICE;
            const IS_REFUTED: bool = T::IS_REFUTED;
            const TARGETS: Targets = T::TARGETS;

            #[inline]
            fn runtime_len(&self) -> usize {
                self.len()
            }

            // The call is nothing beside the loop, and a caller that held many such loops would
            // take the optimiser more than its share of time.
            #[inline(never)]
            fn encode(&self, out: &mut Out<'_>) {
                Elements::<T, R, Form>::encode(self, out);
            }
        }
    )+};
}

runtime_array!([T], Vec<T>);

// SAFETY: `FromGpu` needs `decode_to` to initialise its target. The default one writes the whole
// value that this `decode` returns.
#[diagnostic::do_not_recommend]
unsafe impl<R: Packing, Form, T: FromGpu<R, Form>> FromGpu<R, Form> for Vec<T> {
    #[inline]
    fn decode(bytes: &[u8]) -> Self {
        let mut items = Self::new();
        Elements::<T, R, Form>::decode_extend(
            &mut items,
            bytes,
            bytes.len() / Elements::<T, R, Form>::STRIDE,
        );
        items
    }

    #[inline]
    fn decode_into(&mut self, bytes: &[u8]) {
        let stride = Elements::<T, R, Form>::STRIDE;
        let len = bytes.len() / stride;
        self.truncate(len);
        let kept = self.len();
        Elements::<T, R, Form>::decode_into(self, bytes);
        Elements::<T, R, Form>::decode_extend(self, &bytes[kept * stride..], len - kept);
    }
}

// SAFETY: `FromGpu` needs `decode_to` to initialise its target. The default one writes the whole
// value that this `decode` returns.
#[diagnostic::do_not_recommend]
unsafe impl<R: Packing, Form, T: FromGpu<R, Form>> FromGpu<R, Form> for Box<[T]> {
    #[inline]
    fn decode(bytes: &[u8]) -> Self {
        <Vec<T> as FromGpu<R, Form>>::decode(bytes).into_boxed_slice()
    }

    #[inline]
    fn decode_into(&mut self, bytes: &[u8]) {
        let mut items = core::mem::take(self).into_vec();
        FromGpu::<R, Form>::decode_into(&mut items, bytes);
        *self = items.into_boxed_slice();
    }
}
