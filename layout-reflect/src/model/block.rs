//! Buffer blocks.

use stridewise_core::layout::{Layout, Origin, RuleSet};

use crate::Error;

/// A buffer block, with the offsets of its members.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Block<'a> {
    /// The name of the block's type, as its author wrote it. Empty if it was stripped.
    pub name: &'a str,
    /// The name of the block's variable, if it has one.
    pub variable: Option<&'a str>,
    /// How the block is bound.
    pub kind: BlockKind,
    /// The rule set that the source names or defaults to. SPIR-V declares none.
    pub rules: Option<RuleSet>,
    /// Whether `rules` is only a default, and not written on the block.
    pub rules_are_default: bool,
    /// The descriptor set or bind group.
    pub set: Option<u32>,
    /// The binding within the set.
    pub binding: Option<u32>,
    /// Always a struct. A buffer that is a bare array or value has that as its one member.
    pub layout: &'a Layout<'a>,
    /// The step from one value to the next, where the shader can index a pointer to the block.
    pub stride: Option<u64>,
    /// Whether the shader asks for its runtime array's length, where the reader can tell.
    pub length_is_queried: Option<bool>,
    /// Where the block is declared.
    pub origin: Origin<'a>,
}

impl<'a> Block<'a> {
    /// Whether `wanted` is this very layout, or that of a struct in it.
    #[doc(hidden)]
    pub fn holds(&self, wanted: &Layout<'_>) -> bool {
        fn holds(outer: &Layout<'_>, wanted: &Layout<'_>) -> bool {
            let mut inner = outer.members().iter().map(|member| member.layout.innermost());
            std::ptr::eq(outer, wanted) || inner.any(|inner| holds(inner, wanted))
        }
        holds(self.layout, wanted)
    }

    pub(crate) fn of_struct(
        name: &'a str,
        rules: RuleSet,
        layout: &'a Layout<'a>,
        origin: Origin<'a>,
    ) -> Self {
        Self {
            name,
            variable: None,
            kind: BlockKind::Struct,
            rules: Some(rules),
            rules_are_default: false,
            set: None,
            binding: None,
            layout,
            stride: None,
            length_is_queried: None,
            origin,
        }
    }
}

/// A block whose layout is illegal, up to the driver, or disputed. It does not stop the shader's
/// other blocks from being used.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct RefusedBlock<'a> {
    /// As in [`Block::name`].
    pub name: &'a str,
    /// As in [`Block::variable`].
    pub variable: Option<&'a str>,
    /// As in [`Block::set`].
    pub set: Option<u32>,
    /// As in [`Block::binding`].
    pub binding: Option<u32>,
    /// The cause and the fix.
    pub error: Error,
}

/// How a [`Block`] is bound.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum BlockKind {
    /// A uniform or constant buffer.
    Uniform,
    /// A storage or structured buffer.
    Storage,
    /// Push constants, which WGSL calls immediates.
    PushConstant,
    /// A ray-tracing shader record.
    ShaderRecord,
    /// What a `buffer_reference` or a physical pointer points to.
    BufferReference,
    /// The members of a GLSL `out` block that transform feedback captures, within one vertex's record.
    TransformFeedback,
    /// A struct by itself, which is not bound at all.
    Struct,
}

impl BlockKind {
    /// The name in snake case: `push_constant`.
    pub fn name(self) -> &'static str {
        match self {
            Self::Uniform => "uniform",
            Self::Storage => "storage",
            Self::PushConstant => "push_constant",
            Self::ShaderRecord => "shader_record",
            Self::BufferReference => "buffer_reference",
            Self::TransformFeedback => "transform_feedback",
            Self::Struct => "struct",
        }
    }
}
