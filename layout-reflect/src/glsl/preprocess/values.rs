//! What each macro stands for once the whole shader has been read.

use super::Preprocessor;
use super::macros::Pending;
use crate::limits::NESTING;
use crate::source::{Kind, Outcome, Token, close_bracket, too_deep};

/// A macro's name, and its expansion as `( … ) ;`.
pub(in crate::glsl) type Expansion<'s> = (Token<'s>, Outcome<&'s [Token<'s>]>);

impl<'s> Preprocessor<'_, 's> {
    /// Those without parameters, in the order of their definitions.
    pub(super) fn expansions(&mut self) -> Vec<Expansion<'s>> {
        let (mut names, mut redefined) = (Vec::new(), Vec::new());
        for name in self.macros.plain_names() {
            if self.macros.undefined.contains(name.text) { &mut redefined } else { &mut names }
                .push(name);
        }
        // These had other values earlier, and so had the macros that use them.
        redefined.iter().for_each(|name| self.macros.set(name.text, None));
        self.tokens_expanded = 0;
        let mut all: Vec<_> = names.into_iter().map(|name| (name, self.expansion(name))).collect();
        all.extend(redefined.into_iter().map(|name| {
            let fault = fault!(
                name, "{name} is defined again after an `#undef`, so it has no one value";
                "give each value a name of its own"
            );
            (name, Err(fault))
        }));
        all
    }

    fn expansion(&mut self, name: Token<'s>) -> Outcome<&'s [Token<'s>]> {
        let expanded = self.expand_argument(&name, &[name], 0);
        // After a fault, the macros that were being expanded are still marked.
        for pending in self.pending.drain(..) {
            if let Pending::EndOf(definition) = pending {
                definition.is_expanding.set(false);
            }
        }
        let mark = |text, kind| Token { text, kind, ..name };
        let end = [mark(")", Kind::Close), mark(";", Kind::Symbol), mark("", Kind::End)];
        let (mut tokens, mut open) = (Vec::new(), Vec::new());
        for token in [mark("(", Kind::Open)].into_iter().chain(expanded?).chain(end) {
            match token.kind {
                Kind::Open if open.len() == NESTING => return Err(too_deep(&token, "brackets")),
                Kind::Open => open.push(tokens.len()),
                Kind::Close => close_bracket(&mut tokens, open.pop(), &token)?,
                _ => {}
            }
            tokens.push(token);
        }
        if !open.is_empty() {
            refuse!(name, "{name} opens a bracket that it does not close");
        }
        Ok(self.sources.arena.alloc_slice_copy(&tokens))
    }
}
