//! Moves values from one layout to another, by name.

use alloc::boxed::Box;
use alloc::string::{String, ToString};
use alloc::vec;
use alloc::vec::Vec;
use core::fmt;

use super::error::Error;
use super::path::{Key, Names, Path};
use super::schema::Schema;
use crate::layout::{Kind, Layout, Matrix};
use crate::place::{Contents, Format, Place};
use crate::visible::Visible;

/// A member whose value could not be carried as it was.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Change {
    /// The member, with `[]` for each element of an array: `layers[].tint`.
    pub path: String,
    /// What happened to it.
    pub kind: ChangeKind,
}

/// The kinds of [`Change`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each variant's text names its fields")]
pub enum ChangeKind {
    /// Only the new layout has it.
    Added,
    /// Only the old layout has it.
    Dropped,
    /// Its type changed `from` one `to` another, so it was not carried.
    Retyped { from: String, to: String },
    /// Its length changed `from` one `to` another. The elements that both have were carried.
    Resized { from: u64, to: u64 },
}

impl Schema<'_> {
    /// Carries the values of `old_bytes` into `bytes`, member by member and by name, and reports
    /// those that it cannot.
    ///
    /// `bytes` gets this block's size, with as many elements in a runtime array as the old array
    /// had. What is not carried stays as it is, so `bytes` may start empty or with defaults.
    pub fn carry(
        &self,
        bytes: &mut Vec<u8>,
        old: &Schema<'_>,
        old_bytes: &[u8],
    ) -> Result<Vec<Change>, Error> {
        let ((from, old_path), (to, path)) = (old.root(), self.root());
        let old_size = old_bytes.len() as u64;
        old.require(from, &old_path, old_size)?;
        let len = to.runtime_array().map_or(0, |array| array.len_in(bytes.len() as u64));
        let mut planner = Planner { old, new: self, old_size, len, changes: Vec::new() };
        let plan = planner.plan(from, to, &path);
        self.resize(bytes, planner.len)?;
        plan.run(old_bytes, 0, bytes, 0);
        Ok(planner.changes)
    }
}

enum Plan {
    /// The offset and format of a number, before and after.
    Number((u64, Format), (u64, Format)),
    Repeat {
        count: u64,
        from_stride: u64,
        to_stride: u64,
        each: Box<Plan>,
    },
    All(Vec<Plan>),
}

impl Plan {
    fn run(&self, old: &[u8], from: u64, new: &mut [u8], to: u64) {
        match self {
            Self::Number((old_offset, old_format), (new_offset, new_format)) => {
                let mut bits = old_format.bits(&old[(from + old_offset) as usize..]);
                // Only bools differ in size.
                if old_format.size != new_format.size {
                    bits = u64::from(bits != 0);
                }
                let size = new_format.size as usize;
                new[(to + new_offset) as usize..][..size]
                    .copy_from_slice(&bits.to_le_bytes()[..size]);
            }
            Self::Repeat { count, from_stride, to_stride, each } => (0..*count).for_each(|index| {
                each.run(old, from + index * from_stride, new, to + index * to_stride)
            }),
            Self::All(plans) => plans.iter().for_each(|plan| plan.run(old, from, new, to)),
        }
    }
}

struct Planner<'s, 'o, 'n> {
    old: &'s Schema<'o>,
    new: &'s Schema<'n>,
    old_size: u64,
    /// Of the new runtime array.
    len: u64,
    changes: Vec<Change>,
}

impl Planner<'_, '_, '_> {
    fn plan<'p>(&mut self, from: Place<'p>, to: Place<'p>, path: &Path<'p>) -> Plan {
        if !is_same_type(from.layout, to.layout) {
            let (from, to) = (from.type_name(self.old.language), to.type_name(self.new.language));
            self.report(path, ChangeKind::Retyped { from, to });
            return Plan::All(Vec::new());
        }
        match (from.contents(), to.contents()) {
            (Contents::Number(old), Contents::Number(new)) => {
                Plan::Number((from.offset, old), (to.offset, new))
            }
            (Contents::List(old), Contents::List(new)) => {
                let old_len = old.len_in(self.old_size);
                let new_len = new.len.unwrap_or_else(|| {
                    self.len = old_len;
                    old_len
                });
                if old_len != new_len {
                    self.report(path, ChangeKind::Resized { from: old_len, to: new_len });
                }
                let each = Box::new(self.plan(old.first, new.first, &path.with(Key::Each)));
                let count = old_len.min(new_len);
                Plan::Repeat { count, from_stride: old.stride, to_stride: new.stride, each }
            }
            _ => self.members(from, to, path),
        }
    }

    fn members<'p>(&mut self, from: Place<'p>, to: Place<'p>, path: &Path<'p>) -> Plan {
        let (old, new) = (from.layout.members(), to.layout.members());
        let (names, mut is_carried, mut plans) = (Names::new(old), vec![false; old.len()], vec![]);
        // Without names, only a struct that has not changed at all says which member is which.
        let is_unchanged = from.layout == to.layout;
        for (index, member) in new.iter().enumerate() {
            let path = path.with(Key::Member(member.name, index));
            match if is_unchanged { Some(index) } else { names.find(member.name) } {
                Some(known) => {
                    is_carried[known] = true;
                    plans.push(self.plan(from.member(&old[known]), to.member(member), &path));
                }
                None => self.report(&path, ChangeKind::Added),
            }
        }
        for (index, member) in old.iter().enumerate().filter(|&(index, _)| !is_carried[index]) {
            self.report(&path.with(Key::Member(member.name, index)), ChangeKind::Dropped);
        }
        Plan::All(plans)
    }

    fn report(&mut self, path: &Path<'_>, kind: ChangeKind) {
        self.changes.push(Change { path: path.to_string(), kind });
    }
}

/// Lengths, strides, a matrix's order and a struct's members may all differ.
fn is_same_type(old: &Layout<'_>, new: &Layout<'_>) -> bool {
    match (old.kind, new.kind) {
        (Kind::Array { element: old, .. }, Kind::Array { element: new, .. }) => {
            is_same_type(old, new)
        }
        (Kind::Matrix { matrix: old, .. }, Kind::Matrix { matrix: new, .. }) => {
            Matrix { row_major: new.row_major, ..old } == new
        }
        (Kind::Struct { .. }, Kind::Struct { .. }) => true,
        (old, new) => old == new,
    }
}

impl fmt::Display for Change {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "`{}` ", Visible(&self.path))?;
        match &self.kind {
            ChangeKind::Added => write!(formatter, "was added"),
            ChangeKind::Dropped => write!(formatter, "was dropped"),
            ChangeKind::Retyped { from, to } => {
                write!(formatter, "changed from `{}` to `{}`", Visible(from), Visible(to))
            }
            ChangeKind::Resized { from, to } => {
                write!(formatter, "changed its length from {from} to {to}")
            }
        }
    }
}
