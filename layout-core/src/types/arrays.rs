//! Fixed and runtime arrays.

use alloc::boxed::Box;
use alloc::vec::Vec;

use crate::bytes::Out;
use crate::bytes::bulk::Elements;
use crate::gpu::{AsMatrix, AsVector, Inherited};
use crate::mirror::NoMirror;
use crate::shape::Shape;
use crate::{FromGpu, Gpu, Rules};

/// `[$element; N]`, for a form that reaches the elements.
macro_rules! fixed_array {
    ([$($generics:tt)*] $element:ty, $form:ty) => {
        // SAFETY: `Shape::array` repeats the element's shape, and the size of its padded mirror.
        #[diagnostic::do_not_recommend]
        unsafe impl<R: Rules, $($generics)*, const N: usize> Gpu<R, $form> for [$element; N]
        where
            $element: Gpu<R, $form>,
        {
            type Mirror = [<$element as Gpu<R, $form>>::Element; N];
            type Element = Self::Mirror;
            const SHAPE: &'static Shape = &Shape::array::<<$element as Gpu<R, $form>>::Element>(
                R::RULE_SET,
                <$element as Gpu<R, $form>>::SHAPE,
                Some(N),
            );

            #[inline(always)]
            fn encode(&self, out: &mut Out<'_>) {
                encode_fixed::<R, $form, $element>(self, <Self as Gpu<R, $form>>::SHAPE, out);
            }
        }

        #[diagnostic::do_not_recommend]
        impl<R: Rules, $($generics)*, const N: usize> FromGpu<R, $form> for [$element; N]
        where
            $element: FromGpu<R, $form>,
        {
            #[inline]
            fn decode(bytes: &[u8]) -> Self {
                core::array::from_fn(|index| {
                    FromGpu::<R, $form>::decode(Elements::<$element, R, $form>::bytes_of(bytes, index))
                })
            }

            #[inline]
            fn decode_into(&mut self, bytes: &[u8]) {
                Elements::<$element, R, $form>::decode_into(self, bytes);
            }

            fn decode_boxed(bytes: &[u8]) -> Box<Self> {
                let mut items = Vec::new();
                Elements::<$element, R, $form>::decode_extend(&mut items, bytes, N);
                items.try_into().unwrap_or_else(|_| unreachable!("`N` elements were read"))
            }
        }
    };
}

fixed_array!([T, Form: Inherited] T, Form);
// `vector` and `matrix` pass through every array but the innermost one or two.
fixed_array!([T, const A: usize] [T; A], AsVector);
fixed_array!([T, const A: usize, const B: usize, const ROW_MAJOR: bool] [[T; A]; B], AsMatrix<ROW_MAJOR>);

#[inline(always)]
fn encode_fixed<R: Rules, Form, T: Gpu<R, Form>>(items: &[T], array: &Shape, out: &mut Out<'_>) {
    match items {
        // Under scalar and cbuffer rules, the array ends where its last element does.
        [padded @ .., last]
            if array.layout.size < (items.len() * Elements::<T, R, Form>::STRIDE) as u64 =>
        {
            Elements::<T, R, Form>::encode(padded, out);
            last.encode(out);
        }
        _ => Elements::<T, R, Form>::encode(items, out),
    }
}

/// `[T]` and its owners.
macro_rules! runtime_array {
    ($($array:ty),+) => {$(
        // SAFETY: the shape of a runtime array claims nothing about memory, and gives the size
        // of one padded element as that of its mirror.
        #[diagnostic::do_not_recommend]
        unsafe impl<R: Rules, Form, T: Gpu<R, Form>> Gpu<R, Form> for $array {
            type Mirror = T::Element;
            type Element = NoMirror;
            const SHAPE: &'static Shape = Elements::<T, R, Form>::SLICE;

            #[inline]
            fn runtime_len(&self) -> usize {
                self.len()
            }

            #[inline]
            fn encode(&self, out: &mut Out<'_>) {
                Elements::<T, R, Form>::encode(self, out);
            }
        }
    )+};
}

runtime_array!([T], Vec<T>);

#[diagnostic::do_not_recommend]
impl<R: Rules, Form, T: FromGpu<R, Form>> FromGpu<R, Form> for Vec<T> {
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

#[diagnostic::do_not_recommend]
impl<R: Rules, Form, T: FromGpu<R, Form>> FromGpu<R, Form> for Box<[T]> {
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
