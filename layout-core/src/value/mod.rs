//! Reads and writes the bytes of any block, with no Rust type for the block.
//!
//! ```
//! use stridewise_core::layout::{Component, Language, Member, RuleSet};
//! use stridewise_core::value::Schema;
//!
//! // A schema usually comes from a shader: `shader.schema("Material")?`.
//! let rules = RuleSet::Std140;
//! let (float, vec3) = (rules.scalar(Component::F32)?, rules.vector(Component::F32, 3)?);
//! let mut members = [Member::new("roughness", &float), Member::new("tint", &vec3)];
//! let layout = rules.structure("Material", &mut members)?;
//!
//! let material = Schema::new(&layout, Language::Glsl);
//! let mut bytes = material.zeroed(0)?;
//! assert_eq!(material.set(&mut bytes, "tint", &[1.0_f32, 0.5, 0.25])?, 16..28);
//! assert_eq!(material.get::<f32>(&bytes, "tint.y")?, 0.5);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod borrowed;
mod carry;
#[cfg(feature = "serde")]
mod convert;
#[cfg(feature = "serde")]
mod deserialize;
mod error;
mod extent;
mod locate;
mod path;
mod schema;
#[cfg(feature = "serde")]
mod serialize;
mod slot;

pub use borrowed::Value;
pub use carry::{Change, ChangeKind};
pub use error::{Error, ErrorKind};
pub use locate::Located;
#[doc(hidden)]
pub use path::{Key, Path};
pub use schema::Schema;
pub use slot::Slot;

pub use crate::place::Number;
