//! How numbers are stored under a rule set, as types. The rule sets themselves, with the functions
//! that users call, are built on this in `rules`.

mod padded;

use bytemuck::Pod;

pub use self::padded::{Lanes, Padded, Stored};
use crate::layout::RuleSet;

/// What the layout of a type needs to know of a rule set. Use [`Rules`](crate::Rules) as a bound.
pub trait Packing: Sealed + Sized + Copy + 'static {
    /// The rule set as a value.
    const RULES: RuleSet;

    /// How a `bool` is stored.
    type Bool: Stored + From<bool> + Into<u32>;

    /// A scalar or vector, padded to its array stride.
    type Element<V: Lanes>: Pod;
}

pub trait Sealed {}
