//! Cuts the text of a struct into its members, and refuses what cannot be cut with certainty.

use std::ops::Range;

use stridewise_core::layout::{Language, Member};

use super::comments::Gap;
use crate::report::source::SourceText;

const NOT_WRITTEN_OUT: &str =
    "they are not all written out in one list, as when a macro declares one";
const CONDITIONAL: &str = "there is a directive or a condition among them";

/// The text of one member.
pub struct Declaration<'a> {
    /// Of all the parts below but the shared type, and of the separator.
    pub extent: Range<usize>,
    /// The comments before it.
    pub above: &'a str,
    /// `float `, for the `b` of `float a, b;`.
    pub shared_type: Option<&'a str>,
    /// Up to the separator.
    pub code: &'a str,
    pub has_separator: bool,
    /// The comments after it.
    pub after: &'a str,
    pub ends_in_line_comment: bool,
}

pub fn find<'a>(
    source: &SourceText<'a>,
    owner: &str,
    members: &[Member<'_>],
) -> Result<Vec<Declaration<'a>>, &'static str> {
    let name = |member: &Member<'_>| {
        let is_here = member.origin.file == members[0].origin.file;
        source.find(member.origin.line, owner, member.name).filter(|_| is_here)
    };
    let names: Vec<usize> =
        members.iter().map(name).collect::<Option<_>>().ok_or(NOT_WRITTEN_OUT)?;
    let body = body(source, &names)?;
    let parts = split(source, body)?;
    if parts.len() != names.len() {
        return Err(NOT_WRITTEN_OUT);
    }

    let (text, words) = (source.text, &source.words);
    let gap_before = |at: usize| {
        let start = at.checked_sub(1).map_or(0, |before| words[before].end());
        Gap::new(source.language, text, start..words.get(at).map_or(text.len(), |it| it.start))
    };
    let (mut all, mut ty) = (Vec::new(), "");
    for (part, name) in parts.into_iter().zip(names) {
        let shares_type = source.language != Language::Wgsl
            && !all.is_empty()
            && source.word(part.start - 1) == ",";
        if !outermost(source, part.clone()).any(|at| at == name) {
            return Err(NOT_WRITTEN_OUT);
        }
        let start = words[part.start].start;
        if !shares_type {
            ty = &text[start..words[name].start];
        }
        let has_separator = matches!(source.word(part.end), "," | ";");
        let last = words[part.end - usize::from(!has_separator)];
        let above_start = gap_before(part.start).above_start;
        let after = gap_before(part.end + usize::from(has_separator));
        all.push(Declaration {
            extent: above_start..after.after_end,
            above: &text[above_start..start],
            shared_type: shares_type.then_some(ty),
            code: &text[start..if has_separator { last.start } else { last.end() }],
            has_separator,
            after: &text[last.end()..after.after_end],
            ends_in_line_comment: after.ends_in_line_comment,
        });
    }
    let whole = &text[all[0].extent.start..all[all.len() - 1].extent.end];
    if whole.split(['\n', '\r']).any(|line| line.ends_with('\\')) {
        return Err("a line among them ends in a backslash");
    }
    Ok(all)
}

/// The words from the first member to the closing brace, or to the end of a snippet.
fn body(source: &SourceText<'_>, names: &[usize]) -> Result<Range<usize>, &'static str> {
    let words = &source.words;
    let (&first, &last) = names.first().zip(names.last()).ok_or(NOT_WRITTEN_OUT)?;
    if names.iter().any(|&name| words[name].is_in_directive) || !names.is_sorted() {
        return Err(NOT_WRITTEN_OUT);
    }
    // naga_oil writes a define's value as `#{N}`.
    let is_value = |at: usize| at > 1 && source.word(at - 2) == "#";
    let is_end = |at: usize| source.word(at) == "}" && !is_value(at - 1);
    let is_outside =
        |at: usize| matches!(words[at].text, "{" | "}" | ";") || words[at].is_in_directive;
    let start = (0..first).rfind(|&at| is_outside(at)).map_or(0, |at| at + 1);
    let end = (last + 1..words.len()).find(|&at| is_end(at)).unwrap_or(words.len());
    let is_condition = |at: usize| {
        words[at].is_in_directive
            || matches!((words[at].text, source.word(at + 1)), ("@", "if" | "elif" | "else"))
    };
    if (start..end).any(is_condition) { Err(CONDITIONAL) } else { Ok(start..end) }
}

/// The words of each member, without its separator.
fn split(source: &SourceText<'_>, body: Range<usize>) -> Result<Vec<Range<usize>>, &'static str> {
    let outer: Vec<usize> = outermost(source, body.clone()).collect();
    let mut separators: Vec<usize> = Vec::new();
    if source.language == Language::Wgsl {
        // A comma may also be a template's, as in `array<f32, 4>`. The last before a colon is not.
        let mut comma = None;
        for &at in &outer {
            match source.word(at) {
                "," => comma = Some(at),
                ":" => separators.extend(comma.take()),
                _ => {}
            }
        }
        separators.extend(comma.filter(|at| at + 1 == body.end));
    } else {
        separators.extend(outer.iter().filter(|&&at| matches!(source.word(at), "," | ";")));
    }
    let starts = [body.start].into_iter().chain(separators.iter().map(|at| at + 1));
    let ends = separators.iter().copied().chain([body.end]);
    let mut parts: Vec<_> = starts.zip(ends).map(|(start, end)| start..end).collect();
    parts.pop_if(|last| last.start == last.end);
    if parts.iter().any(Range::is_empty) { Err(NOT_WRITTEN_OUT) } else { Ok(parts) }
}

/// The words that are inside no brackets.
fn outermost(source: &SourceText<'_>, words: Range<usize>) -> impl Iterator<Item = usize> {
    let mut depth = 0;
    words.filter(move |&at| {
        match source.word(at) {
            "(" | "[" | "{" => depth += 1,
            ")" | "]" | "}" => depth -= 1,
            _ => {}
        }
        depth == 0
    })
}
