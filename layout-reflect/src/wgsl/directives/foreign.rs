//! What template engines and a project's own preprocessor put between declarations.

use super::Preprocessor;
use super::lines::rest_of_line;
use crate::source::{Kind, Outcome, Token};
use crate::wgsl::lexer::Lexer;
use crate::wgsl::parse::starts_declaration;

impl<'s> Preprocessor<'_, '_, 's> {
    /// Pastes the file of `{{include "file"}}` or `{% include "file" %}`, if `open` starts one.
    pub(super) fn template_include(
        &mut self,
        lexer: &mut Lexer<'s>,
        open: Token<'s>,
    ) -> Outcome<bool> {
        if !open.is("{") || !self.is_between_declarations() {
            return Ok(false);
        }
        let mut ahead = *lexer;
        let mut tag = [open; 5];
        for token in &mut tag {
            *token = ahead.next()?;
        }
        let (["{", "include", _, "}", "}"] | ["%", "include", _, "%", "}"], Kind::String) =
            (tag.map(|token| token.text), tag[2].kind)
        else {
            return Ok(false);
        };
        *lexer = ahead;
        // WGSL cannot declare anything twice, so a second copy would never compile.
        self.include_file(tag[2].text.trim_matches('"'), tag[2], true).map(|()| true)
    }

    /// Passes a line such as `#use Flags`, if `name` starts one. Like an include that is missing,
    /// it may declare or define anything, and so is an error for whatever needs it. Inside a
    /// conditional it may be a misspelt `#else`, and is never passed.
    pub(super) fn unknown_directive(
        &mut self,
        lexer: &mut Lexer<'s>,
        name: Token<'s>,
    ) -> Outcome<bool> {
        if !name.is_word()
            || !self.is_between_declarations()
            || !self.conditionals.is_empty()
            || self.defines.0.contains_key(name.text)
        {
            return Ok(false);
        }
        let mut ahead = *lexer;
        let line = rest_of_line(&mut ahead, &name)?;
        let [argument, _end] = line[..] else { return Ok(false) };
        if !(argument.is_word() || argument.kind == Kind::String) || starts_declaration(&argument) {
            return Ok(false);
        }
        *lexer = ahead;
        let unknown = fault!(
            name, "`#{}` is not a directive that is known here", name.text;
            "put what it stands for in a file, and give that as `prelude`"
        );
        self.missing_include.get_or_insert(unknown.clone());
        self.note_missing(unknown, name);
        Ok(true)
    }
}
