//! Asks naga for a second opinion on GLSL and WGSL blocks, as the derive does.

use std::collections::HashSet;

use stridewise_core::compare::{Declared, Usage};
use stridewise_core::layout::{Kind, Layout, Placement};
use stridewise_reflect::{Error, Selector, Shader};

use crate::load::map_in_parallel;

pub(crate) fn of_all_blocks(shaders: &[Shader]) -> Vec<Error> {
    disagreements(shaders.iter().flat_map(|shader| {
        shader.blocks().iter().map(move |block| {
            let (layout, rules, origin) = (block.layout, block.rules, block.origin);
            (
                shader,
                Declared {
                    layout,
                    rules,
                    stride: None,
                    usage: Usage::Members,
                    language: shader.language(),
                    origin,
                },
            )
        })
    }))
}

pub(crate) fn of_block(shaders: &[&Shader], block: Selector<'_>) -> Vec<Error> {
    disagreements(shaders.iter().flat_map(|&shader| {
        shader.find(block).into_iter().flatten().map(move |declared| (shader, declared))
    }))
}

/// naga takes longer than our own reader, so it is asked once for blocks that differ only in names.
fn disagreements<'a>(all: impl Iterator<Item = (&'a Shader, Declared<'a>)>) -> Vec<Error> {
    let mut seen = HashSet::new();
    let questions: Vec<_> = all
        .filter(|(_, declared)| declared.rules.is_some())
        .filter(|(_, declared)| {
            let mut parts = Vec::new();
            outline(declared.layout, &mut parts);
            seen.insert((declared.language, declared.rules, parts))
        })
        .collect();
    let answers = map_in_parallel(&questions, |(shader, declared)| shader.ask_naga(declared).err());
    answers.into_iter().flatten().collect()
}

#[derive(PartialEq, Eq, Hash)]
enum Part<'a> {
    Numbers(Kind<'a>),
    Array(Option<u64>, u64),
    Member(u64, Placement),
    EndOfStruct(u64),
}

fn outline<'a>(layout: &Layout<'a>, parts: &mut Vec<Part<'a>>) {
    match layout.kind {
        Kind::Array { element, len, stride } => {
            parts.push(Part::Array(len, stride));
            outline(element, parts);
        }
        Kind::Struct { members, .. } => {
            for member in members {
                parts.push(Part::Member(member.offset, member.placement));
                outline(member.layout, parts);
            }
            parts.push(Part::EndOfStruct(layout.size));
        }
        numbers => parts.push(Part::Numbers(numbers)),
    }
}
