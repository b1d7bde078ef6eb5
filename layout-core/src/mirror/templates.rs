//! The code of a mirror. rustc expands these several times faster than a derive, which it runs
//! unoptimised, can produce the same tokens.

/// The struct. Users must be able to name it, so the short names are not in scope. As a type,
/// `$helper` gives a field's mirror. As a constant, it gives the padding.
#[doc(hidden)]
#[macro_export]
macro_rules! __mirror_struct {
    (
        $(#[$allow:meta])? $doc:literal $visibility:vis $name:ident $helper:ident ($source:ty) $rules:ident
        $($($pad:ident $index:literal)? {$($field_visibility:vis $field:ident $($field_doc:literal)? : $type:ty)?})+
    ) => {
        $(#[$allow])?
        const $helper: $crate::__private::MirrorPlan =
            <$source as $crate::Gpu<$crate::$rules>>::SHAPE.mirror_plan();
        type $helper<__T, __Form = $crate::__private::Natural> =
            <$crate::__private::Fit<{ $helper.has_fields }> as $crate::__private::MirrorOf<
                __T,
                $crate::$rules,
                __Form,
            >>::Type;
        #[doc = $doc]
        #[repr(C)]
        $(#[$allow])?
        $visibility struct $name {$(
            $($pad: [::core::primitive::u8; $helper.pad($index)],)?
            $(
                $(#[doc = $field_doc])?
                $field_visibility $field: $type,
            )?
        )+}
    };
}

/// The impls of a sized mirror. `unsafe` is the promise that `Pod` needs: every field is `Pod`, and
/// `verify` fails the build unless they cover every byte.
#[doc(hidden)]
#[macro_export]
macro_rules! __sized_mirror {
    (
        $unsafe:tt $name:ident ($concrete:ty) ($source:ty) [$($parameters:tt)*] [$($bounds:tt)*]
    ) => {
        impl __Copy for $name {}
        #[automatically_derived]
        impl __Clone for $name {
            #[inline]
            fn clone(&self) -> Self {
                *self
            }
        }
        $unsafe impl __Zeroable for $name {}
        $unsafe impl __Pod for $name {}
        impl __Mirror for $name {}
        #[automatically_derived]
        impl $($parameters)* __From<&$source> for $name where $($bounds)* {
            #[inline]
            fn from(__value: &$source) -> Self {
                __to_mirror::<__R, _>(__value)
            }
        }
        #[automatically_derived]
        impl $($parameters)* __From<$source> for $name where $($bounds)* {
            #[inline]
            fn from(__value: $source) -> Self {
                __to_mirror::<__R, _>(&__value)
            }
        }
        #[automatically_derived]
        impl $($parameters)* __TryFrom<$name> for $source
        where
            $($bounds)*
            for<'__a> Self: __FromGpu<__R>,
        {
            type Error = __Error;
            #[inline]
            fn try_from(__mirror: $name) -> __Result<Self, __Error> {
                __from_mirror::<__R, Self>(&__mirror)
            }
        }
        impl __fmt::Debug for $name {
            fn fmt(&self, __formatter: &mut __fmt::Formatter<'_>) -> __fmt::Result {
                __debug_mirror::<__R, $concrete>(__Mirror::as_bytes(self), __formatter)
            }
        }
    };
}

/// The impls of a mirror that ends in the slice `$tail`. `unsafe` is the promise that
/// `UnsizedMirror` needs: the struct is `repr(C)` and has only `Pod` fields, and `verify` fails the
/// build if an offset differs from the shape's.
#[doc(hidden)]
#[macro_export]
macro_rules! __unsized_mirror {
    ($unsafe:tt $name:ident ($source:ty) $visibility:vis $tail:ident ($element:ty)) => {
        #[automatically_derived]
        $unsafe impl $crate::__private::UnsizedMirror for $name {
            const SHAPE: &'static __Shape = <$source as __Gpu<__R>>::SHAPE;
            #[inline]
            fn cast(__slice: *mut [::core::primitive::u8]) -> *mut Self {
                __slice as *mut Self
            }
            #[inline]
            fn tail_len(&self) -> ::core::primitive::usize {
                <[_]>::len(&self.$tail)
            }
        }
        impl $name {
            /// The shader's `.length()` when `range` bytes are bound. Panics on `VK_WHOLE_SIZE`.
            #[track_caller]
            pub const fn len_for_range(__range: ::core::primitive::u64) -> ::core::primitive::usize {
                __R::len_for_range::<$source>(__range)
            }
            /// The bytes to bind for the shader to see `len` elements. Panics on overflow.
            #[track_caller]
            pub const fn range_for_len(__len: ::core::primitive::usize) -> ::core::primitive::u64 {
                __R::range_for_len::<$source>(__len)
            }
            /// Views the bytes without a copy, with as many elements as a shader would see.
            #[inline]
            pub fn from_bytes(__bytes: &[::core::primitive::u8]) -> __Result<&Self, __Error> {
                $crate::__private::view(__bytes)
            }
            /// As `from_bytes`, to change the bytes in place.
            #[inline]
            pub fn from_bytes_mut(
                __bytes: &mut [::core::primitive::u8],
            ) -> __Result<&mut Self, __Error> {
                $crate::__private::view_mut(__bytes)
            }
            /// Views the runtime array alone, given the whole buffer.
            #[inline]
            $visibility fn tail_from_bytes(
                __bytes: &[::core::primitive::u8],
            ) -> __Result<&[$element], __Error> {
                $crate::__private::tail_view::<Self, _>(__bytes)
            }
            /// As `tail_from_bytes`, to change the elements in place.
            #[inline]
            $visibility fn tail_from_bytes_mut(
                __bytes: &mut [::core::primitive::u8],
            ) -> __Result<&mut [$element], __Error> {
                $crate::__private::tail_view_mut::<Self, _>(__bytes)
            }
            /// An owned mirror of zeros, with `len` elements.
            pub fn new_boxed(
                __len: ::core::primitive::usize,
            ) -> __Result<$crate::__private::Box<Self>, __Error> {
                $crate::__private::new_boxed(__len)
            }
            /// The bytes to upload, which are also the range to bind.
            #[inline]
            pub fn as_bytes(&self) -> &[::core::primitive::u8] {
                $crate::__private::mirror_bytes(self)
            }
        }
        impl __fmt::Debug for $name {
            fn fmt(&self, __formatter: &mut __fmt::Formatter<'_>) -> __fmt::Result {
                __debug_mirror::<__R, $source>(Self::as_bytes(self), __formatter)
            }
        }
    };
}
