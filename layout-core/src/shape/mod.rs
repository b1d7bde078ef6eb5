//! All that is known of a Rust type at compile time: its GPU layout, its own memory, its mirror.
//!
//! Building a shape never panics. A type with no layout carries a [`Fault`], which `verify` raises
//! once, at the field to blame.
//!
//! A shape has one pointer to its parts, and its layout has none back to a shape. `anchor` says why.

mod anchor;
mod arrays;
mod by_rules;
mod check;
mod encase;
mod fault;
mod fields;
mod follow;
mod in_place;
mod leaves;
mod model;
mod plain;
mod pointed;
mod structure;
mod targets;
mod verify;
mod writers;

pub use anchor::Anchor;
pub(crate) use arrays::{array_layout, array_memory};
pub use check::{Check, Derived, Reading};
pub(crate) use check::{checkable, differences};
pub use fields::field;
pub(crate) use model::{Access, NOTHING, Parts, position};
pub use model::{Field, Fields, Shape, Struct};
pub use plain::form;
pub(crate) use plain::forms;
pub use structure::MirrorPlan;
pub(crate) use targets::Target;
pub use targets::Targets;
pub use verify::{MirrorKind, Verdict, raise_at, verify};
