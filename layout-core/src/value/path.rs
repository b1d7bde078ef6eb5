//! How a place is spelled: `layers[2].tint.x`.
#![allow(missing_docs, reason = "only our own crates see it")]

use alloc::collections::BTreeMap;
use alloc::format;
use alloc::string::{String, ToString};
use alloc::vec::Vec;
use core::fmt::{self, Write};

use crate::layout::Member;
use crate::place::Place;

const COMPONENTS: [&str; 4] = ["x", "y", "z", "w"];
const CHANNELS: [&str; 4] = ["r", "g", "b", "a"];

/// One step of a path.
#[derive(Clone, Copy, Debug)]
pub enum Key<'a> {
    /// A member's name, and its index, which stands in for a name that was stripped.
    Member(&'a str, usize),
    Index(u64),
    /// Of a vector.
    Component(u64),
    /// Each element of an array.
    Each,
}

/// The steps to a place.
#[derive(Clone, Debug, Default)]
pub struct Path<'a>(pub Vec<Key<'a>>);

impl Key<'_> {
    /// Element `index` of the list at `place`.
    pub fn element(place: Place<'_>, index: u64) -> Self {
        if place.is_vector() { Self::Component(index) } else { Self::Index(index) }
    }
}

impl<'a> Path<'a> {
    /// The path one step further.
    #[must_use]
    pub fn with(&self, key: Key<'a>) -> Self {
        Self(self.0.iter().copied().chain([key]).collect())
    }
}

impl fmt::Display for Key<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Member("", index) => write!(formatter, "#{index}"),
            Self::Member(name, _) => formatter.write_str(name),
            Self::Index(index) => write!(formatter, "[{index}]"),
            Self::Component(index) => formatter.write_str(COMPONENTS[index as usize]),
            Self::Each => formatter.write_str("[]"),
        }
    }
}

impl fmt::Display for Path<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (position, key) in self.0.iter().enumerate() {
            if position > 0 && matches!(key, Key::Member(..) | Key::Component(_)) {
                formatter.write_char('.')?;
            }
            key.fmt(formatter)?;
        }
        Ok(())
    }
}

pub(super) enum Step<'a> {
    Name(&'a str),
    Index(u64),
}

/// The first step of `text`, and the rest. `None` if it starts with no step.
pub(super) fn split(text: &str, is_first: bool) -> Option<(Step<'_>, &str)> {
    if let Some(inside) = text.strip_prefix('[') {
        let (index, rest) = inside.split_once(']')?;
        return Some((Step::Index(index.trim().parse().ok()?), rest));
    }
    let text = if is_first { text } else { text.strip_prefix('.')? };
    let (name, rest) = text.split_at(text.find(['.', '[']).unwrap_or(text.len()));
    (!name.is_empty()).then_some((Step::Name(name), rest))
}

pub(super) fn component(name: &str) -> Option<u64> {
    let position = |names: [&str; 4]| names.iter().position(|&known| known == name);
    position(COMPONENTS).or(position(CHANNELS)).map(|index| index as u64)
}

/// The member called `name`, or the third for `#2`.
pub(super) fn member(members: &[Member<'_>], name: &str) -> Option<usize> {
    let named = Member::position(members, name).filter(|_| !name.is_empty());
    named.or_else(|| name.strip_prefix('#')?.parse().ok().filter(|&index| index < members.len()))
}

/// Finds many members of one struct, where a search for each would be quadratic.
pub(super) struct Names<'a> {
    members: &'a [Member<'a>],
    sorted: BTreeMap<&'a str, usize>,
}

impl<'a> Names<'a> {
    pub fn new(members: &'a [Member<'a>]) -> Self {
        const SHORT: usize = 32;
        let long = if members.len() > SHORT { members } else { &[] };
        let named = long.iter().enumerate().filter(|(_, member)| !member.name.is_empty());
        Self { members, sorted: named.map(|(index, member)| (member.name, index)).collect() }
    }

    pub fn find(&self, name: &str) -> Option<usize> {
        let numbered = name.strip_prefix('#').and_then(|index| index.parse::<usize>().ok());
        match numbered {
            Some(index) if self.members.get(index).is_some_and(|it| it.name.is_empty()) => numbered,
            None if !self.sorted.is_empty() => self.sorted.get(name).copied(),
            _ => member(self.members, name),
        }
    }
}

/// "`Light` has no such member; it has `position`, `range`".
pub(super) fn no_such_member(owner: &str, members: &[Member<'_>]) -> String {
    const MOST: usize = 20;
    let names = members.iter().enumerate().take(MOST);
    let names: Vec<_> = names.map(|(at, it)| format!("`{}`", Key::Member(it.name, at))).collect();
    let more = match members.len().saturating_sub(MOST) {
        0 => String::new(),
        more => format!(" and {more} more"),
    };
    let known = if names.is_empty() { "none".to_string() } else { names.join(", ") };
    format!("`{owner}` has no such member; it has {known}{more}")
}
