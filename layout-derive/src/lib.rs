//! The derive macros of [stridewise](https://docs.rs/stridewise), which re-exports them.
//!
//! They parse into a small model, validate it, and emit code that lists the fields. All layout
//! arithmetic is left to the core's const functions.
#![forbid(unsafe_code)]
#![cfg_attr(
    not(all(feature = "constants", feature = "vertex")),
    allow(unused, reason = "the macros share much, and each needs another part of it")
)]

mod ast;
mod attr;
#[cfg(feature = "constants")]
mod constants;
mod emit;
#[cfg(feature = "manual")]
mod manual;
mod neighbours;
mod options;
mod shader;
mod spelling;
mod syntax;
mod valid;
#[cfg(feature = "vertex")]
mod vertex;

use proc_macro::TokenStream;
use stridewise_core::layout::RuleSet;

macro_rules! derive {
    ($function:ident, $rules:ident) => {
        #[doc = concat!("Lays a type out under `", stringify!($rules), "` rules, and makes its mirror, `<Name>", stringify!($rules), "`.")]
        ///
        /// ```
        #[doc = concat!("use stridewise::", stringify!($rules), ";")]
        ///
        #[doc = concat!("#[derive(", stringify!($rules), ")]")]
        /// struct Fog {
        ///     #[layout(vector)] // a `vec3`, and not a `float[3]`
        ///     color: [f32; 3],
        ///     density: f32,
        ///     #[layout(skip)] // the GPU does not see it
        ///     name: String,
        /// }
        ///
        /// let fog = Fog { color: [0.5; 3], density: 0.1, name: String::new() };
        #[doc = concat!("let bytes = ", stringify!($rules), "::to_vec(&fog);")]
        #[doc = concat!("assert_eq!(bytes.len(), size_of::<Fog", stringify!($rules), ">());")]
        /// ```
        ///
        /// Add `#[layout(shader = "fog.wgsl")]`, and each difference from the shader's `Fog` is a
        /// compile error at the field. A struct that is also `Pod`, or derives encase's
        /// `ShaderType`, is checked as those write it.
        ///
        /// It takes structs with named fields, newtypes, and `#[repr(u32)]` or `#[repr(i32)]`
        /// enums. Options go in `#[layout(…)]`:
        ///
        /// | On a struct | Effect |
        /// |---|---|
        /// | `shader = "path"` | Check it against that file, from the package's `Cargo.toml` |
        /// | `block = "Name"`, or `set = 0, binding = 1` | Which block or struct, if it has another name |
        /// | `include`, `define`, `target` and others | How the shader is compiled |
        /// | `compare = "bytes"` | Compare only the numbers, whatever their names and grouping |
        /// | `exact`, `exact = false` | Whether its own memory must be the GPU's bytes |
        /// | `encase`, `encase = false` | Whether encase may write it |
        /// | `with = "Adapter"` | For each field whose type is of another crate |
        /// | `no_mirror` | Make no mirror |
        /// | `relaxed` | Place vectors as DXC does by default |
        /// | `crate = "path"` | Where this library is, if it is renamed |
        ///
        /// | On an enum or `bitflags!` type | Effect |
        /// |---|---|
        /// | `shader = "path", prefix = "KIND_"` | Check `Point` against the constant `KIND_POINT`, and so on |
        /// | `ignore = "NAME"` | Leave a constant, variant or flag out of that check |
        ///
        /// | On a field | Effect |
        /// |---|---|
        /// | `vector`, `matrix`, `array` | What a plain array means |
        /// | `padded_columns`, `row_major` | How a matrix is held, and how it is stored |
        /// | `offset = 32`, `align = 16`, `size = 16` | Where it goes |
        /// | `rename = "uColor"` | Its name in the shader |
        /// | `flatten` | The shader writes this struct's members out |
        /// | `skip`, `padding` | The GPU does not see it |
        /// | `with = "Adapter"` | Its type is a vector or matrix of another crate |
        #[proc_macro_derive($rules, attributes(layout))]
        pub fn $function(input: TokenStream) -> TokenStream {
            let input = syn::parse_macro_input!(input as syntax::Item);
            emit::expand(&input, RuleSet::$rules).into()
        }
    };
}

derive!(derive_std430, Std430);
derive!(derive_std140, Std140);
derive!(derive_scalar, Scalar);
derive!(derive_cbuffer, Cbuffer);
derive!(derive_metal, Metal);

/// Each field must have the name and the type of a constant. A field that is `None` leaves the
/// shader's default, as does a constant that has no field.
///
/// | Option | Effect |
/// |---|---|
/// | `shader = "path"` | The shader, from the package's `Cargo.toml`. Repeat it for each stage |
/// | `entry = "main"` | Only this entry point's overrides need a field if they have no default |
/// | `include`, `define`, `variant` and others | How the shader is compiled |
/// | `rename = "NAME"`, `id = 3`, on a field | Which constant it sets |
/// | `skip`, on a field | It sets none |
#[cfg(feature = "constants")]
#[proc_macro_derive(Specialization, attributes(layout))]
pub fn derive_specialization(input: TokenStream) -> TokenStream {
    constants::specialization(&syn::parse_macro_input!(input as syntax::Item)).into()
}

/// The path starts from the package's `Cargo.toml`. The result is a literal without a suffix, so an
/// integer takes any integer type that holds it. Vectors and matrices are arrays. Options such as
/// `define = "N=8"` may follow the name.
#[cfg(feature = "constants")]
#[proc_macro]
pub fn constant(input: TokenStream) -> TokenStream {
    syn::parse_macro_input!(input with constants::constant).into()
}

/// The path starts from the package's `Cargo.toml`. Add `entry = "name"` if the shader has several
/// entry points, and `specialize = "N=64"` if the size depends on a constant that a pipeline sets.
#[cfg(feature = "constants")]
#[proc_macro]
pub fn workgroup_size(input: TokenStream) -> TokenStream {
    syn::parse_macro_input!(input with constants::workgroup_size).into()
}

/// A page of stridewise's own manual, for its rustdoc.
#[cfg(feature = "manual")]
#[doc(hidden)]
#[proc_macro]
pub fn manual_page(input: TokenStream) -> TokenStream {
    let path = syn::parse_macro_input!(input);
    manual::expand(&path).unwrap_or_else(syn::Error::into_compile_error).into()
}

/// Offsets, stride and formats come from the struct's own memory. Locations come from the shader's
/// inputs of the same names. An unknown input or a wrong kind of number is a compile error.
///
/// | On the struct | Effect |
/// |---|---|
/// | `shader = "path"` | The shader, from the package's `Cargo.toml`. It may repeat |
/// | `entry = "vs_main"` | Which vertex entry point, if there are several. It may repeat |
/// | `include`, `define`, `variant` and others | How the shader is compiled |
///
/// | On a field | Effect |
/// |---|---|
/// | `format = "unorm8x4"` | How its bytes are read, if not as its type says |
/// | `rename = "inColor"` | The name of its input |
/// | `location = 3` | Its first location, whatever the input there is called |
/// | `skip`, `padding` | It feeds no input |
/// | `no_attribute` | The same, but a rule set's derive on this struct still sees it |
#[cfg(feature = "vertex")]
#[proc_macro_derive(VertexInput, attributes(layout))]
pub fn derive_vertex_input(input: TokenStream) -> TokenStream {
    vertex::expand(&syn::parse_macro_input!(input as syntax::Item)).into()
}
