//! A shader's global declarations, with their constants evaluated.

use stridewise_core::layout::{Component, RuleSet};

use crate::source::Cursor;
use crate::source::Outcome;
use crate::source::Token;
use crate::{BlockKind, Target};

#[derive(Default)]
pub(super) struct Unit<'s> {
    /// The structs, and the member lists of the blocks.
    pub structs: Vec<Struct<'s>>,
    /// The index and the name of each `struct` among them.
    pub named_structs: Vec<(usize, &'s Token<'s>)>,
    /// The `uniform` and `buffer` blocks, and the outputs that transform feedback captures.
    pub blocks: Vec<Block<'s>>,
    /// Every global variable, those of `blocks` too.
    pub variables: Vec<Variable<'s>>,
    /// Each function that has a body.
    pub functions: Vec<Function<'s>>,
    /// Whether a qualifier that OpenGL lacks is used.
    pub needs_vulkan: bool,
}

#[derive(Clone, Copy)]
pub(super) enum Type<'s> {
    /// A scalar has one column and one row, and a vector one column.
    Numeric {
        component: Component,
        columns: u8,
        rows: u8,
    },
    /// An index into [`Unit::structs`].
    Struct(usize),
    Array(&'s Array<'s>),
    /// A sampler, an image or anything else that has no layout that we know.
    Other(&'s Token<'s>),
}

pub(super) struct Array<'s> {
    pub element: Type<'s>,
    /// `None` for `[]`.
    pub len: Option<u64>,
    pub specialization: Specialization,
    /// The opening bracket.
    pub at: &'s Token<'s>,
}

/// How a value depends on specialization constants, whose defaults it was computed from.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Specialization {
    None,
    /// It is one, by name.
    Direct,
    /// It is computed from some. glslang lays out an array of such a length as one element.
    Computed,
}

pub(super) struct Struct<'s> {
    pub name: &'s str,
    pub members: Outcome<Vec<Member<'s>>>,
    pub summary: Summary,
}

/// What is known of a type without walking it, which may take exponential time.
#[derive(Clone, Copy, Default)]
pub(super) struct Summary {
    pub depth: usize,
    pub members: u64,
    pub dimensions: u64,
    pub has_numbers: bool,
    pub has_computed_length: bool,
}

#[derive(Clone, Copy)]
pub(super) struct Member<'s> {
    pub name: &'s Token<'s>,
    pub ty: Type<'s>,
    /// The name of its type, if that is a buffer reference or an array of them.
    pub reference: Option<&'s Token<'s>>,
    pub layout: MemberLayout<'s>,
}

/// A qualifier's value, and its name to blame.
pub(super) type Setting<'s> = Option<(u64, &'s Token<'s>)>;

#[derive(Clone, Copy, Default)]
pub(super) struct MemberLayout<'s> {
    pub offset: Setting<'s>,
    pub align: Setting<'s>,
    pub row_major: Option<bool>,
    #[cfg_attr(not(feature = "resources"), allow(dead_code))]
    pub memory: Memory,
}

#[derive(Clone, Copy, Default)]
pub(super) struct Memory {
    pub is_read_only: bool,
    pub is_write_only: bool,
    pub is_coherent: bool,
    pub is_volatile: bool,
}

pub(super) struct Block<'s> {
    pub name: &'s Token<'s>,
    pub variable: Option<&'s Token<'s>>,
    /// An index into [`Unit::structs`].
    pub members: usize,
    pub kind: BlockKind,
    pub set: Option<u32>,
    pub binding: Option<u32>,
    pub layout: Outcome<BlockLayout<'s>>,
}

/// A block's qualifiers, with the defaults filled in.
#[derive(Clone, Copy)]
pub(super) struct BlockLayout<'s> {
    pub rules: RuleSet,
    pub rules_are_default: bool,
    pub row_major: bool,
    pub align: Setting<'s>,
    /// False where glslang ignores `align`, because the packing is only a default.
    pub honors_align: bool,
    /// `buffer_reference_align`.
    pub reference_align: Setting<'s>,
    /// Whether it is a buffer reference that the shader can index.
    pub may_be_indexed: bool,
    pub may_end_in_runtime_array: bool,
    /// Whether an explicit offset may lie before an earlier member.
    pub may_go_backwards: bool,
}

#[cfg_attr(not(feature = "resources"), allow(dead_code))]
pub(super) struct Variable<'s> {
    /// For a block without a variable, the block's name.
    pub name: &'s Token<'s>,
    pub qualifiers: Qualifiers<'s>,
    pub ty: Outcome<Type<'s>>,
    /// An index into [`Unit::blocks`].
    pub block: Option<usize>,
    /// The `set` and the `binding`.
    pub slot: Outcome<[Option<u32>; 2]>,
    pub initializer: &'s [Token<'s>],
}

#[cfg_attr(not(feature = "resources"), allow(dead_code))]
pub(super) struct Function<'s> {
    pub name: &'s str,
    /// Whether its result is `nonuniformEXT`.
    pub is_non_uniform: bool,
    /// With their brackets.
    pub parameters: &'s [Token<'s>],
    /// With its braces.
    pub body: &'s [Token<'s>],
}

#[derive(Clone, Copy)]
pub(super) struct Qualifiers<'s> {
    /// `uniform`, `buffer`, `const`, `in` and so on, or nothing.
    pub storage: &'s str,
    /// The contents of every `layout(…)`, in order.
    pub layout: &'s [LayoutId<'s>],
    /// The first word that may change a layout in a way that we do not know.
    pub unknown: Option<&'s Token<'s>>,
    pub memory: Memory,
    #[cfg_attr(not(feature = "resources"), allow(dead_code))]
    pub is_non_uniform: bool,
    pub is_empty: bool,
}

#[derive(Clone, Copy)]
pub(super) struct LayoutId<'s> {
    pub token: &'s Token<'s>,
    /// In lower case, because glslang ignores case here.
    pub name: &'s str,
    pub value: Option<Cursor<'s>>,
}

impl<'s> Qualifiers<'s> {
    /// The last layout qualifier of that name.
    pub fn find(&self, name: &str) -> Option<&'s LayoutId<'s>> {
        self.layout.iter().rfind(|id| id.name == name)
    }

    #[cfg(feature = "resources")]
    pub fn is_resource(&self) -> bool {
        matches!(self.storage, "uniform" | "buffer")
    }

    pub fn block_kind(&self) -> Option<BlockKind> {
        let has = |name| self.find(name).is_some();
        Some(match self.storage {
            "uniform" if has("push_constant") => BlockKind::PushConstant,
            "uniform" => BlockKind::Uniform,
            "buffer" if has("buffer_reference") => BlockKind::BufferReference,
            "buffer" if has("shaderrecordext") || has("shaderrecordnv") => BlockKind::ShaderRecord,
            "buffer" => BlockKind::Storage,
            _ => return None,
        })
    }
}

impl Unit<'_> {
    /// The one target that can compile the declarations, if only one can.
    pub fn implied_target(&self, tokens: &[Token<'_>], traces_rays: bool) -> Option<Target> {
        let is_loose_uniform = |variable: &Variable<'_>| {
            variable.qualifiers.storage == "uniform"
                && variable.block.is_none()
                && variable.ty.as_ref().is_ok_and(|ty| self.summary(*ty).has_numbers)
        };
        if self.variables.iter().any(is_loose_uniform) {
            return Some(Target::OpenGl);
        } else if self.needs_vulkan || traces_rays {
            return Some(Target::Vulkan);
        }
        let is_qualifier = |variable: &Variable<'_>| {
            let qualifiers = &variable.qualifiers;
            matches!(qualifiers.storage, "attribute" | "varying")
                || qualifiers.layout.iter().any(|id| matches!(id.name, "shared" | "packed"))
        };
        let by_qualifier = self.variables.iter().any(is_qualifier).then_some(Target::OpenGl);
        tokens.iter().find_map(|token| only_target_with(token.text)).or(by_qualifier)
    }

    pub fn summary(&self, ty: Type<'_>) -> Summary {
        match ty {
            Type::Numeric { .. } => Summary { has_numbers: true, ..Summary::default() },
            Type::Other(_) => Summary::default(),
            Type::Struct(index) => self.structs[index].summary,
            Type::Array(array) => {
                let mut summary = self.summary(array.element);
                summary.depth += 1;
                summary.dimensions = summary.dimensions.saturating_add(1);
                summary.has_computed_length |= array.specialization == Specialization::Computed;
                summary
            }
        }
    }

    pub fn summarize(&self, members: &[Member<'_>]) -> Summary {
        let mut all = Summary::default();
        for member in members {
            let one = self.summary(member.ty);
            all.depth = all.depth.max(one.depth + 1);
            all.members = all.members.saturating_add(one.members).saturating_add(1);
            all.dimensions = all.dimensions.saturating_add(one.dimensions);
            all.has_numbers |= one.has_numbers;
            all.has_computed_length |= one.has_computed_length;
        }
        all
    }
}

/// The words that GL_KHR_vulkan_glsl adds to the language, or removes from it.
fn only_target_with(word: &str) -> Option<Target> {
    const COMPATIBILITY: [&str; 12] = [
        "ModelView",
        "Projection",
        "NormalMatrix",
        "TextureMatrix",
        "MultiTexCoord",
        "TexCoord",
        "Light",
        "Fog",
        "FrontColor",
        "BackColor",
        "FrontMaterial",
        "ClipVertex",
    ];
    match word.strip_prefix("gl_") {
        Some("VertexIndex" | "InstanceIndex") => Some(Target::Vulkan),
        Some(
            "VertexID" | "InstanceID" | "FragColor" | "FragData" | "DepthRange" | "NumSamples"
            | "Vertex" | "Normal" | "Color",
        ) => Some(Target::OpenGl),
        Some(name) => {
            COMPATIBILITY.iter().any(|old| name.starts_with(old)).then_some(Target::OpenGl)
        }
        None => {
            matches!(word, "atomic_uint" | "subroutine" | "bindless_sampler" | "bindless_image")
                .then_some(Target::OpenGl)
        }
    }
}

impl Type<'_> {
    pub fn is_reference(self) -> bool {
        match self {
            Self::Array(array) => array.element.is_reference(),
            _ => matches!(self, Self::Numeric { component: Component::Address, .. }),
        }
    }

    pub const fn scalar(component: Component) -> Self {
        Self::Numeric { component, columns: 1, rows: 1 }
    }

    /// The unsigned integers that hold the bits of a float format that Rust has no type for.
    pub fn bits_of(name: &str) -> Option<Self> {
        let (component, rows) = match name.as_bytes() {
            b"bfloat16_t" => (Component::U16, b'1'),
            b"floate4m3_t" | b"floate5m2_t" => (Component::U8, b'1'),
            [prefix @ .., rows @ b'2'..=b'4'] => match prefix {
                b"bf16vec" => (Component::U16, *rows),
                b"fe4m3vec" | b"fe5m2vec" => (Component::U8, *rows),
                _ => return None,
            },
            _ => return None,
        };
        Some(Self::Numeric { component, columns: 1, rows: rows - b'0' })
    }

    /// The scalar, vector or matrix type that a keyword names.
    pub fn numeric(name: &str) -> Option<Self> {
        use Component::{Bool, F16, F32, F64, I8, I16, I32, I64, U8, U16, U32, U64};
        let (prefix, columns, rows) = match name.as_bytes() {
            [prefix @ .., b'v', b'e', b'c', rows @ b'2'..=b'4'] => (prefix, b'1', *rows),
            [prefix @ .., b'm', b'a', b't', side @ b'2'..=b'4'] => (prefix, *side, *side),
            [prefix @ .., b'm', b'a', b't', columns @ b'2'..=b'4', b'x', rows @ b'2'..=b'4'] => {
                (prefix, *columns, *rows)
            }
            scalar => {
                return Some(Self::scalar(match scalar {
                    b"bool" => Bool,
                    b"int8_t" => I8,
                    b"uint8_t" => U8,
                    b"int16_t" => I16,
                    b"uint16_t" => U16,
                    b"int" | b"int32_t" => I32,
                    b"uint" | b"uint32_t" => U32,
                    b"int64_t" => I64,
                    b"uint64_t" => U64,
                    b"float16_t" => F16,
                    b"float" | b"float32_t" => F32,
                    b"double" | b"float64_t" => F64,
                    _ => return None,
                }));
            }
        };
        let component = match prefix {
            b"b" => Bool,
            b"i8" => I8,
            b"u8" => U8,
            b"i16" => I16,
            b"u16" => U16,
            b"i" | b"i32" => I32,
            b"u" | b"u32" => U32,
            b"i64" => I64,
            b"u64" => U64,
            b"f16" => F16,
            b"" | b"f32" => F32,
            b"d" | b"f64" => F64,
            _ => return None,
        };
        let (columns, rows) = (columns - b'0', rows - b'0');
        (columns == 1 || component.is_float()).then_some(Self::Numeric { component, columns, rows })
    }
}
