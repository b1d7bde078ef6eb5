use super::buffer::MOST_ATTRIBUTES;
use super::check::unsupported;
use super::format::Encoding::{Float, Sint, Snorm, Uint, Unorm};
use super::format::PACKED;
use super::{VertexFormat, VertexInput};
use crate::wgpu_versions::for_each_wgpu;

/// The attributes of a vertex type, in each version of wgpu whose feature is on.
#[diagnostic::on_unimplemented(
    message = "stridewise has no conversion to `{A}`",
    note = "turn on the feature for your wgpu: `wgpu` for version 31, `wgpu-30` or `wgpu-29`"
)]
pub trait Attributes<A: 'static> {
    const ALL: &'static [A];
}

for_each_wgpu!({
    const fn convert(format: VertexFormat) -> Option<wgpu::VertexFormat> {
        use wgpu::VertexFormat::*;
        since_31!(if let (Snorm, PACKED) = (format.encoding, format.bits) {
            return Some(Snorm10_10_10_2);
        });
        let len = format.len as usize;
        Some(match (format.encoding, format.bits) {
            _ if !format.is_in_wgpu() => return None,
            _ if format.is_bgra => Unorm8x4Bgra,
            (Unorm, PACKED) => Unorm10_10_10_2,
            (Unorm, 8) => [Unorm8, Unorm8x2, Unorm8x4][len / 2],
            (Unorm, 16) => [Unorm16, Unorm16x2, Unorm16x4][len / 2],
            (Snorm, 8) => [Snorm8, Snorm8x2, Snorm8x4][len / 2],
            (Snorm, 16) => [Snorm16, Snorm16x2, Snorm16x4][len / 2],
            (Uint, 8) => [Uint8, Uint8x2, Uint8x4][len / 2],
            (Uint, 16) => [Uint16, Uint16x2, Uint16x4][len / 2],
            (Uint, 32) => [Uint32, Uint32x2, Uint32x3, Uint32x4][len - 1],
            (Sint, 8) => [Sint8, Sint8x2, Sint8x4][len / 2],
            (Sint, 16) => [Sint16, Sint16x2, Sint16x4][len / 2],
            (Sint, 32) => [Sint32, Sint32x2, Sint32x3, Sint32x4][len - 1],
            (Float, 16) => [Float16, Float16x2, Float16x4][len / 2],
            (Float, 32) => [Float32, Float32x2, Float32x3, Float32x4][len - 1],
            (Float, 64) => [Float64, Float64x2, Float64x3, Float64x4][len - 1],
            _ => return None,
        })
    }

    /// Gives the format back if this version of wgpu lacks it.
    impl TryFrom<VertexFormat> for wgpu::VertexFormat {
        type Error = VertexFormat;

        fn try_from(format: VertexFormat) -> Result<Self, VertexFormat> {
            convert(format).ok_or(format)
        }
    }

    /// An array's length cannot depend on `V`, so this one has room to spare.
    const fn convert_all<V: VertexInput>() -> [wgpu::VertexAttribute; MOST_ATTRIBUTES] {
        let format = wgpu::VertexFormat::Float32;
        let mut all =
            [wgpu::VertexAttribute { format, offset: 0, shader_location: 0 }; MOST_ATTRIBUTES];
        assert!(V::ATTRIBUTES.len() <= all.len(), "no device takes so many vertex attributes");
        let mut index = 0;
        while index < V::ATTRIBUTES.len() {
            let attribute = &V::ATTRIBUTES[index];
            if let Some(error) = unsupported(attribute, true) {
                V::BUFFER.about(attribute.field, error).raise();
            }
            let Some(format) = convert(attribute.format) else {
                let error = message!("is a ", attribute.format.name(), ", which needs wgpu 31");
                V::BUFFER.about(attribute.field, error).raise();
            };
            let (offset, shader_location) = (attribute.offset, attribute.location);
            all[index] = wgpu::VertexAttribute { format, offset, shader_location };
            index += 1;
        }
        V::BUFFER.check_stride(V::ATTRIBUTES, true);
        all
    }

    impl<V: VertexInput> Attributes<wgpu::VertexAttribute> for V {
        const ALL: &'static [wgpu::VertexAttribute] =
            const { &convert_all::<V>() }.split_at(V::ATTRIBUTES.len()).0;
    }
});
