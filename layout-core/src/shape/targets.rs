//! What the `Pointer`s in a type point to.
//!
//! A shape cannot say so, since a constant cannot hold itself and a `Node` may point to a `Node`.
//! So the targets are a second constant. A derived struct keeps its own in a `static`, and refers to
//! that by a raw pointer, which rustc does not follow when it evaluates the constant.
#![allow(unsafe_code)]

use super::model::Shape;
use crate::layout::RuleSet;

/// The pointers in a type. An array has those of its element.
#[derive(Clone, Copy)]
pub enum Targets {
    /// It holds none.
    None,
    /// It is one.
    Pointer(&'static Target),
    /// It is a struct. Each entry has the index of a member in its layout, and that one's pointers.
    Members(&'static [(usize, Targets)]),
    /// The members from this one on are those of a flattened struct.
    Flattened(&'static Targets),
    /// They are in a `static`.
    Static(Link),
}

/// The parameters of a `Pointer`.
pub struct Target {
    pub(crate) rules: RuleSet,
    pub(crate) shape: &'static Shape,
    pub(crate) align: u64,
    /// Whether the type's own shader check fails the build.
    pub(crate) is_refuted: bool,
    pub(crate) targets: Targets,
}

/// The way to a struct's `static`.
#[derive(Clone, Copy)]
pub struct Link {
    targets: *const Targets,
    /// Where the struct is declared. Addresses cannot be compared in a constant, so this and the
    /// struct's name tell when a walk has come round to it again.
    pub(super) place: (&'static str, u32),
}

// SAFETY: to be shared between threads, the pointer must lead only to data that never changes. It is
// made from a `&'static Targets`, which has no interior mutability.
unsafe impl Sync for Link {}

impl Targets {
    /// Stands for `targets`, the `static` of a struct that is declared in `module` at `line`.
    pub const fn link(targets: &'static Self, module: &'static str, line: u32) -> Self {
        Self::Static(Link { targets, place: (module, line) })
    }
}

impl Link {
    pub(super) const fn targets(self) -> Targets {
        // SAFETY: the read needs a pointer to a live `Targets`. The field is private, and only ever
        // set from a `&'static Targets`.
        unsafe { *self.targets }
    }
}
