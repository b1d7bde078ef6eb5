//! Text as its language's lexer splits it, for tools that edit a shader.

use stridewise_core::layout::Language;

use crate::source::{File, Outcome, Token};
use crate::{glsl, wgsl};

/// Each token of `text` with its offset, up to the first that cannot be read. Comments are left out.
pub fn words(language: Language, text: &str) -> Vec<(usize, &str)> {
    fn all<'t>(mut next: impl FnMut() -> Outcome<Token<'t>>) -> Vec<(usize, &'t str)> {
        let tokens = std::iter::from_fn(|| next().ok().filter(|token| !token.is_end()));
        tokens.map(|token| (token.span.offset as usize, token.text)).collect()
    }
    if language == Language::Wgsl {
        let mut lexer = wgsl::lexer::Lexer::new(0, text);
        return all(|| lexer.next());
    }
    let file = File { path: "".as_ref(), text, joins: &[], is_utf8: true };
    let mut lexer = glsl::lexer::Lexer::new(0, file);
    all(|| lexer.next(false))
}
