//! What a shader's pointers point to.

use std::collections::HashSet;

use stridewise_core::compare;
use stridewise_core::layout::{Kind, Layout, Matrix, Member, RuleSet};

use crate::{Block, Error, Shader};

/// What a `buffer_reference` or a physical pointer points to.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Pointee<'a> {
    /// The target, or why it has no layout. A bare value is the one member of a block with no name.
    pub block: Result<Block<'a>, Error>,
    /// What the shader takes the address to be a multiple of.
    pub align: u64,
}

impl<'a> Pointee<'a> {
    /// `align` is what the shader states. Each number needs its own size in any case.
    #[cfg_attr(not(any(feature = "glsl", feature = "spirv")), allow(dead_code))]
    pub(crate) fn new(block: Result<Block<'a>, Error>, align: u64) -> Self {
        let widest = block.as_ref().map_or(1, |block| widest_component(block.layout));
        Self { block, align: align.max(widest) }
    }

    /// The one member of a target that is no struct, as that of Slang's `float3*` is.
    pub fn bare(&self) -> Option<&'a Member<'a>> {
        match self.block.as_ref().ok()?.layout.kind {
            Kind::Struct { name: BARE, members: [only] } => Some(only),
            _ => None,
        }
    }
}

/// The bytes of the largest number in it.
#[cfg_attr(not(any(feature = "glsl", feature = "spirv")), allow(dead_code))]
pub(crate) fn widest_component(layout: &Layout<'_>) -> u64 {
    match layout.innermost().kind {
        Kind::Scalar(component)
        | Kind::Vector { component, .. }
        | Kind::Matrix { matrix: Matrix { component, .. }, .. } => {
            RuleSet::Std430.component_size(component)
        }
        _ => layout
            .innermost()
            .members()
            .iter()
            .map(|member| widest_component(member.layout))
            .fold(1, u64::max),
    }
}

/// The name of the struct around a bare target. No language lets a user write it.
pub(crate) const BARE: &str = "*";

impl Shader {
    /// What a member points to, if it is a pointer or an array of them.
    ///
    /// ```
    /// let source = "#version 460\n#extension GL_EXT_buffer_reference : require
    ///     layout(buffer_reference, buffer_reference_align = 4) buffer Counts { uint counts[]; };
    ///     layout(push_constant) uniform Push { Counts counts; };";
    /// let shader = stridewise_reflect::Reader::new().read_bytes("a.comp", source.as_bytes())?;
    ///
    /// let target = shader.pointee(&shader.block("Push")?.layout.members()[0]).unwrap();
    /// assert_eq!((target.block.clone()?.name, target.align), ("Counts", 4));
    /// # Ok::<(), stridewise_reflect::Error>(())
    /// ```
    pub fn pointee(&self, member: &Member<'_>) -> Option<&Pointee<'_>> {
        self.module().pointees.get(member.pointee)
    }

    /// All that the pointers in `declared` lead to, at any depth.
    #[doc(hidden)]
    pub fn reach<'a>(&'a self, declared: &[compare::Declared<'a>]) -> Reach<'a> {
        let mut found = Vec::new();
        if self.module().pointees.is_empty() {
            return Reach(found);
        }
        let mut pending: Vec<_> = declared.iter().map(|declared| declared.layout).collect();
        let (mut structs, mut keys) = (HashSet::new(), HashSet::new());
        while let Some(layout) = pending.pop() {
            for member in layout.innermost().members() {
                if structs.insert(std::ptr::from_ref(member.layout)) {
                    pending.push(member.layout);
                }
                if let Some(pointee) = self.pointee(member)
                    && keys.insert(member.pointee)
                {
                    let declared = pointee.block.clone().and_then(|block| {
                        self.check_language_is_known(block.layout)?;
                        pending.push(block.layout);
                        Ok(self.declared_block(&block))
                    });
                    let declared = declared.map_err(|error| error.to_string());
                    found.push((member.pointee, declared, pointee.align));
                }
            }
        }
        Reach(found)
    }
}

/// Pointees with the text of their errors.
pub struct Reach<'a>(Vec<(&'a str, Result<compare::Declared<'a>, String>, u64)>);

impl Reach<'_> {
    /// As the comparison takes them.
    pub fn pointees(&self) -> Vec<compare::Pointee<'_>> {
        let all = self.0.iter().map(|(key, declared, align)| compare::Pointee {
            key,
            declared: declared.as_ref().copied().map_err(String::as_str),
            align: *align,
        });
        all.collect()
    }
}
