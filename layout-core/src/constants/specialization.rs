//! The values that a pipeline gives to specialization constants and WGSL overrides.

use alloc::vec::Vec;

#[cfg(feature = "ash")]
use ash::vk;

use crate::layout::{Component, Kind, Language};
use crate::place::{Format, Number};
use crate::shape::Shape;
use crate::{Gpu, Std430};

/// A struct whose fields set a shader's specialization constants, or WGSL's overrides. The derive
/// of the same name implements it, and has an example.
pub trait Specialization {
    #[doc(hidden)]
    const SLOTS: &'static [Slot];

    /// The [`Setting::bits`] of the field that has the slot at `index`.
    #[doc(hidden)]
    fn bits(&self, index: usize) -> Option<u64>;

    /// The `constants` of wgpu's `PipelineCompilationOptions`, in every version of wgpu. A
    /// constant that has an id goes by that, as wgpu requires.
    fn wgpu_constants(&self) -> Vec<(&'static str, f64)> {
        const { check_for_wgpu(Self::SLOTS) }
        given(self).map(|(slot, bits)| (slot.key, as_f64(slot.component, bits))).collect()
    }

    /// The values as Vulkan takes them. Call [`info`](VulkanConstants::info) on the result.
    #[cfg(feature = "ash")]
    fn vulkan_constants(&self) -> VulkanConstants {
        const { check_for_vulkan(Self::SLOTS) }
        let entry = |((slot, bits), offset): ((&Slot, u64), usize)| {
            let (constant_id, size) = (slot.id.unwrap_or(0), slot.component.size() as usize);
            (vk::SpecializationMapEntry { constant_id, offset: offset as u32, size }, bits)
        };
        let (entries, data) = given(self).zip((0..).step_by(size_of::<u64>())).map(entry).unzip();
        VulkanConstants { entries, data }
    }
}

/// Owns what a `vk::SpecializationInfo` points to. See [`Specialization::vulkan_constants`].
#[cfg(feature = "ash")]
#[derive(Clone)]
pub struct VulkanConstants {
    entries: Vec<vk::SpecializationMapEntry>,
    /// Eight bytes for each entry, so that every value is aligned.
    data: Vec<u64>,
}

#[cfg(feature = "ash")]
impl VulkanConstants {
    /// For `vk::PipelineShaderStageCreateInfo::specialization_info`.
    pub fn info(&self) -> vk::SpecializationInfo<'_> {
        let data = bytemuck::cast_slice(&self.data);
        vk::SpecializationInfo::default().map_entries(&self.entries).data(data)
    }
}

#[cfg(feature = "ash")]
impl core::fmt::Debug for VulkanConstants {
    fn fmt(&self, formatter: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
        let ids = self.entries.iter().map(|entry| entry.constant_id);
        formatter.debug_map().entries(ids.zip(&self.data)).finish()
    }
}

/// The constant that a field sets.
pub struct Slot {
    /// Its id in decimal, or else its name.
    pub key: &'static str,
    pub id: Option<u32>,
    pub component: Component,
}

/// The type of a field. `None` leaves the shader's default.
#[diagnostic::on_unimplemented(
    message = "`{Self}` cannot be the value of a specialization constant",
    note = "use a number, `bool`, a type that derives `Std430` and is one number, or an `Option` \
            of those; leave other fields out with `#[layout(skip)]`"
)]
pub trait Setting {
    const SHAPE: &'static Shape;
    const IS_OPTIONAL: bool = false;

    /// Its bytes on the GPU, followed by zeros.
    fn bits(&self) -> Option<u64>;
}

#[diagnostic::do_not_recommend]
impl<T: Gpu<Std430>> Setting for T {
    const SHAPE: &'static Shape = <T as Gpu<Std430>>::SHAPE;

    fn bits(&self) -> Option<u64> {
        let mut bytes = [0; 8];
        Std430::write(self, &mut bytes).expect("the derive has checked that it is one number");
        Some(u64::from_le_bytes(bytes))
    }
}

#[diagnostic::do_not_recommend]
impl<T: Gpu<Std430>> Setting for Option<T> {
    const SHAPE: &'static Shape = <T as Gpu<Std430>>::SHAPE;
    const IS_OPTIONAL: bool = true;

    fn bits(&self) -> Option<u64> {
        self.as_ref()?.bits()
    }
}

/// Fails the build unless `T` can set a constant of `component`. `declared` gives the constant's
/// type and place in words.
#[track_caller]
pub const fn check_setting(
    (shape, is_optional): (&'static Shape, bool),
    field: &str,
    component: Component,
    declared: &str,
    is_required: bool,
) {
    let layout = shape.faultless().layout;
    let (ours, remark) = match layout.kind {
        Kind::Scalar(Component::Address) if matches!(component, Component::U64) => return,
        Kind::Scalar(ours) if ours as u8 != component as u8 => (message!(rust_name(ours)), ""),
        Kind::Scalar(_) if is_required && is_optional => {
            (message!("Option<", rust_name(component), ">"), ", with no default")
        }
        Kind::Scalar(_) => return,
        _ => (layout.glsl_name(), ""),
    };
    let mut text = message!("`", field, "` is `", ours, "` in Rust, but ", declared, remark);
    say!(text, "; make it `", rust_name(component), "`");
    text.raise();
}

/// WGSL spells numbers as Rust does.
const fn rust_name(component: Component) -> &'static str {
    component.name(Language::Wgsl)
}

fn given<T: Specialization + ?Sized>(value: &T) -> impl Iterator<Item = (&'static Slot, u64)> {
    T::SLOTS.iter().enumerate().filter_map(|(index, slot)| Some((slot, value.bits(index)?)))
}

const fn check_for_wgpu(mut slots: &[Slot]) {
    use Component::{I8, I64, U8, U64};
    while let [Slot { key, component, .. }, rest @ ..] = slots {
        if matches!(component, I8 | U8 | I64 | U64) {
            let mut text = message!("wgpu cannot set the constant `", *key, "` of the type `");
            say!(text, rust_name(*component), "`; give it 32 bits in the shader");
            text.raise();
        }
        slots = rest;
    }
}

#[cfg(feature = "ash")]
const fn check_for_vulkan(mut slots: &[Slot]) {
    while let [Slot { key, id, .. }, rest @ ..] = slots {
        if id.is_none() {
            message!("Vulkan sets constants by id, and `", *key, "` has none; give it an `@id`")
                .raise();
        }
        slots = rest;
    }
}

/// Exact for each type that wgpu takes.
fn as_f64(component: Component, bits: u64) -> f64 {
    match (Format { component, size: component.size() }).number(bits) {
        Number::Int(value) => value as f64,
        Number::Float(value) => value.into(),
        Number::Double(value) => value,
        Number::Bool(_) | Number::Uint(_) | Number::Address(_) => bits as f64,
    }
}
