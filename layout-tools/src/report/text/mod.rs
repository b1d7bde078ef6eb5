//! Reports for a terminal.

mod bindings;
mod dump;
mod layout;
mod map;
mod style;
mod vertex;

pub use bindings::{metal, vulkan, webgpu};
pub use dump::{differences, dump};
pub use layout::{MOST_LINES, comparison, layout};
pub use style::Text;
pub use vertex::vertex_inputs;
