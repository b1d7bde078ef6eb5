//! Reports for a terminal.

mod bindings;
mod layout;
mod map;
mod style;

pub use bindings::{metal, vulkan, webgpu};
pub use layout::{MOST_LINES, comparison, layout};
pub use style::Text;
