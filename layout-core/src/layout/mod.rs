//! The layout calculator: a tree of types with their offsets and strides, and the rules that
//! assign them. Every function is `const`, and all arithmetic is checked.
//!
//! ```
//! use stridewise_core::layout::{Component, Member, RuleSet};
//!
//! let rules = RuleSet::Std430;
//! let vec4 = rules.vector(Component::F32, 4)?;
//! let uint = rules.scalar(Component::U32)?;
//! let votes = rules.runtime_array(&uint)?;
//! let mut members = [
//!     Member::new("bounds", &vec4),
//!     Member::new("seen", &uint),
//!     Member::new("votes", &votes),
//! ];
//! let tally = rules.structure("Tally", &mut members)?;
//!
//! assert_eq!(tally.members()[2].offset, 20);
//! assert_eq!(tally.runtime_array().unwrap().len_for_range(32)?, 3);
//! # Ok::<(), stridewise_core::layout::LayoutError>(())
//! ```
#![deny(clippy::arithmetic_side_effects)]

mod align;
mod binding_sizes;
mod error;
mod model;
mod names;
mod placement;
mod rules;
mod runtime_array;

pub use align::Align;
pub use error::LayoutError;
pub use model::{Component, Kind, Layout, Matrix, Member, Origin};
pub use names::Language;
pub use placement::{Placement, StructBuilder};
pub use rules::RuleSet;
pub use runtime_array::{RuntimeArray, WHOLE_SIZE};
