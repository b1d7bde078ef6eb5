//! The JSON formats. Each stays as it is within its `format` number, except that keys may be added.

mod bindings;
mod check;
mod layouts;
mod vertex;
mod write;

pub use bindings::{metal, vulkan, webgpu};
pub use check::check;
pub use layouts::{layouts, shader};
