//! Keeps the time of a build in step with its source, however structs nest.
//!
//! rustc follows every path through a constant's pointers, to hash it and to collect what it needs,
//! and stops only at a `static`. A struct that holds two of another has twice that one's paths.

use super::model::{Host, NOTHING, Parts, Shape};
use crate::layout::Layout;

/// What the `static` of a derived struct holds. It is left empty unless the struct has many paths,
/// since all that it points to becomes data in the object file.
pub struct Anchor {
    shape: Shape,
    layout: Layout<'static>,
    memory: Layout<'static>,
}

const MOST_PATHS: u32 = 48;

impl Anchor {
    /// The value of the `static` that `this` refers to.
    pub const fn new(shape: &Shape, this: &'static Self) -> Self {
        if shape.paths <= MOST_PATHS {
            return Self {
                shape: Shape::new(&NOTHING, Parts::Bytes),
                layout: NOTHING,
                memory: NOTHING,
            };
        }
        let (memory, host) = match shape.host.memory {
            Some(memory) => (*memory, Host { memory: Some(&this.memory), ..shape.host }),
            None => (NOTHING, shape.host),
        };
        Self {
            shape: Shape { layout: &this.layout, host, paths: 1, ..*shape },
            layout: *shape.layout,
            memory,
        }
    }

    /// `shape`, or its copy in the `static`.
    pub const fn or(&'static self, shape: &'static Shape) -> &'static Shape {
        if shape.paths <= MOST_PATHS { shape } else { &self.shape }
    }
}
