//! One block under several rule sets.

use std::fmt;

use stridewise_core::__private::Visible;
use stridewise_core::layout::{Origin, RuleSet};

use super::members::{dimensions, matrix};
use super::size::Size;
use super::table::{Table, TableLine};
use super::view::View;

/// One block under several rule sets, side by side.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Comparison<'a> {
    /// As in [`View::title`].
    pub title: String,
    /// The rule sets that can lay the block out. Each list below has an item for each of them.
    pub rules: Vec<RuleSet>,
    /// The members at every depth, in memory order.
    pub members: Vec<ComparedMember<'a>>,
    /// How many members lie past the limit that was given.
    pub omitted: usize,
    /// As in [`View::size`].
    pub sizes: Vec<Size>,
    /// As in [`View::padding`].
    pub paddings: Vec<Size>,
    /// The other rule sets, each with what it has against the block.
    pub refused: Vec<(RuleSet, String)>,
}

/// A member under several rule sets.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct ComparedMember<'a> {
    /// As in [`TableLine::branches`].
    pub branches: String,
    /// As in [`TableMember::name`](super::TableMember::name), like the next three.
    pub name: String,
    /// The names that lead to it.
    pub path: String,
    /// The type as the shader's language spells it.
    pub type_name: String,
    /// Where it is declared.
    pub origin: Origin<'a>,
    /// Where each rule set puts it.
    pub positions: Vec<Position>,
}

/// Where a member lies. It displays as `16`, or `16, stride 32`.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Position {
    /// From the start of the block, in the first element of each array.
    pub offset: u64,
    /// Those of its array dimensions, outermost first, and then that of its matrix.
    pub strides: Vec<u64>,
}

impl View<'_> {
    /// The same declaration under each of `rule_sets`, up to `most_members`.
    pub fn comparison(&self, rule_sets: &[RuleSet], most_members: usize) -> Comparison<'_> {
        let table = Table::new(self, most_members, false);
        let mut comparison = Comparison {
            title: self.title(),
            rules: Vec::new(),
            members: table.lines.into_iter().filter_map(ComparedMember::new).collect(),
            omitted: table.omitted,
            sizes: Vec::new(),
            paddings: Vec::new(),
            refused: Vec::new(),
        };
        for &rules in rule_sets {
            match self.try_under(rules) {
                Ok(view) => comparison.add(rules, &view),
                Err(misfit) => {
                    comparison.refused.push((rules, Visible(&misfit.to_string()).to_string()));
                }
            }
        }
        comparison
    }
}

impl Comparison<'_> {
    fn add(&mut self, rules: RuleSet, view: &View<'_>) {
        self.rules.push(rules);
        self.sizes.push(view.size());
        self.paddings.push(view.padding());
        let table = Table::new(view, self.members.len(), false);
        for (compared, line) in self.members.iter_mut().zip(table.lines) {
            compared.positions.extend(line.member.map(|member| {
                let arrays = dimensions(member.layout).into_iter().map(|(_, stride)| stride);
                let strides = arrays.chain(matrix(member.layout).map(|(stride, _)| stride));
                Position { offset: line.offset, strides: strides.collect() }
            }));
        }
    }
}

impl<'a> ComparedMember<'a> {
    fn new(line: TableLine<'a>) -> Option<Self> {
        let member = line.member?;
        Some(Self {
            branches: line.branches,
            name: member.name,
            path: member.path,
            type_name: member.type_name,
            origin: member.origin,
            positions: Vec::new(),
        })
    }
}

impl fmt::Display for Position {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{}", self.offset)?;
        self.strides.iter().enumerate().try_for_each(|(index, stride)| {
            write!(formatter, "{}{stride}", if index == 0 { ", stride " } else { "/" })
        })
    }
}
