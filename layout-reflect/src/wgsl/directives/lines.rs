//! Reads the rest of a directive's line.

use crate::limits::TOKENS;
use crate::source::{Kind, Outcome, Span, Token};
use crate::wgsl::defines::Defines;
use crate::wgsl::lexer::Lexer;

/// naga_oil takes the `#define`s of the top file to hold everywhere, whatever is around them.
pub fn hoist_defines<'s>(mut lexer: Lexer<'s>, defines: &mut Defines<'s>) -> Outcome<()> {
    let (mut found, mut is_oil) = (Vec::new(), false);
    loop {
        let hash = lexer.next()?;
        match hash.kind {
            Kind::End => break,
            Kind::Directive => match lexer.next_on(hash.span.line)? {
                Some(name) if name.is("define") => found.push(definition(&mut lexer, &name)?),
                Some(name) if name.is("import") => {
                    is_oil |= rest_of_line(&mut lexer, &name)?.iter().any(|token| token.is("::"));
                }
                name => is_oil |= name.is_some_and(|name| name.is("define_import_path")),
            },
            _ => {}
        }
    }
    defines.0.extend(found.into_iter().filter(|_| is_oil));
    Ok(())
}

pub(super) fn definition<'s>(
    lexer: &mut Lexer<'s>,
    directive: &Token<'s>,
) -> Outcome<(&'s str, &'s str)> {
    match rest_of_line(lexer, directive)?[..] {
        [name, _] if name.is_word() => Ok((name.text, "")),
        [name, first, ..] if name.is_word() => {
            Ok((name.text, &lexer.text[first.span.offset as usize..lexer.at]))
        }
        _ => refuse!(directive, "expected a name after `#{}`", directive.text),
    }
}

/// It ends in [`Kind::End`].
pub(super) fn rest_of_line<'s>(
    lexer: &mut Lexer<'s>,
    directive: &Token<'s>,
) -> Outcome<Vec<Token<'s>>> {
    let mut tokens = Vec::new();
    while let Some(token) = lexer.next_on(directive.span.line)? {
        if tokens.len() == TOKENS {
            refuse!(token, "the shader has more tokens than the limit of {TOKENS}");
        }
        tokens.push(token);
    }
    let span: Span = tokens.last().unwrap_or(directive).span;
    tokens.push(Token { text: "", kind: Kind::End, span, link: 0 });
    Ok(tokens)
}
