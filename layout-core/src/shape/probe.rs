//! Asks whether a type has a layout, without an error if it has none. An inherent constant wins
//! over a trait's only where its bounds hold.

use core::marker::PhantomData;

use bytemuck::Pod;

use super::Shape;
use crate::gpu::Natural;
use crate::layout::RuleSet;
use crate::mirror::NoMirror;
use crate::{Gpu, Rules};

/// The question, for `T` under `R`.
pub struct Probe<T: ?Sized, R, Form = Natural>(PhantomData<(R, Form, T)>);

impl<T: Gpu<R, Form> + ?Sized, R: Rules, Form> Probe<T, R, Form> {
    /// Yes.
    pub const HAS_LAYOUT: bool = true;
    /// Its shape.
    pub const SHAPE: Option<(RuleSet, &'static Shape)> = Some((R::RULE_SET, T::SHAPE));
}

/// The answers for every other type.
pub trait NoLayout {
    /// No.
    const HAS_LAYOUT: bool = false;
    /// It has no shape.
    const SHAPE: Option<(RuleSet, &'static Shape)> = None;
}

impl<T: ?Sized, R, Form> NoLayout for Probe<T, R, Form> {}

/// Whether all fields of a struct have a layout.
pub struct Fit<const ALL: bool>;

/// The type of a mirror's field. It exists even after an error, which rustc would otherwise repeat
/// at every use of the mirror.
pub trait MirrorOf<T: ?Sized, R, Form = Natural> {
    /// `T`'s mirror.
    type Type: Pod;
}

impl<T: Gpu<R, Form> + ?Sized, R: Rules, Form> MirrorOf<T, R, Form> for Fit<true> {
    type Type = T::Mirror;
}

impl<T: ?Sized, R, Form> MirrorOf<T, R, Form> for Fit<false> {
    type Type = NoMirror;
}
