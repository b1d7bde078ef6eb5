//! The format of `show --json`.

use serde::Serialize;
use stridewise_core::layout::{Language, Layout, RuleSet};

use super::tree;
use super::view::{View, element_padding, fixed_size, padding};

#[derive(Serialize)]
struct Document<'a> {
    format: u32,
    blocks: Vec<Block<'a>>,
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
    members: Vec<Member<'a>>,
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
    #[serde(skip_serializing_if = "Vec::is_empty")]
    members: Vec<Member<'a>>,
}

#[derive(Serialize)]
struct Dimension {
    len: Option<u64>,
    stride: u64,
}

pub fn document(views: &[View<'_>]) -> String {
    let document = Document { format: 1, blocks: views.iter().map(block).collect() };
    serde_json::to_string_pretty(&document).expect("strings, numbers and lists always serialize")
}

fn block<'a>(view: &View<'a>) -> Block<'a> {
    let block = view.block;
    let derives = view.derives.iter().filter(|fit| fit.explicit == 0);
    let derives =
        derives.map(|fit| Derive { name: fit.rules.derive_name(), relaxed: fit.is_relaxed });
    Block {
        name: block.name,
        variable: block.variable,
        kind: if view.is_struct { "struct" } else { block.kind.name() },
        rules: block.rules.map(RuleSet::name),
        rules_are_default: block.rules_are_default,
        derives: block.rules.is_none().then(|| derives.collect()),
        set: block.set,
        binding: block.binding,
        stride: view.block.stride,
        size: fixed_size(block.layout),
        padding: padding(block.layout),
        element_padding: element_padding(block.layout),
        length_is_queried: block.layout.runtime_array().and(block.length_is_queried),
        members: members(block.layout, view.language),
    }
}

fn members<'a>(of: &Layout<'a>, language: Language) -> Vec<Member<'a>> {
    let members = of.members().iter().map(|member| {
        let (layout, inner) = (member.layout, member.layout.innermost());
        let array = tree::dimensions(layout).into_iter();
        let (matrix_stride, row_major) = tree::matrix(layout).unzip();
        Member {
            name: member.name,
            r#type: inner.type_name(language).to_string(),
            offset: member.offset,
            size: layout.runtime_array().is_none().then_some(layout.size),
            align: layout.align.get(),
            array: array.map(|(len, stride)| Dimension { len, stride }).collect(),
            specialized: member.is_specialized,
            matrix_stride,
            row_major,
            members: members(inner, language),
        }
    });
    members.collect()
}
