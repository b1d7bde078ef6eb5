//! The format of `show --json`.

use std::io::{self, Write};

use layout_core::layout::{Kind, Language, Member, RuleSet};
use layout_reflect::Block;
use serde::Serialize;

#[derive(Serialize)]
struct Document<'a> {
    format: u32,
    blocks: Vec<BlockEntry<'a>>,
}

#[derive(Serialize)]
struct BlockEntry<'a> {
    name: &'a str,
    kind: &'a str,
    #[serde(skip_serializing_if = "Option::is_none")]
    rules: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    set: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    binding: Option<u32>,
    members: Vec<MemberEntry<'a>>,
}

#[derive(Serialize)]
struct MemberEntry<'a> {
    name: &'a str,
    r#type: String,
    offset: u64,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    array: Vec<Dimension>,
    #[serde(skip_serializing_if = "Option::is_none")]
    matrix_stride: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    row_major: Option<bool>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    members: Vec<MemberEntry<'a>>,
}

#[derive(Serialize)]
struct Dimension {
    len: Option<u64>,
    stride: u64,
}

pub fn write(out: &mut dyn Write, blocks: &[Block<'_>], language: Language) -> io::Result<()> {
    let blocks = blocks.iter().map(|block| BlockEntry {
        name: block.name,
        kind: block.kind.name(),
        rules: block.rules.map(RuleSet::name),
        set: block.set,
        binding: block.binding,
        members: members(block.layout.members(), language),
    });
    serde_json::to_writer_pretty(&mut *out, &Document { format: 1, blocks: blocks.collect() })?;
    writeln!(out)
}

fn members<'a>(all: &[Member<'a>], language: Language) -> Vec<MemberEntry<'a>> {
    let entry = |member: &Member<'a>| {
        let (mut inner, mut array) = (member.layout, Vec::new());
        while let Kind::Array { element, len, stride } = inner.kind {
            array.push(Dimension { len, stride });
            inner = element;
        }
        let matrix = match inner.kind {
            Kind::Matrix { matrix, stride } => Some((stride, matrix.row_major)),
            _ => None,
        };
        let (matrix_stride, row_major) = matrix.unzip();
        MemberEntry {
            name: member.name,
            r#type: inner.type_name(language).to_string(),
            offset: member.offset,
            array,
            matrix_stride,
            row_major,
            members: members(inner.members(), language),
        }
    };
    all.iter().map(entry).collect()
}
