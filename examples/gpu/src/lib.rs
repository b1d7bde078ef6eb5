//! Just enough Vulkan to run compute shaders, shared by the examples and the conformance suites.
//!
//! The validation layer is on wherever it is installed, and anything that it says makes
//! [`Vulkan::finish`] fail. Set `STRIDEWISE_REQUIRE_VALIDATION=1` to fail without the layer.

mod buffer;
mod device;
mod instance;
mod kernel;

pub use buffer::Buffer;
pub use device::{Owned, Vulkan};
pub use instance::{Finding, Instance};
pub use kernel::Kernel;
