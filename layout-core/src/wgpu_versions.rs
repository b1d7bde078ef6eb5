//! The versions of wgpu that we convert to. Each conversion is written once, in any of our crates:
//!
//! ```text
//! for_each_wgpu!({
//!     impl ToWgpu<wgpu::VertexFormat> for Format {
//!         fn to_wgpu(&self) -> wgpu::VertexFormat {
//!             since_30!(/* what wgpu 29 lacks */);
//!             …
//!         }
//!     }
//! });
//! ```
//!
//! A method that returns one of wgpu's types is generic over it, with a bound such as
//! `Format: ToWgpu<F>`. Give each type of ours one conversion: rustc then infers `F` when one
//! version is on, and takes it from the caller's wgpu when several are.
//!
//! A new version needs a module below, a line in the macro, its features in the manifests, and a
//! line in `conformance/versions`.

/// Converts to a type of wgpu, in each version whose feature is on.
#[diagnostic::on_unimplemented(
    message = "stridewise has no conversion to `{T}`",
    note = "turn on the feature for your wgpu: `wgpu` for version 31, `wgpu-30` or `wgpu-29`"
)]
pub trait ToWgpu<T> {
    /// The same thing, as wgpu has it.
    fn to_wgpu(&self) -> T;
}

/// Repeats items for each version that is on. In them, `wgpu` is that version's `wgpu-types`, and
/// `before_30!`, `since_30!` and `since_31!` keep their contents in those versions only.
#[doc(hidden)]
#[macro_export]
macro_rules! __for_each_wgpu {
    (@ $version:ident $($item:item)*) => {
        $crate::wgpu_versions::$version::if_on! {
            const _: () = {
                use $crate::wgpu_versions::$version::*;
                $($item)*
            };
        }
    };
    // The braces let rustfmt format the items.
    ({ $($item:item)* }) => {
        $crate::__for_each_wgpu!(@ v29 $($item)*);
        $crate::__for_each_wgpu!(@ v30 $($item)*);
        $crate::__for_each_wgpu!(@ v31 $($item)*);
    };
}

#[doc(hidden)]
#[macro_export]
macro_rules! __keep {
    ($($code:tt)*) => { $($code)* };
}

#[doc(hidden)]
#[macro_export]
macro_rules! __omit {
    ($($code:tt)*) => {};
}

pub use __for_each_wgpu as for_each_wgpu;

pub mod v29 {
    #[cfg(not(feature = "wgpu-29"))]
    pub use __omit as if_on;
    pub use {__keep as before_30, __omit as since_30, __omit as since_31};
    #[cfg(feature = "wgpu-29")]
    pub use {__keep as if_on, wgpu_types_29 as wgpu};
}

pub mod v30 {
    #[cfg(not(feature = "wgpu-30"))]
    pub use __omit as if_on;
    pub use {__keep as since_30, __omit as before_30, __omit as since_31};
    #[cfg(feature = "wgpu-30")]
    pub use {__keep as if_on, wgpu_types_30 as wgpu};
}

pub mod v31 {
    #[cfg(not(feature = "wgpu"))]
    pub use __omit as if_on;
    pub use {__keep as since_30, __keep as since_31, __omit as before_30};
    #[cfg(feature = "wgpu")]
    pub use {__keep as if_on, wgpu_types as wgpu};
}
