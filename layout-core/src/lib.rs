//! The `no_std` core of [stridewise](https://docs.rs/stridewise), which re-exports it.
#![no_std]
#![deny(unsafe_code)]

#[macro_use]
mod message;

pub mod compare;
pub mod layout;

pub use message::Message;
