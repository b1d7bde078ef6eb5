//! The `no_std` core of [stridewise](https://docs.rs/stridewise), which re-exports it.
#![no_std]
#![deny(unsafe_code)]
#![cfg_attr(docsrs, feature(doc_cfg))]

#[cfg(target_endian = "big")]
compile_error!(
    "stridewise needs a little-endian host, since it copies numbers to the GPU as they are"
);

extern crate alloc;

#[macro_use]
mod message;

mod bytes;
#[doc(hidden)]
pub mod compare;
#[cfg(feature = "constants")]
mod constants;
mod error;
mod gpu;
pub mod layout;
mod mirror;
mod out;
mod packing;
mod place;
mod range;
mod rules;
mod shape;
mod types;
#[cfg(feature = "values")]
pub mod value;
#[cfg(feature = "vertex")]
mod vertex;
mod visible;
#[doc(hidden)]
pub mod wgpu_versions;

pub use bytes::{Destination, FixedDestination, Packer, Part, Refill};
#[cfg(feature = "constants")]
pub use constants::Specialization;
#[cfg(all(feature = "ash", feature = "constants"))]
pub use constants::VulkanConstants;
pub use error::Error;
pub use gpu::{FromGpu, Gpu, layout_of};
pub use message::Message;
pub use mirror::Mirror;
pub use packing::Padded;
pub use range::{BindingPath, BoundRange, BufferLimits, MappedMemory, RangeError, RangeFault};
pub use rules::{Cbuffer, Metal, Rules, Scalar, Std140, Std430};
pub use types::{Bool32, DeviceAddress, F16, Matrix, Pointer, RowMajor, Vector};
#[cfg(feature = "vertex")]
pub use vertex::{VertexAttribute, VertexFormat, VertexInput};

/// What generated code calls. It may change in any release.
#[doc(hidden)]
pub mod __private {
    pub use alloc::boxed::Box;

    pub use crate::compare::declare;
    #[cfg(feature = "constants")]
    pub use crate::constants::{
        Prefixed, RustName, Setting, ShaderConstant, Slot, check_setting, fitted,
    };
    pub use crate::gpu::{
        AsMatrix, AsVector, Choice, Chosen, Fallback, Inferred, Inherited, Natural, PaddedColumns,
        Probe, differences, members, write_default, write_zeros,
    };
    pub use crate::layout::Component;
    pub use crate::mirror::{
        Fit, MirrorOf, NoMirror, UnsizedMirror, mirror_bytes, new_boxed, tail_view, tail_view_mut,
        view, view_mut,
    };
    pub use crate::out::Out;
    pub use crate::packing::Packing;
    pub use crate::place::{Contents, Format, List, Piece, Place};
    pub use crate::shape::{MirrorPlan, Shape, form};
    pub use crate::types::Column;
    pub use crate::visible::{Visible, is_invisible};
    pub use crate::{
        __mirror_struct as mirror_struct, __sized_mirror as sized_mirror,
        __unsized_mirror as unsized_mirror,
    };

    #[cfg(feature = "vertex")]
    pub mod vertex {
        pub use crate::vertex::*;
    }

    /// What every derive needs, under names that clash with no user's. Full paths at each use
    /// would make `cargo check` markedly slower.
    pub mod short {
        pub use core::clone::Clone as __Clone;
        pub use core::convert::{From as __From, TryFrom as __TryFrom};
        pub use core::fmt as __fmt;
        pub use core::marker::Copy as __Copy;
        pub use core::mem::{offset_of as __offset_of, size_of as __size_of};
        pub use core::result::Result as __Result;

        pub use bytemuck::{Pod as __Pod, Zeroable as __Zeroable};

        pub use crate::gpu::members::{
            self as __members, Formed as __Formed, Unlisted as __Unlisted, formed as __formed,
            list as __list,
        };
        pub use crate::gpu::{
            Fallback as __Fallback, Fold as __Fold, Places as __Places, Probe as __Probe,
            index as __index,
        };
        pub use crate::mirror::{
            debug_mirror as __debug_mirror, from_mirror as __from_mirror, to_mirror as __to_mirror,
        };
        pub use crate::out::Out as __Out;
        pub use crate::shape::{
            Anchor as __Anchor, Fields as __Fields, MirrorKind as __MirrorKind, Shape as __Shape,
            Struct as __Struct, Targets as __Targets, field as __field, raise_at as __raise_at,
            verify as __verify,
        };
        pub use crate::{
            Error as __Error, FromGpu as __FromGpu, Gpu as __Gpu, Mirror as __Mirror,
            Rules as __Rules,
        };
    }
}
