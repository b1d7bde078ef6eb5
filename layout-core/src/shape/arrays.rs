//! The shapes of arrays.

use super::model::{Fault, Footprint, Host, Parts, Problem, Shape};
use crate::layout::{Kind, Layout, LayoutError, RuleSet};

pub(crate) const fn array_layout(
    rules: RuleSet,
    element: &Shape,
    len: Option<usize>,
) -> Result<Layout<'static>, LayoutError> {
    rules.any_array(element.layout, if let Some(len) = len { Some(len as u64) } else { None })
}

pub(crate) const fn array_memory(element: &'static Shape, len: usize) -> Option<Layout<'static>> {
    let Some(memory) = element.memory() else { return None };
    let (len, stride) = (len as u64, element.host.size as u64);
    let kind = Kind::Array { element: memory, len: Some(len), stride };
    Some(Layout { size: len * stride, align: memory.align, kind })
}

impl Shape {
    /// `[T; len]`, or `[T]` without a length, where `Element` is the mirror of a padded `T`.
    pub(crate) const fn array<Element>(
        element: &'static Self,
        len: Option<usize>,
        layout: &'static Result<Layout<'static>, LayoutError>,
        memory: &'static Option<Layout<'static>>,
    ) -> Self {
        let (parts, is_runtime_array) = (Parts::Elements(element), len.is_none());
        let holds_pointer = element.holds_pointer;
        let (count, host) = match len {
            Some(len) => {
                let (size, memory) = (element.host.size * len, memory.as_ref());
                (len, Host { size, coincides: false, is_dense: false, memory, ..element.host })
            }
            None => (1, Host::ELSEWHERE),
        };
        let layout = match (element.fault, layout) {
            (Some(fault), _) => {
                let faulty = Self::faulty(fault.inside(0), parts);
                return Self { host, holds_pointer, is_runtime_array, ..faulty };
            }
            (_, Err(error)) => return Self::faulty(Fault::of(Problem::Layout(*error)), parts),
            (_, Ok(layout)) if layout.padded_size() > isize::MAX as u64 => {
                return Self::faulty(Fault::of(Problem::TooLarge(layout.size)), parts);
            }
            (_, Ok(layout)) => layout,
        };
        let Kind::Array { stride, .. } = layout.kind else { unreachable!() };
        let mirror = match element.mirror {
            Some(_) if size_of::<Element>() as u64 == stride => {
                Some(Footprint { size: stride * count as u64, align: align_of::<Element>() as u64 })
            }
            _ => None,
        };
        let is_even = element.host.coincides && element.host.size as u64 == stride;
        let coincides = is_even && len.is_some();
        let is_cast = matches!(element.owner, Some(owner) if owner.is_cast());
        Self {
            host: Host { coincides, is_dense: coincides && element.host.is_dense, ..host },
            mirror,
            has_enum: element.has_enum,
            // The last element is written apart from the loop.
            weight: element.weight.saturating_mul(2),
            paths: element.paths.saturating_add(1),
            is_plain: element.is_plain,
            wider_align: element.wider_align,
            has_loose_elements: element.has_loose_elements || (is_cast && !is_even),
            holds_pointer,
            is_runtime_array,
            ..Self::new(layout, parts)
        }
    }
}
