//! The macros that the compiler defines, which depend on the dialect.

use super::{Preprocessor, extensions};
use crate::Target;
use crate::glsl::dialect::{self, Profile};
use crate::source::Outcome;
use crate::source::Token;

impl Preprocessor<'_, '_> {
    /// The value of `name`, if it is predefined.
    pub(super) fn predefined(&self, name: &Token<'_>) -> Outcome<Option<i64>> {
        if !matches!(name.text.as_bytes(), [b'G', b'L', b'_', ..] | [b'_', b'_', ..] | b"VULKAN") {
            return Ok(None);
        }
        let dialect = &self.dialect;
        let is_defined = match name.text {
            "__LINE__" => return Ok(Some(i64::from(self.line_of(name)) + self.input.line_shift)),
            "__FILE__" => return Ok(Some(self.input.number.into())),
            "__VERSION__" if dialect.version.is_none() => refuse!(
                name, "`__VERSION__` is not known, because the file has no `#version`";
                "read the shader that includes this file, or pass `__VERSION__` as a define"
            ),
            "__VERSION__" => return Ok(dialect.version.map(i64::from)),
            "VULKAN" => return Ok((dialect.target() == Target::Vulkan).then_some(100)),
            "GL_compatibility_profile" => dialect.profile == Profile::Compatibility,
            "GL_ARB_bindless_texture" => !dialect.is_es() && dialect.target() == Target::OpenGl,
            _ => match dialect::stage_of_macro(name.text) {
                Some(_) if dialect.is_es() => false,
                Some(_) if dialect.stage.is_none() => refuse!(
                    name, "{name} depends on the stage, which the file's name does not give";
                    "name the file as in `x.frag`, add `#pragma shader_stage(fragment)`, or pass \
                     the stage's macro as a define"
                ),
                Some(stage) => dialect.stage == Some(stage),
                None => name.text.strip_prefix("GL_").is_some_and(|name| {
                    extensions::is_defined(name, dialect.version.unwrap_or(460), dialect.is_es())
                }),
            },
        };
        Ok(is_defined.then_some(1))
    }

    /// A `__LINE__` from a macro's body gives the line where the macro's arguments end.
    fn line_of(&self, name: &Token<'_>) -> u32 {
        let written = &self.sources.file(name.span.file).text[name.span.offset as usize..];
        if written.starts_with(name.text) { name.span.line } else { self.input.lexer.line() }
    }
}
