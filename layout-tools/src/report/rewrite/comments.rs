//! Says which of the comments between two words belong to which.

use std::ops::Range;

use stridewise_core::layout::Language;

/// The text between two words, which holds only blanks and comments.
pub struct Gap {
    /// The end of the comments that follow the first word on its line.
    pub after_end: usize,
    /// Whether the last of those runs to the end of the line.
    pub ends_in_line_comment: bool,
    /// The start of the comments that lead up to the second word with no empty line.
    pub above_start: usize,
}

impl Gap {
    pub fn new(language: Language, text: &str, range: Range<usize>) -> Self {
        let mut gap =
            Self { after_end: range.start, ends_in_line_comment: false, above_start: range.end };
        let mut comments = comments(language, text, range.clone()).into_iter().peekable();
        // The start of the file has no word before it.
        while let Some(comment) = comments
            .next_if(|next| range.start > 0 && line_breaks(&text[gap.after_end..next.start]) == 0)
        {
            gap.after_end = comment.end;
            gap.ends_in_line_comment = text[comment].starts_with("//");
        }
        for comment in comments.rev() {
            if line_breaks(&text[comment.end..gap.above_start]) > 1 {
                break;
            }
            gap.above_start = comment.start;
        }
        gap
    }
}

fn line_breaks(blanks: &str) -> usize {
    blanks.matches('\n').count().max(blanks.matches('\r').count())
}

fn comments(language: Language, text: &str, range: Range<usize>) -> Vec<Range<usize>> {
    let (mut found, mut at) = (Vec::new(), range.start);
    while let Some(start) = text[at..range.end].find('/').map(|skipped| at + skipped) {
        let rest = &text[start..range.end];
        let len = if rest.starts_with("/*") {
            block_len(language, rest.as_bytes())
        } else {
            rest.find(['\n', '\r']).unwrap_or(rest.len())
        };
        at = start + len;
        found.push(start..at);
    }
    found
}

fn block_len(language: Language, comment: &[u8]) -> usize {
    let (mut depth, mut at) = (1, 2);
    while depth > 0 && at < comment.len() {
        match comment[at..] {
            [b'*', b'/', ..] => (depth, at) = (depth - 1, at + 2),
            [b'/', b'*', ..] if language == Language::Wgsl => (depth, at) = (depth + 1, at + 2),
            _ => at += 1,
        }
    }
    at
}
