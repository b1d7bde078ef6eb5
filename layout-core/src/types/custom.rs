//! Vector and matrix types of any library, by conversion to plain arrays.

/// Lets a type of your own be a vector field.
///
/// It converts through `From` in both directions, or through two functions that you name:
///
/// ```
/// # use stridewise_core::{Std430, impl_vector};
/// struct Rgb { red: f32, green: f32, blue: f32 }
///
/// impl_vector!(
///     Rgb as [f32; 3],
///     |color| [color.red, color.green, color.blue],
///     |[red, green, blue]| Rgb { red, green, blue }
/// );
/// assert_eq!(Std430::layout::<Rgb>().align.get(), 16);
/// ```
///
/// End the arguments with `exact` if the type's memory is those numbers in that order, as that of a
/// `#[repr(C)]` struct of them is. It can then be a field of a struct that is `Pod` or `exact`.
///
/// For a type of another crate, see [`adapter!`](crate::adapter).
#[macro_export]
macro_rules! impl_vector {
    ($($declaration:tt)+) => {
        $crate::__declare!(vector $($declaration)+);
    };
}

/// Lets a type of your own be a matrix field, as [`impl_vector!`](crate::impl_vector) does for
/// vectors. The array holds the columns: `[[f32; ROWS]; COLUMNS]`.
///
/// ```
/// use stridewise::{Std430, impl_matrix};
///
/// struct Basis { x: [f32; 2], y: [f32; 2] }
///
/// impl_matrix!(Basis as [[f32; 2]; 2], |basis| [basis.x, basis.y], |[x, y]| Basis { x, y });
/// assert_eq!(Std430::layout::<Basis>().size, 16);
/// ```
#[macro_export]
macro_rules! impl_matrix {
    ($($declaration:tt)+) => {
        $crate::__declare!(matrix $($declaration)+);
    };
}

/// What `impl_vector!` and `impl_matrix!` take, brought into one form.
#[doc(hidden)]
#[macro_export]
macro_rules! __declare {
    (@vector $memory:ident $how:tt [] $type:ty, $array:ty, $to:expr, $from:expr) => {
        $crate::__convert!(false, $memory $how, $type, $array, $crate::__private::AsVector, $to, $from);
        $crate::__column!([] $type, $array, $to, $from);
    };
    (@vector $memory:ident $how:tt [$adapter:ident] $type:ty, $array:ty, $to:expr, $from:expr) => {
        $crate::__convert!(in $adapter false, $memory $how, $type, $array, $crate::__private::AsVector, $to, $from);
    };
    (@matrix $memory:ident $how:tt [$($adapter:ident)?] $type:ty, $array:ty, $to:expr, $from:expr) => {
        $crate::__convert!($(in $adapter)? false, $memory $how, $type, $array, $crate::__private::AsMatrix<false>, $to, $from);
        $crate::__convert!($(in $adapter)? true, $memory $how, $type, $array, $crate::__private::AsMatrix<true>, $to, $from);
    };
    ($kind:ident $(in $adapter:ident:)? $type:ty as [$($array:tt)+], exact $(,)?) => {
        $crate::__declare!(
            $kind $(in $adapter:)? $type as [$($array)+],
            |value| ::core::convert::Into::into(*value), ::core::convert::Into::into, exact
        );
    };
    ($kind:ident $(in $adapter:ident:)? $type:ty as [$($array:tt)+] $(,)?) => {
        $crate::__declare!(
            $kind $(in $adapter:)? $type as [$($array)+],
            |value| ::core::convert::Into::into(*value), ::core::convert::Into::into
        );
    };
    ($kind:ident $(in $adapter:ident:)? $type:ty as [$($array:tt)+], $to:expr, $from:expr, exact $(,)?) => {
        $crate::__declare!(
            @$kind declared(::core::mem::size_of::<$type>()) [$($adapter)?] $type, [$($array)+], $to, $from
        );
    };
    ($kind:ident $(in $adapter:ident:)? $type:ty as [$($array:tt)+], $to:expr, $from:expr $(,)?) => {
        $crate::__declare!(@$kind indirect() [$($adapter)?] $type, [$($array)+], $to, $from);
    };
}

#[doc(hidden)]
#[macro_export]
macro_rules! __column {
    ([$($generics:tt)*] $type:ty, $array:ty, $to:expr, $from:expr) => {
        impl<$($generics)*> $crate::__private::Column for $type {
            type Lanes = $array;

            #[inline(always)]
            fn to_lanes(&self) -> $array {
                let to: fn(&Self) -> $array = $to;
                to(self)
            }

            #[inline(always)]
            fn from_lanes(lanes: $array) -> Self {
                let from: fn($array) -> Self = $from;
                from(lanes)
            }
        }
    };
}

/// Declares a name under which types of another crate can be vectors and matrices, which Rust's
/// orphan rule would otherwise forbid. Fields then say `#[layout(with = "Name")]`.
///
/// ```
/// # use stridewise_core::{adapter, impl_vector};
/// adapter!(pub Tuples);
/// impl_vector!(in Tuples: (f32, f32) as [f32; 2]);
/// ```
#[macro_export]
macro_rules! adapter {
    ($visibility:vis $name:ident) => {
        /// Lets `#[layout(with = "…")]` fields hold vectors and matrices of another crate.
        $visibility struct $name<const ROW_MAJOR: bool = false>;

        impl<const ROW_MAJOR: bool> $crate::__private::Inherited for $name<ROW_MAJOR> {}
    };
}

#[doc(hidden)]
#[macro_export]
macro_rules! __convert {
    // The orphan rule forbids an impl for all rule sets at once.
    (in $adapter:ident $row_major:literal, $memory:ident $how:tt, $($rest:tt)+) => {
        $crate::__convert!(unsafe [] $crate::Std140, $adapter<$row_major>, $memory $how, [], $($rest)+);
        $crate::__convert!(unsafe [] $crate::Std430, $adapter<$row_major>, $memory $how, [], $($rest)+);
        $crate::__convert!(unsafe [] $crate::Scalar, $adapter<$row_major>, $memory $how, [], $($rest)+);
        $crate::__convert!(unsafe [] $crate::Cbuffer, $adapter<$row_major>, $memory $how, [], $($rest)+);
        $crate::__convert!(unsafe [] $crate::Metal, $adapter<$row_major>, $memory $how, [], $($rest)+);
    };
    ($row_major:literal, $memory:ident $how:tt, $($rest:tt)+) => {
        $crate::__convert!(
            unsafe [__R: $crate::__private::Packing] __R, $crate::__private::Natural<$row_major>, $memory $how, [], $($rest)+
        );
    };
    // Whoever chooses `$memory` also writes the `unsafe`.
    (
        $unsafe:ident [$($generics:tt)*] $rules:ty, $form:ty, $memory:ident($($how:tt)*), [$($bounds:tt)*],
        $type:ty, $array:ty, $array_form:ty, $to:expr, $from:expr
    ) => {
        // SAFETY: `Gpu` needs a shape that is true of the type's memory and of its mirror. The
        // mirror is the array's. `indirect` and `declared` let nothing touch the type's memory. The
        // other choices are private to this crate, where each use gives its reason.
        #[diagnostic::do_not_recommend]
        $unsafe impl<$($generics)*> $crate::Gpu<$rules, $form> for $type
        where
            $($bounds)*
        {
            type Mirror = <$array as $crate::Gpu<$rules, $array_form>>::Mirror;
            type Element = <$array as $crate::Gpu<$rules, $array_form>>::Element;
            const SHAPE: &'static $crate::__private::Shape =
                &<$array as $crate::Gpu<$rules, $array_form>>::SHAPE.$memory($($how)*);

            #[inline(always)]
            fn encode(&self, out: &mut $crate::__private::Out<'_>) {
                let to: fn(&Self) -> $array = $to;
                $crate::Gpu::<$rules, $array_form>::encode(&to(self), out);
            }
        }

        // SAFETY: `FromGpu` needs `decode_to` to initialise its target. The default one writes the
        // whole value that this `decode` returns.
        #[diagnostic::do_not_recommend]
        $unsafe impl<$($generics)*> $crate::FromGpu<$rules, $form> for $type
        where
            $($bounds)*
        {
            #[inline(always)]
            fn decode(bytes: &[::core::primitive::u8]) -> Self {
                let from: fn($array) -> Self = $from;
                from($crate::FromGpu::<$rules, $array_form>::decode(bytes))
            }
        }
    };
}

/// A library's generic vector type. Its `$memory` is `indirect()` or `in_columns(…)`.
macro_rules! library_vector {
    ([$($generics:tt)*] $type:ty as $array:ty, $memory:ident $how:tt, $to:expr, $from:expr) => {
        $crate::__convert!(
            unsafe [R: $crate::__private::Packing, $($generics)*] R, $crate::gpu::Natural, $memory $how,
            [$array: $crate::FromGpu<R, $crate::gpu::AsVector>],
            $type, $array, $crate::gpu::AsVector, $to, $from
        );
        $crate::__column!([$($generics)*] $type, $array, $to, $from);
    };
}

/// As `library_vector!`, in both matrix orders.
macro_rules! library_matrix {
    ([$($generics:tt)*] $($rest:tt)+) => {
        library_matrix!(Natural [$($generics)*] $($rest)+);
    };
    ($form:ident [$($generics:tt)*] $type:ty as $array:ty, $memory:ident $how:tt, $to:expr, $from:expr) => {
        $crate::__convert!(
            unsafe [R: $crate::__private::Packing, const ROW_MAJOR: bool, $($generics)*] R, $crate::gpu::$form<ROW_MAJOR>, $memory $how,
            [$array: $crate::FromGpu<R, $crate::gpu::AsMatrix<ROW_MAJOR>>],
            $type, $array, $crate::gpu::AsMatrix<ROW_MAJOR>, $to, $from
        );
    };
}
