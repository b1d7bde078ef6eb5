//! Descriptor set layouts, pool sizes and device features.

mod alignment;
mod build;
#[cfg(feature = "ash")]
mod create_info;
#[cfg(feature = "ash")]
mod device_features;
mod features;
mod layout;
mod needs;

#[cfg(feature = "ash")]
pub use self::device_features::DeviceFeatures;
pub use self::features::Feature;
pub use self::layout::{Flag, PipelineLayout, SetBinding, SetLayout};
