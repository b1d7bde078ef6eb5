//! Puts the members of a struct in a better order, in the text that declares them.

mod comments;
mod declarations;

use std::ops::Range;

use stridewise_core::layout::{Kind, Language};
use stridewise_reflect::Error;

use self::declarations::Declaration;
use super::reorder::Reordering;
use super::source::SourceText;

/// A change to the text of one file.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Rewrite {
    /// The bytes to replace.
    pub range: Range<usize>,
    /// What takes their place.
    pub text: String,
    /// Whether the file constructs the struct, as in `Light(a, b)`. The arguments are left as they are.
    pub has_constructors: bool,
}

impl Reordering<'_> {
    /// The change that gives this order. `source` is the file that the members' origins name.
    ///
    /// A member takes along its qualifiers, the comments just above it and those after it on its
    /// line. Members that come from a macro, or have a condition among them, are refused.
    ///
    /// ```
    /// use stridewise_core::layout::Language;
    /// use stridewise_reflect::Reader;
    /// use stridewise_tools::report::{SourceText, View, snippet};
    ///
    /// let text = "float range; // metres\nvec3 position;";
    /// let shader = Reader::new().read_bytes("typed", &snippet::glsl(text.as_bytes()))?;
    /// let view = View::new(&shader, &shader.blocks()[0]);
    /// let rewrite = view.reorderings()[0].rewrite(&SourceText::new(Language::Glsl, text))?;
    /// assert_eq!(rewrite.text, "vec3 position;\nfloat range; // metres");
    /// # Ok::<(), stridewise_reflect::Error>(())
    /// ```
    pub fn rewrite(&self, source: &SourceText<'_>) -> Result<Rewrite, Error> {
        let name = match self.layout.kind {
            Kind::Struct { name, .. } => name,
            _ => "",
        };
        let all = declarations::find(source, name, self.layout.members()).map_err(|cause| {
            Error::new(format!("the members of `{}` must be moved by hand: {cause}", self.name))
        })?;
        let constructs = |at: usize| source.word(at) == name && source.word(at + 1) == "(";
        Ok(Rewrite {
            range: all[0].extent.start..all[all.len() - 1].extent.end,
            text: arrange(source, &all, &self.order),
            has_constructors: (0..source.words.len()).any(constructs),
        })
    }
}

/// The declarations change places, and the text between them stays where it is.
fn arrange(source: &SourceText<'_>, all: &[Declaration<'_>], order: &[usize]) -> String {
    let text = source.text;
    let before = |slot: usize| &text[all[slot - 1].extent.end..all[slot].extent.start];
    let breaks = |text: &str| text.contains(['\n', '\r']);
    let line_start = text[..all[0].extent.start].rfind(['\n', '\r']).map_or(0, |at| at + 1);
    let indent = text[line_start..].split(|c| c != ' ' && c != '\t').next().unwrap_or("");
    let new_line = if text.contains("\r\n") { "\r\n" } else { "\n" }.to_owned() + indent;
    let has_lines = (1..all.len()).any(|slot| breaks(before(slot)));

    // `float a, b;` stays one declaration if both move together.
    let is_joined = |slot: usize| {
        (1..all.len()).contains(&slot)
            && order[slot] == order[slot - 1] + 1
            && all[order[slot]].shared_type.is_some()
            && [slot, order[slot]].into_iter().all(|at| before(at).trim().is_empty())
    };

    let mut out = String::new();
    for (slot, &index) in order.iter().enumerate() {
        let (member, is_last) = (&all[index], slot + 1 == all.len());
        if is_joined(slot) {
            out += before(index);
        } else if slot > 0 {
            let gap = before(slot);
            let needs_line = all[order[slot - 1]].ends_in_line_comment
                || (has_lines && (all[slot].shared_type.is_some() || breaks(member.above)));
            out += if needs_line && !breaks(gap) { &new_line } else { gap };
        }
        out += member.above;
        out += member.shared_type.filter(|_| !is_joined(slot)).unwrap_or("");
        out += member.code;
        out += match source.language {
            Language::Wgsl if is_last && !all[slot].has_separator => "",
            Language::Wgsl => ",",
            _ if is_joined(slot + 1) => ",",
            _ => ";",
        };
        out += member.after;
        if is_last && member.ends_in_line_comment {
            let rest = text[all[slot].extent.end..].split(['\n', '\r']).next().unwrap_or("");
            out += if rest.trim().is_empty() { "" } else { &new_line };
        }
    }
    out
}
