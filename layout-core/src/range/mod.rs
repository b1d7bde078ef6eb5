//! The part of a buffer that a shader is given, and the part of a mapping that is flushed.

#[cfg(feature = "ash")]
mod ash;
mod bound;
mod error;
mod limits;
mod mapped;
mod path;
mod wgpu;

pub use bound::BoundRange;
pub use error::{RangeError, RangeFault};
pub use limits::BufferLimits;
pub use mapped::MappedMemory;
pub use path::BindingPath;
