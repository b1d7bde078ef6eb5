//! A shape as the target of a `Pointer`.

use super::check::{checkable, subject};
use super::model::{Parts, Shape};
use crate::compare::Subject;
use crate::layout::RuleSet;

impl Shape {
    /// The same address in a `Pointer`.
    pub(crate) const fn typed_pointer(&self) -> Self {
        Self { holds_pointer: true, is_plain: false, ..*self }
    }

    /// The element if it is a runtime array, and otherwise itself; and which of the two.
    pub(super) const fn pointed_element(&'static self) -> (&'static Self, bool) {
        match self.parts {
            Parts::Elements(element) if self.is_runtime_array => (element, true),
            _ => (self, false),
        }
    }

    /// What the address of a value is a multiple of, if it is at least one of `least`.
    pub(crate) const fn address_align(&'static self, least: u64) -> u64 {
        let own = self.pointed_element().0.layout.align.get();
        if own > least { own } else { least }
    }

    /// The bytes from one value to the next.
    pub(crate) const fn address_stride(&'static self, rules: RuleSet) -> u64 {
        let layout = match subject(rules, checkable(rules, self)) {
            Some(Subject { is_only_cast: true, layout, .. }) => return layout.size,
            _ => self.layout,
        };
        match (layout.runtime_array(), rules.stride(layout)) {
            (None, Ok(stride)) => stride,
            _ => message!(
                "`",
                layout.glsl_name(),
                "` has no fixed size, so a pointer cannot step over it"
            )
            .raise(),
        }
    }
}
