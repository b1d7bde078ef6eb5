//! Values to bytes and back.

pub(crate) mod bulk;
mod destination;
mod packer;
mod part;
mod read;
mod write;

pub use destination::{Destination, FixedDestination, Refill};
pub use packer::Packer;
pub use part::Part;
pub(crate) use read::{boxed, checked, counted};
pub(crate) use write::{size_of, to_vec, write, write_chain};
