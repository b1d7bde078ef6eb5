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
pub mod compare;
mod error;
mod gpu;
pub mod layout;
mod mirror;
mod range;
mod rules;
mod shape;
mod types;

pub use bytes::{Destination, FixedDestination, Packer, Part, Refill};
pub use error::Error;
pub use gpu::{FromGpu, Gpu, layout_of};
pub use message::Message;
pub use mirror::{Mirror, Padded};
pub use range::{BindingPath, BoundRange, BufferLimits, MappedMemory, RangeError, RangeFault};
pub use rules::{Cbuffer, Metal, Rules, Scalar, Std140, Std430};
pub use types::{Bool32, DeviceAddress, F16, Matrix, RowMajor, Vector};

/// What generated code calls. It may change in any release.
#[doc(hidden)]
pub mod __private {
    pub use alloc::boxed::Box;
    pub use bytemuck::{Pod, Zeroable};

    pub use crate::bytes::Out;
    pub use crate::gpu::{AsMatrix, AsVector, Inherited, Natural, PaddedColumns};
    pub use crate::mirror::{
        NoMirror, UnsizedMirror, debug_mirror, from_mirror, mirror_bytes, new_boxed, tail_view,
        tail_view_mut, to_mirror, view, view_mut,
    };
    pub use crate::shape::{
        Fields, Fit, MirrorKind, MirrorOf, NoLayout, Probe, Shape, Struct, Verdict, declare, field,
        raise, raise_at, verify, verify_shader,
    };
}
