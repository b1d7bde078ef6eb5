//! The resources that shaders bind, and the Vulkan, Metal and WebGPU layouts for them.
//!
//! A [`Reader`](stridewise_reflect::Reader) gives each shader's [`Interface`], [`Bindings`] merges those of one
//! pipeline, and each API's layout is made from that and the host's [`Options`].
//!
//! ```no_run
//! # use stridewise_tools::bindings::{Bindings, Options};
//! let bindings = Bindings::read(["scene.vert", "scene.frag"])?;
//! let layout = bindings.vulkan(&Options::new().unbounded_max(1024))?;
//! for set in &layout.sets {
//!     println!("set {} has {} bindings", set.set, set.bindings.len());
//! }
//! # Ok::<(), stridewise_reflect::Error>(())
//! ```

mod binding;
mod blocks;
mod merge;
pub mod metal;
mod options;
pub mod vulkan;
pub mod webgpu;

pub use binding::Binding;
pub use merge::{Bindings, PushConstantRange};
pub use options::Options;
pub use stridewise_reflect::{Access, Count, DescriptorType, Indexing, Interface, Resource};
