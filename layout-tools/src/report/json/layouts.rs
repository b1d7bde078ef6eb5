//! The format of `show --json`.

use std::io::{self, Write};

use serde::{Serialize, Serializer};
use stridewise_core::layout::{self, RuleSet};
use stridewise_reflect::Shader;

use super::vertex::{EntryPoint, entry_point};
use super::write::document;
use crate::report::VertexView;
use crate::report::members::{dimensions, matrix};
use crate::report::pointers::Target;
use crate::report::view::View;

#[derive(Serialize)]
struct Document<'a> {
    format: u32,
    blocks: Vec<Block<'a>>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    vertex_inputs: Vec<EntryPoint<'a>>,
}

#[derive(Serialize)]
struct Block<'a> {
    name: &'a str,
    #[serde(skip_serializing_if = "Option::is_none")]
    variable: Option<&'a str>,
    kind: &'a str,
    #[serde(skip_serializing_if = "Option::is_none")]
    rules: Option<&'a str>,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    rules_are_default: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    derives: Option<Vec<Derive>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    set: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    binding: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    stride: Option<u64>,
    size: u64,
    padding: u64,
    #[serde(skip_serializing_if = "Option::is_none")]
    element_padding: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    length_is_queried: Option<bool>,
    #[serde(skip_serializing_if = "Option::is_none")]
    variant: Option<&'a str>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    unset_conditions: Vec<&'a str>,
    members: Members<'a>,
}

#[derive(Serialize)]
struct Derive {
    name: &'static str,
    relaxed: bool,
}

#[derive(Serialize)]
struct Member<'a> {
    name: &'a str,
    r#type: String,
    offset: u64,
    #[serde(skip_serializing_if = "Option::is_none")]
    size: Option<u64>,
    align: u64,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    array: Vec<Dimension>,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    specialized: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    matrix_stride: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    row_major: Option<bool>,
    #[serde(skip_serializing_if = "Option::is_none")]
    target: Option<Target>,
    #[serde(skip_serializing_if = "Members::is_empty")]
    members: Members<'a>,
}

/// Made one at a time as they are written, since a struct's members repeat at each use of it.
struct Members<'a>(&'a [layout::Member<'a>], &'a Shader);

impl Members<'_> {
    fn is_empty(&self) -> bool {
        self.0.is_empty()
    }
}

impl Serialize for Members<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.0.iter().map(|each| member(each, self.1)))
    }
}

#[derive(Serialize)]
struct Dimension {
    len: Option<u64>,
    stride: u64,
}

/// Writes blocks as `stridewise show --json` does, as it goes. Give it a buffered writer.
pub fn layouts(views: &[View<'_>], out: impl Write) -> io::Result<()> {
    shader(views, &[], out)
}

/// As [`layouts`], with the shader's vertex inputs.
pub fn shader(views: &[View<'_>], inputs: &[VertexView<'_>], out: impl Write) -> io::Result<()> {
    let blocks = views.iter().map(block).collect();
    let vertex_inputs = inputs.iter().map(entry_point).collect();
    document(out, &Document { format: 1, blocks, vertex_inputs })
}

fn block<'a>(view: &'a View<'_>) -> Block<'a> {
    let block = view.block();
    let padding = view.padding();
    let derives = view.derives().iter().filter(|fit| fit.explicit == 0);
    let derives =
        derives.map(|fit| Derive { name: fit.rules.derive_name(), relaxed: fit.is_relaxed });
    Block {
        name: block.name,
        variable: block.variable,
        kind: if view.is_struct() { "struct" } else { block.kind.name() },
        rules: block.rules.map(RuleSet::name),
        rules_are_default: block.rules_are_default,
        derives: block.rules.is_none().then(|| derives.collect()),
        set: block.set,
        binding: block.binding,
        stride: block.stride,
        size: view.size().fixed,
        padding: padding.fixed,
        element_padding: padding.each,
        length_is_queried: block.layout.runtime_array().and(block.length_is_queried),
        variant: view.variant(),
        unset_conditions: view.conditions(),
        members: Members(block.layout.members(), view.shader()),
    }
}

fn member<'a>(member: &layout::Member<'a>, shader: &'a Shader) -> Member<'a> {
    let (layout, inner) = (member.layout, member.layout.innermost());
    let array = dimensions(layout).into_iter();
    let (matrix_stride, row_major) = matrix(layout).unzip();
    Member {
        name: member.name,
        r#type: inner.type_name(shader.language()).to_string(),
        offset: member.offset,
        size: layout.runtime_array().is_none().then_some(layout.size),
        align: layout.align.get(),
        array: array.map(|(len, stride)| Dimension { len, stride }).collect(),
        specialized: member.is_specialized,
        matrix_stride,
        row_major,
        target: Target::of(member, shader),
        members: Members(inner.members(), shader),
    }
}
