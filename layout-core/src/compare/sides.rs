//! The two things that are compared.

use crate::layout::{Language, Layout, Origin, RuleSet};

/// A block, or a struct inside one, as a shader declares it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Declared<'a> {
    /// The members and their offsets.
    pub layout: &'a Layout<'a>,
    /// The rule set that the source names or defaults to. SPIR-V declares none.
    pub rules: Option<RuleSet>,
    /// For an array's element, or the target of a pointer that is indexed, the step to the next.
    pub stride: Option<u64>,
    /// What else its size must be.
    pub usage: Usage,
    /// The language to word messages in.
    pub language: Language,
    /// Where the declaration starts.
    pub origin: Origin<'a>,
}

/// What a shader's use of a struct asks of its size, apart from a stride.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Usage {
    /// Nothing: Vulkan lets a binding end with the last member.
    Members,
    /// No less than its own: WebGPU and OpenGL want a binding to have the tail padding too.
    Whole,
    /// No buffer in the file holds it. It may be an array's element elsewhere, so it keeps its size.
    Unknown,
}

impl Declared<'_> {
    /// The size that a struct must have exactly, if there is one.
    pub const fn step(&self) -> Option<u64> {
        match (self.stride, self.usage) {
            (None, Usage::Unknown) => Some(self.layout.padded_size()),
            (stride, _) => stride,
        }
    }
}

/// A Rust type under one rule set.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Subject<'a> {
    /// The rule set that it derives.
    pub rules: RuleSet,
    /// Its members, in ascending order.
    pub layout: &'a Layout<'a>,
    /// What messages call it if it is no struct, and the shader has no name for it either.
    pub name: &'a str,
    /// What gave the members their offsets.
    pub writer: Writer,
    /// Its size in memory, if it may be cast to bytes.
    pub memory_size: Option<u64>,
    /// Its members as they lie in memory, if it may be cast and they are not its `layout`.
    pub memory: Option<&'a Layout<'a>>,
    /// It is held to its memory without `exact`, because it is `Pod`.
    pub is_exact_implied: bool,
    /// stridewise refuses to write it.
    pub is_only_cast: bool,
    /// Its size as encase writes it, if encase may.
    pub encase_size: Option<u64>,
    /// `compare = "bytes"`.
    pub is_compared_by_bytes: bool,
    /// The names of its `skip` and `padding` fields.
    pub left_out: &'a [&'a str],
    /// The members whose own types already fail a check, and so need not be looked into again.
    pub refuted: &'a [(&'a str, bool)],
}

impl<'a> Subject<'a> {
    /// A layout that only stridewise writes.
    pub const fn new(rules: RuleSet, layout: &'a Layout<'a>) -> Self {
        Self {
            rules,
            layout,
            name: "",
            writer: Writer::Rules,
            memory_size: None,
            memory: None,
            is_exact_implied: false,
            is_only_cast: false,
            encase_size: None,
            is_compared_by_bytes: false,
            left_out: &[],
            refuted: &[],
        }
    }
}

/// What decides where a struct's fields go, and so how one can be moved.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Writer {
    /// The rule set, with `#[layout(…)]` attributes.
    Rules,
    /// The struct's own memory, with padding fields.
    Memory,
    /// encase, with `#[shader(…)]` attributes.
    Encase,
}
