//! The half of `constant!`, `prefix` and `#[derive(Specialization)]` that needs Rust's types. The
//! macros read the shader, and these functions compare what they found.
#![allow(missing_docs, reason = "only generated code sees most of it")]

mod literal;
mod prefix;
mod specialization;

pub use literal::fitted;
pub use prefix::{Prefixed, RustName, ShaderConstant};
#[cfg(feature = "ash")]
pub use specialization::VulkanConstants;
pub use specialization::{Setting, Slot, Specialization, check_setting};
