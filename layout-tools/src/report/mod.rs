//! What the `stridewise` program prints, for programs of your own.

pub mod json;
pub mod text;
mod words;
