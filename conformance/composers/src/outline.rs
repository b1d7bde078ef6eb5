//! Each buffer of a shader as one line of text, with every offset, stride, length and size.

use std::collections::BTreeSet;

use stridewise_core::layout::{Kind, Language, Layout};
use stridewise_reflect::Shader;

/// The group and binding of each buffer, with its type.
pub type Buffers = BTreeSet<(Option<(u32, u32)>, String)>;

pub fn ours(shader: &Shader) -> Buffers {
    let blocks = shader.blocks().iter();
    blocks.map(|block| (block.set.zip(block.binding), of_layout(block.layout))).collect()
}

fn of_layout(layout: &Layout<'_>) -> String {
    match layout.kind {
        Kind::Struct { members: [bare], .. } if bare.name.is_empty() => of_layout(bare.layout),
        Kind::Struct { members, .. } => {
            let size = layout.runtime_array().is_none().then_some(layout.size);
            structure(members.iter().map(|it| (it.name, it.offset, of_layout(it.layout))), size)
        }
        Kind::Array { element, len, stride } => format!("[{len:?}/{stride}]{}", of_layout(element)),
        _ => layout.type_name(Language::Wgsl).to_string(),
    }
}

fn structure<'a>(
    members: impl Iterator<Item = (&'a str, u64, String)>,
    size: Option<u64>,
) -> String {
    let members: Vec<_> =
        members.map(|(name, offset, ty)| format!("{name}@{offset} {ty}")).collect();
    format!("{{{}}}{size:?}", members.join(", "))
}

/// naga_oil is a release behind in naga.
macro_rules! of_naga {
    ($name:ident, $naga:ident) => {
        pub fn $name(module: &$naga::Module) -> Buffers {
            use $naga::{AddressSpace, ArraySize, Handle, Module, Scalar, Type, TypeInner};

            fn number(scalar: Scalar) -> String {
                let kind = format!("{:?}", scalar.kind).to_lowercase().replace("sint", "i");
                format!("{}{}", &kind[..1], scalar.width * 8)
            }

            fn of_type(module: &Module, ty: Handle<Type>) -> String {
                match module.types[ty].inner {
                    TypeInner::Scalar(scalar) | TypeInner::Atomic(scalar) => number(scalar),
                    TypeInner::Vector { size, scalar } => {
                        format!("vec{}<{}>", size as u8, number(scalar))
                    }
                    TypeInner::Matrix { columns, rows, scalar } => {
                        format!("mat{}x{}<{}>", columns as u8, rows as u8, number(scalar))
                    }
                    TypeInner::Array { base, size, stride } => {
                        let len =
                            if let ArraySize::Constant(len) = size { Some(len) } else { None };
                        format!("[{len:?}/{stride}]{}", of_type(module, base))
                    }
                    TypeInner::BindingArray { base, .. } => of_type(module, base),
                    ref inner @ TypeInner::Struct { ref members, span } => {
                        let members = members.iter().map(|member| {
                            let name = member.name.as_deref().unwrap_or_default();
                            (name, member.offset.into(), of_type(module, member.ty))
                        });
                        let is_sized = !inner.is_dynamically_sized(&module.types);
                        structure(members, is_sized.then_some(span.into()))
                    }
                    ref other => format!("{other:?}"),
                }
            }

            let variables = module.global_variables.iter().map(|(_, variable)| variable);
            let buffers = variables.filter(|variable| {
                use AddressSpace::{Immediate, Storage, Uniform};
                matches!(variable.space, Uniform | Storage { .. } | Immediate)
            });
            let slot = |bound: &$naga::ResourceBinding| (bound.group, bound.binding);
            buffers.map(|it| (it.binding.as_ref().map(slot), of_type(module, it.ty))).collect()
        }
    };
}

of_naga!(of_naga, naga);
of_naga!(of_naga_oil, naga_of_oil);
