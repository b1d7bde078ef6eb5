//! The checks that fail the build: of one field, of one struct, and of a pipeline's buffers.

use super::buffer::{Buffer, Columns, Input};
use super::format::Encoding;
use super::{VertexAttribute, VertexFormat};
use crate::Message;
use crate::message::is_same_text;

type Attributes = &'static [VertexAttribute];

impl Buffer {
    /// Panics with the first error in a field.
    #[inline]
    #[track_caller]
    pub const fn check_field(&self, attributes: Attributes, index: usize) {
        if let Some(error) = self.field_error(attributes, index) {
            self.about(self.fields[index].name, error).raise();
        }
    }

    /// Panics if the struct as a whole has an error, and its fields have none.
    #[inline]
    #[track_caller]
    pub const fn check(&self, attributes: Attributes) {
        if !self.is_sound(attributes) {
            return;
        }
        let mut derived = self.derived;
        while let [first, rest @ ..] = derived {
            if let Some((rules, shape, _)) = *first
                && !(shape.host.coincides && shape.layout.padded_size() == self.stride)
            {
                message!(
                    "`",
                    self.name,
                    "` also derives `",
                    rules.derive_name(),
                    "`, which writes other bytes than the memory that its vertex attributes \
                     describe; make it `#[repr(C)]` and pad it by hand, or use two structs"
                )
                .raise();
            }
            derived = rest;
        }
        self.check_stride(attributes, self.is_for_wgpu);
    }

    #[inline]
    #[track_caller]
    pub(super) const fn check_stride(&self, mut attributes: &[VertexAttribute], is_for_wgpu: bool) {
        let mut align = if is_for_wgpu { 4 } else { 1 };
        while let [attribute, rest @ ..] = attributes {
            if attribute.format.align() > align {
                align = attribute.format.align();
            }
            attributes = rest;
        }
        if !self.stride.is_multiple_of(align) {
            message!(
                "`",
                self.name,
                "` takes ",
                self.stride,
                " bytes, but its stride must be a multiple of ",
                align,
                "; add a field `_pad: [u8; ",
                align - self.stride % align,
                "]` at its end"
            )
            .raise();
        }
    }

    #[inline]
    pub(super) const fn about(&self, field: &str, error: Message) -> Message {
        message!("`", self.name, ".", field, "` ", error)
    }

    #[inline]
    const fn is_sound(&self, attributes: Attributes) -> bool {
        let mut index = 0;
        while index < self.fields.len() && self.field_error(attributes, index).is_none() {
            index += 1;
        }
        index == self.fields.len() && !self.is_rejected
    }

    #[inline]
    const fn field_error(&self, all: Attributes, index: usize) -> Option<Message> {
        let field = &self.fields[index];
        let is_matrix = match self.columns(field) {
            Ok(columns) => columns.is_matrix,
            Err(error) => return Some(error),
        };
        let mut at = 0;
        while at < all.len() {
            let (earlier, attribute) = (all.split_at(at).0, &all[at]);
            at += 1;
            if !is_same_text(attribute.field, field.name) {
                continue;
            } else if let Some(other) = find(earlier, attribute.location) {
                return Some(fed_twice(self, other));
            }
            let (mut inputs, mut is_read) = (self.inputs, self.inputs.is_empty());
            while let [input, rest @ ..] = inputs {
                inputs = rest;
                if input.location != attribute.location {
                    continue;
                } else if is_matrix && input.is_row {
                    return Some(message!(
                        "is held column by column in Rust, but feeds the rows of ",
                        input.description,
                        "; make the field an array of vectors that are the rows"
                    ));
                } else if let error @ Some(_) = self.misfit(attribute, input) {
                    return error;
                }
                is_read = true;
            }
            if !is_read {
                return Some(message!(
                    "feeds location ",
                    attribute.location as u64,
                    ", but the shader has no input there; correct its `location`, or leave it out \
                     with `#[layout(skip)]`"
                ));
            } else if let error @ Some(_) = unsupported(attribute, self.is_for_wgpu) {
                return error;
            }
        }
        None
    }

    /// Why `input` would not get the numbers of `attribute`.
    #[inline]
    const fn misfit(&self, attribute: &VertexAttribute, input: &Input) -> Option<Message> {
        let mut fields = self.fields;
        while !is_same_text(fields[0].name, attribute.field) {
            fields = fields.split_at(1).1;
        }
        let (format, is_stated) = (attribute.format, fields[0].format.is_some());
        let wanted = VertexFormat::of(input.number, input.end as u64);
        let start = message!("is a ", format.name(), " in Rust, but feeds ", input.description);

        let is_of_kind = format.encoding.ends().1 as u8 == wanted.encoding as u8;
        if !is_of_kind || (format.bits == 64) != (wanted.bits == 64) {
            let is_float = matches!(wanted.encoding, Encoding::Float) && wanted.bits < 64;
            let encoding = match format.encoding {
                Encoding::Uint if is_float && format.bits <= 16 => Encoding::Unorm,
                Encoding::Sint if is_float && format.bits <= 16 => Encoding::Snorm,
                _ => return Some(message!(start, "; make it a ", wanted.name(), CHANGE_INPUT)),
            };
            let normalized = VertexFormat { encoding, ..format }.name();
            let fix = message!("; give it `#[layout(format = \"", normalized, "\")]`");
            return Some(message!(start, fix, CHANGE_INPUT));
        }

        // The GPU adds what is missing from (0, 0, 0, 1), except to 64-bit numbers. Positions and
        // colours often rely on the 1, which would spoil a column of a matrix.
        let Ok(Columns { count, is_matrix, is_cut, .. }) = self.columns(&fields[0]) else {
            return None;
        };
        let may_be_filled = input.start == 0 && format.bits < 64 && !is_matrix;
        let lacks_only_w = format.len == 3 && count == 1;
        if format.len >= input.end || may_be_filled && (is_stated && !is_cut || lacks_only_w) {
            return None;
        } else if is_cut {
            let fix = "; its `format` leaves out numbers that the shader reads, so widen that";
            return Some(message!(start, fix, CHANGE_INPUT));
        }
        let mut error = message!(start, "; give it ", input.end as u64, " components");
        if count > 1 {
            say!(error, " in each vector", CHANGE_INPUT);
        } else if may_be_filled {
            let fill = "\")]` to have the GPU add the rest from (0, 0, 0, 1)";
            say!(error, ", or `#[layout(format = \"", format.name(), fill);
        }
        Some(error)
    }

    #[inline]
    const fn names(&self, shader: u64) -> bool {
        let mut inputs = self.inputs;
        while let [input, rest @ ..] = inputs {
            if input.shader == shader {
                return true;
            }
            inputs = rest;
        }
        false
    }
}

const CHANGE_INPUT: &str = ", or change the input's type";

/// What keeps the API from taking an attribute.
#[inline]
pub(super) const fn unsupported(attribute: &VertexAttribute, is_for_wgpu: bool) -> Option<Message> {
    let VertexAttribute { format, offset, .. } = *attribute;
    if is_for_wgpu && !format.is_in_wgpu() {
        let fix = if (VertexFormat { len: 4, ..format }).is_in_wgpu() {
            "give it a fourth component, which the shader need not read"
        } else {
            "use a format of `wgpu::VertexFormat`"
        };
        return Some(message!("is a ", format.name(), ", which wgpu does not have; ", fix));
    }
    let for_wgpu = if format.size() < 4 { format.size() } else { 4 };
    let align = if is_for_wgpu && for_wgpu > format.align() { for_wgpu } else { format.align() };
    if offset.is_multiple_of(align) {
        return None;
    }
    Some(message!(
        "is at offset ",
        offset,
        ", but a ",
        format.name(),
        " must be at a multiple of ",
        align,
        "; reorder the fields under `#[repr(C)]`, or add padding before it"
    ))
}

#[inline]
const fn find(mut attributes: &[VertexAttribute], location: u32) -> Option<&VertexAttribute> {
    while let [other, rest @ ..] = attributes {
        if other.location == location {
            return Some(other);
        }
        attributes = rest;
    }
    None
}

#[inline]
const fn fed_twice(buffer: &Buffer, other: &VertexAttribute) -> Message {
    let fix = message!("does too; give one another `location`, or `#[layout(skip)]`");
    message!("feeds location ", other.location as u64, ", but ", buffer.about(other.field, fix))
}

/// Panics unless the buffers feed each input once, in each shader that they have in common.
#[inline]
#[track_caller]
pub const fn check_together(buffers: &[(&Buffer, Attributes)]) {
    let mut index = 0;
    while index < buffers.len() {
        let (buffer, attributes) = buffers[index];
        if !buffer.is_sound(attributes) {
            return;
        }
        index += 1;
    }
    let (mut rest, mut has_shader) = (buffers, false);
    while let [(buffer, attributes), later @ ..] = rest {
        let mut attributes = *attributes;
        while let [attribute, others @ ..] = attributes {
            if let Some((other, theirs)) = feeder(later, attribute.location) {
                buffer.about(attribute.field, fed_twice(other, theirs)).raise();
            }
            attributes = others;
        }
        let mut inputs = buffer.inputs;
        while let [input, others @ ..] = inputs {
            inputs = others;
            if !all_name(buffers, input.shader) {
                continue;
            }
            has_shader = true;
            let Some((buffer, attribute)) = feeder(buffers, input.location) else {
                let fix = "; add a field for it, or list the buffer that has one";
                message!("no field feeds ", input.description, fix).raise();
            };
            if let Some(error) = buffer.misfit(attribute, input) {
                buffer.about(attribute.field, error).raise();
            }
        }
        rest = later;
    }
    if !has_shader {
        panic!(
            "these types have no shader, entry point and variant in common; name the same \
             `shader` in each"
        );
    }
}

/// A buffer that names no shader goes with any.
#[inline]
const fn all_name(mut buffers: &[(&Buffer, Attributes)], shader: u64) -> bool {
    while let [(buffer, _), rest @ ..] = buffers {
        if !buffer.inputs.is_empty() && !buffer.names(shader) {
            return false;
        }
        buffers = rest;
    }
    true
}

#[inline]
const fn feeder<'a>(
    mut buffers: &[(&'a Buffer, Attributes)],
    location: u32,
) -> Option<(&'a Buffer, &'static VertexAttribute)> {
    while let [(buffer, all), rest @ ..] = buffers {
        if let Some(attribute) = find(all, location) {
            return Some((buffer, attribute));
        }
        buffers = rest;
    }
    None
}
