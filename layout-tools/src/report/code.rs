//! One block as Rust, and as each shader language would declare it.

use heck::ToSnakeCase;
use stridewise_core::layout::{Language, Member, RuleSet};
use stridewise_reflect::{Access, Block, BlockKind, Error};

use super::view::View;
use crate::declare::{Buffer, Declarations};
use crate::rust;

impl View<'_> {
    /// The Rust structs of this block alone, under the rules that it is shown with.
    pub fn rust(&self, options: &rust::Options) -> Result<String, Error> {
        rust::of_block(self.shader(), &self.unnamed_block(), options)
    }

    /// A declaration in `language` that has the same offsets and strides, if one can.
    pub fn declaration(&self, language: Language) -> Result<String, Error> {
        let block = self.unnamed_block();
        self.shader().check_language_is_known(block.layout)?;
        let mut attempts =
            self.rules_to_try().into_iter().map(|rules| self.declare(language, rules));
        let first =
            attempts.next().unwrap_or_else(|| Err(Error::new("no rule set has its strides")));
        // The heading, and the advice after a semicolon, are for those who start from Rust types.
        match first.or_else(|error| attempts.find(Result::is_ok).unwrap_or(Err(error))) {
            Ok(declarations) => {
                let text = declarations.to_string();
                Ok(text.split_once('\n').map_or("", |(_, rest)| rest.trim_start()).to_owned())
            }
            Err(error) => Err(Error::new(error.message().split("; ").next().unwrap_or(""))),
        }
    }

    /// Any of them gives the block's own offsets or an error, so the plainest comes first.
    fn rules_to_try(&self) -> Vec<RuleSet> {
        use RuleSet::{Cbuffer, Metal, Scalar, Std140, Std430};
        let own = self.block().rules.or(self.derives().first().map(|fit| fit.rules));
        let others: &[RuleSet] = match (self.buffer(), own) {
            // A struct does not say its rules, and Metal's bools have another size.
            (None, _) | (_, Some(Metal)) => &[],
            // WGSL's uniforms have std430's numbers, which GLSL needs an extension for.
            (Some(Buffer::Uniform { .. }), Some(Std430)) => return vec![Std140, Std430, Cbuffer],
            (Some(Buffer::Uniform { .. }), _) => &[Std140, Cbuffer, Std430, Scalar],
            _ => &[Std430, Scalar, Std140],
        };
        own.into_iter().chain(others.iter().copied()).collect()
    }

    fn declare(&self, language: Language, rules: RuleSet) -> Result<Declarations, Error> {
        let empty = match language {
            Language::Glsl => Declarations::glsl(),
            Language::Hlsl => Declarations::hlsl(),
            Language::Slang => Declarations::slang(),
            Language::Wgsl => Declarations::wgsl(),
        };
        let block = self.unnamed_block();
        let Some(buffer) = self.buffer() else { return empty.structure_with(rules, block.layout) };
        let layout = match block.layout.members() {
            [Member { name: "", layout, .. }] => layout,
            _ => block.layout,
        };
        // The name may be reserved in the other language.
        let variable = block.variable.map_or_else(|| block.name.to_snake_case(), str::to_owned);
        let declared = empty.clone().block_with(rules, layout, &variable, buffer);
        declared.or_else(|_| empty.block_with(rules, layout, &format!("{variable}_data"), buffer))
    }

    /// `None` for what is not bound, and is declared as a struct.
    fn buffer(&self) -> Option<Buffer> {
        let Block { kind, set, binding, layout, .. } = *self.block();
        let (set, binding) = (set.unwrap_or(0), binding.unwrap_or(0));
        let is_read_only = || {
            let mut resources = self.shader().resources().iter();
            let resource = resources
                .find(|resource| self.shader().block_of(resource).is_some_and(|it| self.shows(it)));
            resource.is_some_and(|resource| resource.access == Access::Read)
        };
        match kind {
            _ if self.is_struct() && layout.runtime_array().is_none() => None,
            BlockKind::Uniform => Some(Buffer::Uniform { set, binding }),
            BlockKind::PushConstant => Some(Buffer::PushConstants),
            BlockKind::Storage if is_read_only() => Some(Buffer::ReadOnlyStorage { set, binding }),
            BlockKind::Storage | BlockKind::Struct => Some(Buffer::Storage { set, binding }),
            _ => None,
        }
    }
}
