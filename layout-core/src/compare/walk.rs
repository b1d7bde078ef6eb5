//! Walks two layouts in step, and stops at their first difference.

use super::wording::{self, Sides};
use super::{Declared, Mismatch};
use crate::Message;
use crate::layout::{Component, Kind, Language, Layout, Member, RuleSet};
use crate::message::is_same_text;

/// The way from the outermost struct to a member, as a list on the stack.
pub(super) struct Path<'a> {
    pub parent: Option<&'a Path<'a>>,
    pub name: &'a str,
    pub dimensions: usize,
}

pub(super) const fn first_difference(
    rules: RuleSet,
    host: &Layout<'_>,
    declared: &Declared<'_>,
) -> Option<Mismatch> {
    let sides = Sides { rules, declared };
    let whole = Member { origin: declared.origin, ..Member::new("", declared.layout) };
    let Kind::Struct { name, members } = host.kind else {
        // A bare `Vec<T>` or `Mat4` stands for a block of that one member.
        let shader = if let [only] = declared.layout.members() { only } else { &whole };
        let path = Path { parent: None, name: shader.name, dimensions: 0 };
        return match member_difference(&sides, &path, &[Member::new("", host)], 0, shader) {
            Some(message) => Some(Mismatch { member: None, message }),
            None => None,
        };
    };
    let path = Path { parent: None, name, dimensions: 0 };
    if let Some(mismatch) = struct_difference(&sides, &path, members, &whole) {
        return Some(mismatch);
    }
    if let (Some(theirs), Ok(ours)) = (declared.stride, rules.stride(host))
        && ours != theirs
    {
        let message =
            wording::wrong_stride(&sides, &path, Strides { of: host, ours, theirs }, &whole);
        return Some(Mismatch { member: None, message });
    }
    // WebGPU refuses a binding smaller than the struct, which `@size` or `@align` may have grown.
    if matches!(declared.language, Language::Wgsl)
        && host.runtime_array().is_none()
        && host.padded_size() < declared.layout.size
    {
        return Some(Mismatch { member: None, message: wording::too_small(&sides, &path, host) });
    }
    None
}

const fn struct_difference(
    sides: &Sides<'_>,
    path: &Path<'_>,
    host: &[Member<'_>],
    holder: &Member<'_>,
) -> Option<Mismatch> {
    let shader = holder.layout.innermost().members();
    let is_ascending = ascends(shader);
    let (mut index, mut theirs) = (0, None);
    loop {
        theirs = if index >= shader.len() {
            None
        } else if is_ascending {
            Some(&shader[index])
        } else {
            next_in_memory(shader, theirs)
        };
        let difference = match theirs {
            None if index == host.len() => {
                assert!(index == shader.len(), "two members have one offset");
                return None;
            }
            None => Some(wording::extra(path, &host[index], holder)),
            Some(theirs) if index >= host.len() => {
                Some(wording::missing(sides, path, theirs, None))
            }
            Some(theirs) if is_counterpart(host[index].name, host, theirs.name, shader) => {
                let path = Path { parent: Some(path), name: host[index].name, dimensions: 0 };
                member_difference(sides, &path, host, index, theirs)
            }
            Some(theirs) => Some(name_difference(sides, path, host, index, theirs, holder)),
        };
        if let Some(message) = difference {
            let member = if index < host.len() { Some(index) } else { None };
            return Some(Mismatch { member, message });
        }
        index += 1;
    }
}

/// Tells a swap, a missing field, an extra field and a misspelling apart.
const fn name_difference(
    sides: &Sides<'_>,
    path: &Path<'_>,
    host: &[Member<'_>],
    index: usize,
    theirs: &Member<'_>,
    holder: &Member<'_>,
) -> Message {
    let ours = &host[index];
    match (has_name(holder.layout.innermost().members(), ours.name), has_name(host, theirs.name)) {
        (true, true) => wording::out_of_order(path, ours, theirs),
        (true, false) => wording::missing(sides, path, theirs, Some(ours)),
        (false, true) => wording::extra(path, ours, holder),
        (false, false) if same_type(sides, ours.layout, theirs.layout) => {
            wording::misnamed(path, ours, theirs)
        }
        (false, false) => wording::another_member(sides, path, ours, theirs),
    }
}

const fn member_difference(
    sides: &Sides<'_>,
    path: &Path<'_>,
    host: &[Member<'_>],
    index: usize,
    theirs: &Member<'_>,
) -> Option<Message> {
    let ours = &host[index];
    if !same_type(sides, ours.layout, theirs.layout) {
        return Some(wording::wrong_type(sides, path, ours, theirs));
    }
    // What differs inside a struct also moves it and changes its stride, so look there first.
    if let Kind::Struct { members, .. } = ours.layout.innermost().kind {
        let path = Path { dimensions: dimensions(ours.layout), ..*path };
        if let Some(inner) = struct_difference(sides, &path, members, theirs) {
            return Some(inner.message);
        }
    }
    if ours.offset != theirs.offset {
        return Some(wording::wrong_offset(sides, path, host.split_at(index).0, ours, theirs));
    }
    match stride_difference(ours.layout, theirs.layout) {
        Some(strides) => Some(wording::wrong_stride(sides, path, strides, theirs)),
        None => None,
    }
}

/// Compares everything but strides and the members of structs.
const fn same_type(sides: &Sides<'_>, ours: &Layout<'_>, theirs: &Layout<'_>) -> bool {
    match (ours.kind, theirs.kind) {
        (Kind::Scalar(a), Kind::Scalar(b)) => same_component(sides, a, b),
        (Kind::Vector { component: a, len: m }, Kind::Vector { component: b, len: n }) => {
            m == n && same_component(sides, a, b)
        }
        (Kind::Matrix { matrix: a, .. }, Kind::Matrix { matrix: b, .. }) => {
            same_component(sides, a.component, b.component)
                && a.columns == b.columns
                && a.rows == b.rows
                && a.row_major == b.row_major
        }
        (Kind::Array { element: a, len: m, .. }, Kind::Array { element: b, len: n, .. }) => {
            same_len(m, n) && same_type(sides, a, b)
        }
        (Kind::Struct { .. }, Kind::Struct { .. }) => true,
        _ => false,
    }
}

pub(super) const fn same_len(ours: Option<u64>, theirs: Option<u64>) -> bool {
    match (ours, theirs) {
        (Some(ours), Some(theirs)) => ours == theirs,
        _ => ours.is_none() && theirs.is_none(),
    }
}

const fn same_component(sides: &Sides<'_>, ours: Component, theirs: Component) -> bool {
    match (ours, theirs) {
        // Vulkan's own `VkDeviceAddress` is a plain 64-bit integer.
        (Component::U64, Component::Address) | (Component::Address, Component::U64) => true,
        // SPIR-V, which declares no rules, stores a bool as an integer of its size.
        (Component::Bool, Component::U32 | Component::I32 | Component::U8) => {
            sides.declared.rules.is_none()
                && sides.rules.component_size(ours) == sides.rules.component_size(theirs)
        }
        _ => ours as u8 == theirs as u8,
    }
}

/// Two strides that differ, and the array or matrix of the Rust side that has the first.
pub(super) struct Strides<'a> {
    pub of: &'a Layout<'a>,
    pub ours: u64,
    pub theirs: u64,
}

/// The innermost stride that differs, since it causes the outer ones.
const fn stride_difference<'a>(of: &'a Layout<'a>, shader: &Layout<'_>) -> Option<Strides<'a>> {
    let (ours, theirs) = match (of.kind, shader.kind) {
        (Kind::Matrix { stride: m, .. }, Kind::Matrix { stride: n, .. }) => (m, n),
        (Kind::Array { element: a, stride: m, .. }, Kind::Array { element: b, stride: n, .. }) => {
            if let Some(inner) = stride_difference(a, b) {
                return Some(inner);
            }
            (m, n)
        }
        _ => return None,
    };
    if ours == theirs { None } else { Some(Strides { of, ours, theirs }) }
}

const fn dimensions(layout: &Layout<'_>) -> usize {
    match layout.kind {
        Kind::Array { element, .. } => 1 + dimensions(element),
        _ => 0,
    }
}

const fn ascends(mut members: &[Member<'_>]) -> bool {
    while let [first, rest @ ..] = members {
        if matches!(rest.first(), Some(second) if second.offset < first.offset) {
            return false;
        }
        members = rest;
    }
    true
}

/// Rust fields go in memory order, even where the shader's explicit offsets go backwards. Members
/// never overlap, so their offsets differ.
const fn next_in_memory<'a>(
    mut members: &'a [Member<'a>],
    previous: Option<&Member<'_>>,
) -> Option<&'a Member<'a>> {
    let mut next: Option<&Member<'_>> = None;
    while let [member, rest @ ..] = members {
        if !matches!(previous, Some(previous) if member.offset <= previous.offset)
            && !matches!(next, Some(next) if next.offset < member.offset)
        {
            next = Some(member);
        }
        members = rest;
    }
    next
}

/// Names that differ only in case or underscores are the same, unless each has an exact match.
const fn is_counterpart(
    ours: &str,
    host: &[Member<'_>],
    theirs: &str,
    shader: &[Member<'_>],
) -> bool {
    is_same_text(ours, theirs)
        || (same_name(ours, theirs)
            && (Member::position(host, theirs).is_none()
                || Member::position(shader, ours).is_none()))
}

const fn has_name(mut members: &[Member<'_>], name: &str) -> bool {
    while let [member, rest @ ..] = members {
        if !member.name.is_empty() && same_name(member.name, name) {
            return true;
        }
        members = rest;
    }
    false
}

/// Ignores case and underscores, so that `view_proj` is `viewProj`. A stripped name matches any.
const fn same_name(ours: &str, theirs: &str) -> bool {
    if theirs.is_empty() {
        return true;
    }
    let (mut ours, mut theirs) = (ours.as_bytes(), theirs.as_bytes());
    loop {
        (ours, theirs) = match (ours, theirs) {
            ([a, ours @ ..], [b, theirs @ ..]) if *a == *b || a.eq_ignore_ascii_case(b) => {
                (ours, theirs)
            }
            ([b'_', ours @ ..], theirs) | (ours, [b'_', theirs @ ..]) => (ours, theirs),
            ([], []) => return true,
            _ => return false,
        };
    }
}
