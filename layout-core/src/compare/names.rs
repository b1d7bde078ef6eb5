//! When two names are the same, and which names mean padding.

use alloc::string::String;

use crate::layout::Member;
use crate::message::is_same_text;

/// Ignores case and underscores, so that `view_proj` is `viewProj`.
pub const fn is_same_name(ours: &str, theirs: &str) -> bool {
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

/// What is left of a name without case and underscores. Two names that are [the same](is_same_name)
/// leave the same.
pub fn folded(name: &str) -> String {
    name.replace('_', "").to_ascii_lowercase()
}

/// `pad`, `padding`, `unused` or `reserved`, with nothing else but a count: `pad0`, `unused_b`,
/// `endPadding`. After a leading underscore it may have any other words: `_webgl2_padding_8b`.
/// `pad_x` and `padding_left` are data.
pub const fn is_padding_name(name: &str) -> bool {
    let mut rest = name.as_bytes();
    let may_say_more = matches!(rest, [b'_', ..]);
    if !matches!(rest, [b'_' | b'p' | b'P' | b'u' | b'U' | b'r' | b'R' | b'e' | b't', ..]) {
        return false;
    }
    let mut says_padding = false;
    while let [first, after @ ..] = rest {
        if !first.is_ascii_alphabetic() {
            rest = after;
            continue;
        }
        let (word, after) = rest.split_at(word_len(rest));
        let word = Lowercase::of(word);
        match word.as_bytes() {
            b"pad" | b"padding" | b"unused" | b"reserved" => says_padding = true,
            [b'a'..=b'f'] if says_padding => {}
            b"end" | b"tail" if !says_padding => {}
            _ if may_say_more => {}
            _ => return false,
        }
        rest = after;
    }
    says_padding
}

/// A word ends before a digit, an underscore, or a capital that follows a small letter.
const fn word_len(text: &[u8]) -> usize {
    let mut len = 1;
    while len < text.len()
        && text[len].is_ascii_alphabetic()
        && !(text[len].is_ascii_uppercase() && text[len - 1].is_ascii_lowercase())
    {
        len += 1;
    }
    len
}

/// A word that is short enough to be one of those that mean padding, or else an empty one.
struct Lowercase([u8; 8], usize);

impl Lowercase {
    const fn of(word: &[u8]) -> Self {
        let mut bytes = [0; 8];
        let Some((room, _)) = bytes.split_at_mut_checked(word.len()) else { return Self(bytes, 0) };
        room.copy_from_slice(word);
        room.make_ascii_lowercase();
        Self(bytes, word.len())
    }

    const fn as_bytes(&self) -> &[u8] {
        self.0.split_at(self.1).0
    }
}

/// Finds members by name. Const evaluation is slow and has no hash map, so a Bloom filter, built on
/// first use, spares nearly every search for a name that is not there.
pub(super) struct Names<'a> {
    pub members: &'a [Member<'a>],
    is_exact: bool,
    /// Of the names without case and underscores, and of the names as they are.
    filters: [Option<[u64; 512]>; 2],
}

impl<'a> Names<'a> {
    pub const fn exact(members: &'a [Member<'a>]) -> Self {
        Self { members, is_exact: true, filters: [None, None] }
    }

    pub const fn loose(members: &'a [Member<'a>]) -> Self {
        Self { members, is_exact: false, filters: [None, None] }
    }

    pub const fn are_same(&self, left: &str, right: &str) -> bool {
        !left.is_empty()
            && (is_same_text(left, right) || !self.is_exact && is_same_name(left, right))
    }

    /// Whether a member, or one of a struct that is a member, may have this name.
    pub const fn may_have(&mut self, name: &str) -> bool {
        self.passes(name, self.is_exact)
    }

    const fn passes(&mut self, name: &str, is_exact: bool) -> bool {
        let filter = &mut self.filters[is_exact as usize];
        if filter.is_none() {
            let mut words = [0; 512];
            insert_all(&mut words, self.members, is_exact);
            *filter = Some(words);
        }
        let (Some(words), [a, b]) = (filter, bits(name, is_exact)) else { return true };
        words[a / 64] & 1 << (a % 64) != 0 && words[b / 64] & 1 << (b % 64) != 0
    }

    pub const fn find_exact(&mut self, name: &str) -> Option<usize> {
        if self.passes(name, true) { Member::position(self.members, name) } else { None }
    }

    /// The index of the member of this name, which is often `guess`. An exact match wins.
    pub const fn find_near(&mut self, guess: usize, name: &str) -> Option<usize> {
        let guessed = if guess < self.members.len() { self.members[guess].name } else { "" };
        if self.are_same(guessed, name)
            && (is_same_text(guessed, name) || self.find_exact(name).is_none())
        {
            return Some(guess);
        }
        self.find(name)
    }

    pub const fn find(&mut self, name: &str) -> Option<usize> {
        if name.is_empty() || !self.may_have(name) {
            return None;
        }
        if let Some(index) = Member::position(self.members, name) {
            return Some(index);
        }
        let mut members = self.members;
        while let [earlier @ .., last] = members {
            if self.are_same(last.name, name) {
                return Some(earlier.len());
            }
            members = earlier;
        }
        None
    }
}

const fn insert_all(filter: &mut [u64; 512], mut members: &[Member<'_>], is_exact: bool) {
    while let [member, rest @ ..] = members {
        let [a, b] = bits(member.name, is_exact);
        filter[a / 64] |= 1 << (a % 64);
        filter[b / 64] |= 1 << (b % 64);
        insert_all(filter, member.layout.members(), is_exact);
        members = rest;
    }
}

/// Two places in the filter, from a polynomial hash that cannot overflow.
const fn bits(name: &str, is_exact: bool) -> [usize; 2] {
    let (mut bytes, mut hash) = (name.as_bytes(), 0_u64);
    let case_bit = if is_exact { 0 } else { 0x20 };
    while let [byte, rest @ ..] = bytes {
        if is_exact || *byte != b'_' {
            hash = (hash + (*byte | case_bit) as u64) * 2_654_435_761 % 2_147_483_647;
        }
        bytes = rest;
    }
    [(hash % 32_768) as usize, (hash / 32_768 % 32_768) as usize]
}
