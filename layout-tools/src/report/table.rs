//! A block's members at every depth, as the lines of a table.

use stridewise_core::layout::{Kind, Layout, Member, Origin};
use stridewise_reflect::Shader;

use super::members::{self, dimensions, in_memory};
use super::pointers::Target;
use super::size::{Size, value_bytes};
use super::view::View;
use super::words::counted;

/// A block's members at every depth, in memory order, with the gaps between them.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Table<'a> {
    /// A struct's members follow its own line.
    pub lines: Vec<TableLine<'a>>,
    /// How many lines lie past the limit that was given.
    pub omitted: usize,
}

/// A member, or padding.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct TableLine<'a> {
    /// From the start of the block, in the first element of each array.
    pub offset: u64,
    /// The bytes that it takes.
    pub size: Size,
    /// The branches that lead to it, two characters for each struct that it is inside: `│ └ `.
    pub branches: String,
    /// `None` for padding.
    pub member: Option<TableMember<'a>>,
}

/// What a table says of a member.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct TableMember<'a> {
    /// `#2` for the third member, if names were stripped.
    pub name: String,
    /// The names that lead to it, without indices: `lights.color`.
    pub path: String,
    /// The type as the shader's language spells it.
    pub type_name: String,
    /// Its strides, and the padding inside it: `stride 16`, `12 bytes of padding each`.
    pub remarks: Vec<String>,
    /// The type.
    pub layout: &'a Layout<'a>,
    /// Where it is declared.
    pub origin: Origin<'a>,
}

impl View<'_> {
    /// The table, up to `most_lines`.
    pub fn table(&self, most_lines: usize) -> Table<'_> {
        Table::new(self, most_lines, true)
    }
}

impl<'a> Table<'a> {
    pub(super) fn new(view: &'a View<'_>, most_lines: usize, has_gaps: bool) -> Self {
        let (block, shader) = (view.block().layout, view.shader());
        let table = Self { lines: Vec::new(), omitted: 0 };
        let mut walk = Walk { table, shader, most_lines, has_gaps };
        walk.structure(block, 0, block.size, None);
        walk.table
    }
}

struct Walk<'a> {
    table: Table<'a>,
    shader: &'a Shader,
    most_lines: usize,
    has_gaps: bool,
}

/// The member whose struct is being listed.
#[derive(Clone, Copy)]
struct Owner<'a> {
    branches: &'a str,
    path: &'a str,
}

impl<'a> Walk<'a> {
    fn structure(&mut self, of: &Layout<'a>, base: u64, size: u64, owner: Option<Owner<'_>>) {
        let branch = |twig: &str| owner.map(|it| it.branches.to_owned() + twig).unwrap_or_default();
        let members = in_memory(of);
        let mut end = 0;
        for (rank, &(index, member)) in members.iter().enumerate() {
            self.gap(base + end, member.offset.saturating_sub(end), || branch("│ "));
            let is_last = rank + 1 == members.len();
            let (twig, below) = if is_last { ("└ ", "  ") } else { ("├ ", "│ ") };
            let (offset, layout, shader) = (base + member.offset, member.layout, self.shader);
            let name = || members::name(member, index);
            let path = || members::join(owner.map_or("", |it| it.path), &name());
            self.add(|| TableLine {
                offset,
                size: Size::of(layout),
                branches: branch(twig),
                member: Some(TableMember {
                    name: name(),
                    path: path(),
                    type_name: members::type_name(layout, shader.language()),
                    remarks: remarks(member, shader),
                    layout,
                    origin: member.origin,
                }),
            });
            if !layout.innermost().members().is_empty() {
                let owner = Owner { branches: &branch(below), path: &path() };
                self.structure(layout.innermost(), offset, slot(layout), Some(owner));
            }
            end = end.max(member.end());
        }
        if of.runtime_array().is_none() {
            self.gap(base + end, size.saturating_sub(end), || branch("  "));
        }
    }

    fn gap(&mut self, offset: u64, fixed: u64, branches: impl FnOnce() -> String) {
        if fixed > 0 && self.has_gaps {
            let size = Size { fixed, each: None };
            self.add(|| TableLine { offset, size, branches: branches(), member: None });
        }
    }

    fn add(&mut self, line: impl FnOnce() -> TableLine<'a>) {
        if self.table.lines.len() < self.most_lines {
            self.table.lines.push(line());
        } else {
            self.table.omitted += 1;
        }
    }
}

/// The bytes that each value inside all array dimensions has to itself.
fn slot(layout: &Layout<'_>) -> u64 {
    dimensions(layout).last().map_or(layout.size, |&(_, stride)| stride)
}

fn remarks(member: &Member<'_>, shader: &Shader) -> Vec<String> {
    let mut remarks = Vec::new();
    let dimensions = dimensions(member.layout);
    if !dimensions.is_empty() {
        let strides: Vec<_> = dimensions.iter().map(|(_, stride)| stride.to_string()).collect();
        remarks.push(format!("stride {}", strides.join(" and ")));
    }
    if let Some((stride, is_row_major)) = members::matrix(member.layout) {
        remarks.push(format!("matrix stride {stride}"));
        remarks.extend(is_row_major.then(|| "row-major".to_owned()));
    }
    // A struct's padding has lines of its own.
    let inner = member.layout.innermost();
    let wasted = slot(member.layout).saturating_sub(value_bytes(inner));
    if wasted > 0 && !matches!(inner.kind, Kind::Struct { .. }) {
        let place = if dimensions.is_empty() { "inside" } else { "each" };
        remarks.push(format!("{} of padding {place}", counted(wasted, "byte")));
    }
    remarks.extend(member.is_specialized.then(|| "length set by specialization".to_owned()));
    remarks.extend(Target::of(member, shader).map(|target| target.remark()));
    remarks
}
