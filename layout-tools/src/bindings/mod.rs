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

mod merge;
pub mod metal;
mod options;
pub mod vulkan;
pub mod webgpu;

pub use merge::{Binding, Bindings, PushConstantRange};
pub use options::Options;
use stridewise_reflect::__private::Detail;
use stridewise_reflect::Error;
pub use stridewise_reflect::{Access, Count, DescriptorType, Indexing, Interface, Resource};

fn check_is_not_external(resource: &Resource, api: &str) -> Result<(), Error> {
    match resource.detail {
        Detail::ExternalTexture => Err(resource.error(
            format!("is an external texture, which {api} does not have"),
            "use `texture_2d<f32>`",
        )),
        _ => Ok(()),
    }
}
