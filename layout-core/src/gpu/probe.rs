//! Asks whether a type implements a trait, without an error if it does not. An inherent constant
//! wins over a trait's only where its bounds hold.

use core::marker::PhantomData;

use bytemuck::{NoUninit, Pod};

use super::{Gpu, Natural};
use crate::packing::Packing;
use crate::shape::{Derived, Shape};

/// The questions, for `T` under `R`.
pub struct Probe<T: ?Sized, R, Form = Natural>(PhantomData<(R, Form, T)>);

#[allow(missing_docs, reason = "`Fallback` has them")]
impl<T: Gpu<R, Form> + ?Sized, R: Packing, Form> Probe<T, R, Form> {
    pub const SHAPE: Option<&'static Shape> = Some(T::SHAPE);
    pub const DERIVED: Option<Derived> = Some((R::RULES, T::SHAPE, T::TARGETS));
}

#[allow(missing_docs, reason = "`Fallback` has it")]
impl<T: Pod, R> Probe<T, R> {
    pub const IS_POD: bool = true;
}

#[allow(missing_docs, reason = "`Fallback` has it")]
impl<T: NoUninit, R> Probe<T, R> {
    pub const HAS_BYTES: bool = true;
}

/// The answers for every other type.
pub trait Fallback {
    /// Its shape, if it has one.
    const SHAPE: Option<&'static Shape> = None;
    /// The same, with the rule set and the targets of its pointers.
    const DERIVED: Option<Derived> = None;
    /// Whether it is `Pod`.
    const IS_POD: bool = false;
    /// Whether `bytemuck::bytes_of` takes it.
    const HAS_BYTES: bool = false;
}

impl<T: ?Sized, R, Form> Fallback for Probe<T, R, Form> {}
