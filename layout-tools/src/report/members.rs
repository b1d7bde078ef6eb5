//! What every report asks of a member.

use stridewise_core::layout::{Kind, Language, Layout, Member};

use super::words::printable;

/// Each member with its place in the declaration.
pub fn in_memory<'a>(of: &Layout<'a>) -> Vec<(usize, &'a Member<'a>)> {
    let members = of.members();
    Member::memory_order(members).into_iter().map(|index| (index, &members[index])).collect()
}

/// `name` within `owner`, which is empty for the block.
pub fn join(owner: &str, name: &str) -> String {
    if owner.is_empty() { name.to_owned() } else { format!("{owner}.{name}") }
}

pub fn name(member: &Member<'_>, index: usize) -> String {
    if member.name.is_empty() { format!("#{index}") } else { printable(member.name) }
}

pub fn type_name(layout: &Layout<'_>, language: Language) -> String {
    printable(layout.type_name(language).as_str())
}

/// The length and stride of each dimension, outermost first.
pub fn dimensions(mut layout: &Layout<'_>) -> Vec<(Option<u64>, u64)> {
    let mut found = Vec::new();
    while let Kind::Array { element, len, stride } = layout.kind {
        found.push((len, stride));
        layout = element;
    }
    found
}

/// The stride of the matrix inside all dimensions, and whether it is row-major.
pub fn matrix(layout: &Layout<'_>) -> Option<(u64, bool)> {
    match layout.innermost().kind {
        Kind::Matrix { matrix, stride } => Some((stride, matrix.row_major)),
        _ => None,
    }
}
