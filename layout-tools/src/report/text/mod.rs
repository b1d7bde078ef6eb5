//! Reports for a terminal.

mod bindings;
mod style;

pub use bindings::{metal, vulkan, webgpu};
pub use style::Text;
