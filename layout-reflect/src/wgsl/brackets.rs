//! Pairs brackets, the `<` and `>` of templates among them, by the specification's "Template List
//! Discovery".

use crate::limits::NESTING;
use crate::source::{Kind, Outcome, Token, close_bracket, too_deep};

/// `tokens` end in [`Kind::End`]. It may be run again after some were removed.
pub(super) fn pair(tokens: &mut [Token<'_>]) -> Outcome<()> {
    let mut open: Vec<usize> = Vec::new();
    // Each `<` that may yet open a template, and how many brackets were open around it.
    let mut pending: Vec<(usize, usize)> = Vec::new();
    let (mut at, len) = (0, tokens.len());
    while at < len {
        let token = tokens[at];
        match token.kind {
            Kind::Symbol | Kind::Open | Kind::Close => match token.text.as_bytes() {
                b"<" if at > 0 && tokens[at - 1].is_word() => pending.push((at, open.len())),
                b">" => {
                    if let Some((start, _)) = pending.pop_if(|last| last.1 == open.len()) {
                        (tokens[start].kind, tokens[start].link) =
                            (Kind::Open, (at - start) as u32);
                        tokens[at].kind = Kind::Close;
                    }
                }
                b"(" | b"[" | b"{" if open.len() == NESTING => {
                    return Err(too_deep(&token, "brackets"));
                }
                b"(" | b"[" => open.push(at),
                b"{" => {
                    pending.clear();
                    open.push(at);
                }
                b")" | b"]" | b"}" => {
                    while pending.pop_if(|last| last.1 >= open.len()).is_some() {}
                    close_bracket(&mut tokens[..at], open.pop(), &token)?;
                }
                b"&&" | b"||" => while pending.pop_if(|last| last.1 >= open.len()).is_some() {},
                b"=" if at > 0 && tokens[at - 1].is(">") && tokens[at - 1].touches(&token) => {}
                b"=" | b";" | b":" => pending.clear(),
                _ => {}
            },
            _ => {}
        }
        at += 1;
    }
    match open.last() {
        Some(&index) => refuse!(tokens[index], "this {} is never closed", tokens[index]),
        None => Ok(()),
    }
}
