//! Writes the GLSL, WGSL, HLSL or Slang declarations of Rust types.
//!
//! Each type is laid out again by the language's own rules, and declared only if that gives the
//! offsets and strides that Rust writes. Anything else is an error that names the field.

mod glsl;
mod hlsl;
mod names;
mod padding;
mod source;
mod wgsl;

use std::fmt;

use bumpalo::Bump;
use stridewise_core::layout::{Kind, Language, Layout, RuleSet};
use stridewise_core::{Gpu, Rules, layout_of};
use stridewise_reflect::Error;

pub use self::source::Buffer;
use self::source::{Block, Source};
use crate::relayout::Misfit;

/// Shader source that grows by one type at a time. `to_string` gives the text, to be included in
/// a shader or put in front of one. A struct that several types hold is declared once.
///
/// ```
/// use stridewise::Std430;
/// use stridewise::reflect::declare::Declarations;
///
/// #[derive(Std430)]
/// struct Clock { seconds: f32, frame: u32 }
///
/// let wgsl = Declarations::wgsl().structure::<Std430, Clock>()?.to_string();
/// assert!(wgsl.contains("seconds: f32,"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Declarations(Source);

impl Declarations {
    /// GLSL, without a `#version` line.
    pub fn glsl() -> Self {
        Self(Source::new(Language::Glsl))
    }

    /// WGSL.
    pub fn wgsl() -> Self {
        Self(Source::new(Language::Wgsl))
    }

    /// HLSL, for DXC.
    pub fn hlsl() -> Self {
        Self(Source::new(Language::Hlsl))
    }

    /// Slang.
    pub fn slang() -> Self {
        Self(Source::new(Language::Slang))
    }

    /// Adds the struct `T` and those that it holds, for a block that you write with the rules `R`.
    pub fn structure<R: Rules, T: Gpu<R> + ?Sized>(self) -> Result<Self, Error> {
        self.structure_with(R::RULE_SET, layout_of::<R, T>())
    }

    /// Adds a buffer of `T` that the shader calls `variable`, and the structs that it holds.
    pub fn block<R: Rules, T: Gpu<R> + ?Sized>(
        self,
        variable: &str,
        buffer: Buffer,
    ) -> Result<Self, Error> {
        self.block_with(R::RULE_SET, layout_of::<R, T>(), variable, buffer)
    }

    /// As [`structure`](Self::structure), for a layout that is only known at run time.
    pub fn structure_with(mut self, rules: RuleSet, layout: &Layout<'_>) -> Result<Self, Error> {
        let arena = &Bump::new();
        let result = match (self.0.language, layout.kind) {
            (Language::Glsl, Kind::Struct { .. }) => {
                glsl::structure(&mut self.0, arena, rules, layout)
            }
            (Language::Wgsl, Kind::Struct { .. }) => {
                wgsl::structure(&mut self.0, arena, rules, layout)
            }
            (_, Kind::Struct { .. }) => hlsl::structure(&mut self.0, arena, rules, layout),
            _ => Err(Misfit::new("it is not a struct; declare it as a block")),
        };
        self.or_refusal(layout, result)
    }

    /// As [`block`](Self::block), for a layout that is only known at run time.
    pub fn block_with(
        mut self,
        rules: RuleSet,
        layout: &Layout<'_>,
        variable: &str,
        buffer: Buffer,
    ) -> Result<Self, Error> {
        let result = self.add_block(rules, layout, variable, buffer);
        self.or_refusal(layout, result)
    }

    fn add_block(
        &mut self,
        rules: RuleSet,
        layout: &Layout<'_>,
        variable: &str,
        buffer: Buffer,
    ) -> Result<(), Misfit> {
        if layout.runtime_array().is_some() && !buffer.is_storage() {
            return Err(Misfit::new("only a storage buffer can hold a runtime array"));
        }
        if names::identifier(variable, self.0.language)? != variable {
            return Err(Misfit::new(format!("a variable cannot be named `{variable}`")));
        }
        self.0.claim(variable)?;
        let (arena, block) = (&Bump::new(), Block { rules, layout, variable, buffer });
        let text = match self.0.language {
            Language::Glsl => glsl::block(&mut self.0, arena, block),
            Language::Wgsl => wgsl::block(&mut self.0, arena, block),
            Language::Hlsl | Language::Slang => hlsl::block(&mut self.0, arena, block),
        }?;
        self.0.items.push(text);
        Ok(())
    }

    fn or_refusal(self, layout: &Layout<'_>, result: Result<(), Misfit>) -> Result<Self, Error> {
        let Err(Misfit { path, reason }) = result else { return Ok(self) };
        let (name, language) = (layout.type_name(self.0.language), names::of(self.0.language));
        let dot = if path.is_empty() { "" } else { "." };
        Err(Error::new(format!("`{name}{dot}{path}` cannot be declared in {language}: {reason}")))
    }
}

impl fmt::Display for Declarations {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(formatter)
    }
}
