//! References and smart pointers are laid out as what they point to.

use alloc::boxed::Box;

use crate::out::Out;
use crate::packing::Packing;
use crate::shape::{Shape, Targets};
use crate::{FromGpu, Gpu};

macro_rules! pointer {
    ($($pointer:ty),+) => {$(
        // SAFETY: `Gpu` needs a shape that is true of the type's memory and of its mirror.
        // `behind_pointer` drops every claim about memory, and the mirror is the target's own.
        #[diagnostic::do_not_recommend]
        unsafe impl<R: Packing, Form, T: Gpu<R, Form> + ?Sized> Gpu<R, Form> for $pointer {
            type Mirror = T::Mirror;
            type Element = T::Element;
            const SHAPE: &'static Shape = &T::SHAPE.behind_pointer();
            const IS_REFUTED: bool = T::IS_REFUTED;
            const TARGETS: Targets = T::TARGETS;

            #[inline(always)]
            fn runtime_len(&self) -> usize {
                T::runtime_len(self)
            }

            #[inline(always)]
            fn encode(&self, out: &mut Out<'_>) {
                T::encode(self, out);
            }
        }
    )+};
}

pointer!(&T, &mut T, Box<T>, alloc::rc::Rc<T>);
#[cfg(target_has_atomic = "ptr")]
pointer!(alloc::sync::Arc<T>);

// SAFETY: `FromGpu` needs `decode_to` to initialise its target. The default one writes the whole
// value that this `decode` returns.
#[diagnostic::do_not_recommend]
unsafe impl<R: Packing, Form, T: FromGpu<R, Form>> FromGpu<R, Form> for Box<T> {
    #[inline]
    fn decode(bytes: &[u8]) -> Self {
        crate::bytes::boxed::<R, Form, T>(bytes)
    }

    #[inline]
    fn decode_into(&mut self, bytes: &[u8]) {
        T::decode_into(self, bytes);
    }
}
