//! One block under several rule sets.

use serde::Serialize;
use stridewise_core::layout::RuleSet;
use stridewise_tools::report::View;

use crate::layout::{self, MOST_LINES};

#[derive(Serialize)]
pub struct Comparison {
    rules: Vec<&'static str>,
    /// The index of the rules that the others are compared with.
    base: usize,
    members: Vec<Member>,
    omitted: usize,
    sizes: Vec<Cell>,
    paddings: Vec<Cell>,
    maps: Vec<Vec<layout::Row>>,
    refused: Vec<(&'static str, String)>,
}

#[derive(Serialize)]
struct Member {
    name: String,
    path: String,
    r#type: String,
    depth: usize,
    cells: Vec<Cell>,
}

#[derive(Serialize)]
struct Cell {
    text: String,
    differs: bool,
}

pub fn new(view: &View<'_>, names: &[String]) -> Comparison {
    let is_named = |rules: &RuleSet| names.iter().any(|name| name == rules.name());
    let named: Vec<_> = RuleSet::ALL.into_iter().filter(is_named).collect();
    let compared = view.comparison(&named, MOST_LINES);
    let base = compared.rules.iter().position(|&it| Some(it) == view.block().rules).unwrap_or(0);
    let members = compared.members.into_iter().map(|member| Member {
        cells: cells(&member.positions, base),
        depth: layout::depth(&member.branches),
        name: member.name,
        path: member.path,
        r#type: member.type_name,
    });
    let map = |&rules| view.under(rules).map(|view| layout::map(&view)).unwrap_or_default();
    Comparison {
        rules: compared.rules.iter().map(|rules| rules.name()).collect(),
        base,
        members: members.collect(),
        omitted: compared.omitted,
        sizes: cells(&compared.sizes, base),
        paddings: cells(&compared.paddings, base),
        maps: compared.rules.iter().map(map).collect(),
        refused: compared.refused.into_iter().map(|(rules, why)| (rules.name(), why)).collect(),
    }
}

fn cells<T: ToString + PartialEq>(values: &[T], base: usize) -> Vec<Cell> {
    values.iter().map(|it| Cell { text: it.to_string(), differs: *it != values[base] }).collect()
}
