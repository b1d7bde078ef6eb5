//! The resources that shaders bind, and the Vulkan, Metal and WebGPU layouts for them.
//!
//! A [`Reader`](crate::Reader) gives each shader's [`Interface`], [`Bindings`] merges those of one
//! pipeline, and each API's layout is made from that and the host's [`Options`].
//!
//! ```no_run
//! # use layout_reflect::bindings::{Bindings, Options};
//! let bindings = Bindings::read(["scene.vert", "scene.frag"])?;
//! let layout = bindings.vulkan(&Options::new().unbounded_max(1024))?;
//! for set in &layout.sets {
//!     println!("set {} has {} bindings", set.set, set.bindings.len());
//! }
//! # Ok::<(), layout_reflect::Error>(())
//! ```

pub(crate) mod format;
pub(crate) mod interface;
mod merge;
pub mod metal;
mod options;
pub(crate) mod resource;
pub mod vulkan;
pub mod webgpu;

pub use interface::Interface;
pub use merge::{Binding, Bindings, PushConstantRange};
pub use options::Options;
pub use resource::{Access, Count, DescriptorType, Indexing, Resource};
