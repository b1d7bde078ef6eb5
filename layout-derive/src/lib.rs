//! The derive macros of [stridewise](https://docs.rs/stridewise), which re-exports them.
//!
//! They parse into a small model, validate it, and emit code that lists the fields. All layout
//! arithmetic is left to the core's const functions.
#![forbid(unsafe_code)]

mod ast;
mod attr;
mod emit;
mod shader;
mod spelling;
mod valid;

use proc_macro::TokenStream;
use stridewise_core::layout::RuleSet;

macro_rules! derive {
    ($function:ident, $rules:ident) => {
        #[doc = concat!("Lays a type out under `", stringify!($rules), "` rules, and makes its mirror, `<Name>", stringify!($rules), "`.")]
        ///
        /// It takes structs with named fields, newtypes, and `#[repr(u32)]` or `#[repr(i32)]`
        /// enums. Options go in `#[layout(…)]`:
        ///
        /// - on a struct: `shader`, `block`, `set`, `binding`, `include`, `define`, `target`,
        ///   `crate`, `exact`, `no_mirror`, `relaxed`;
        /// - on a field: `rename`, `skip`, `padding`, `offset`, `align`, `size`, `row_major`,
        ///   `vector`, `matrix`, `array`, `padded_columns`, `with`.
        #[proc_macro_derive($rules, attributes(layout))]
        pub fn $function(input: TokenStream) -> TokenStream {
            let input = syn::parse_macro_input!(input as syn::DeriveInput);
            emit::expand(&input, RuleSet::$rules).into()
        }
    };
}

derive!(derive_std430, Std430);
derive!(derive_std140, Std140);
derive!(derive_scalar, Scalar);
derive!(derive_cbuffer, Cbuffer);
derive!(derive_metal, Metal);
