//! The table, the map and the better orders of one block.

use serde::Serialize;
use stridewise_core::layout::{Kind, Layout};
use stridewise_reflect::Error;
use stridewise_tools::report::{self, MapCell, MapRow, View};

use crate::places::{Place, Places, utf16_len};

pub const MOST_LINES: usize = 500;
const MOST_REORDERINGS: usize = 8;

#[derive(Serialize)]
pub struct Table<'a> {
    lines: Vec<Line<'a>>,
    omitted: usize,
}

#[derive(Serialize)]
struct Line<'a> {
    offset: u64,
    size: String,
    depth: usize,
    member: Option<Member<'a>>,
}

#[derive(Serialize)]
struct Member<'a> {
    name: String,
    path: String,
    r#type: String,
    align: u64,
    remarks: Vec<String>,
    place: Option<Place<'a>>,
}

#[derive(Serialize)]
#[serde(untagged)]
pub enum Row {
    Bytes { offset: u64, cells: Vec<Cell>, remark: String },
    Skipped { skipped: String },
}

#[derive(Serialize)]
pub struct Cell {
    start: u64,
    end: u64,
    value: Option<Value>,
}

#[derive(Serialize)]
struct Value {
    label: String,
    r#type: String,
    path: String,
    colour: usize,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Reordering<'a> {
    name: String,
    order: Vec<String>,
    size: u64,
    better_size: u64,
    /// There is none for SPIR-V.
    edit: Option<Result<Edit<'a>, String>>,
}

/// The ends are each a line and a column.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Edit<'a> {
    file: &'a str,
    from: (u32, usize),
    to: (u32, usize),
    text: String,
    has_constructors: bool,
}

/// How many structs a line is inside.
pub fn depth(branches: &str) -> usize {
    branches.chars().count() / 2
}

pub fn table<'a>(view: &View<'_>, places: &Places<'a>) -> Table<'a> {
    let table = view.table(MOST_LINES);
    let mut owners = vec![struct_name(view.block().layout)];
    let lines = table.lines.into_iter().map(|line| {
        let depth = depth(&line.branches);
        let member = line.member.map(|member| {
            owners.truncate(depth + 1);
            owners.push(struct_name(member.layout));
            Member {
                place: places.member(member.origin, owners[depth], &member.name),
                name: member.name,
                path: member.path,
                r#type: member.type_name,
                align: member.layout.align.get(),
                remarks: member.remarks,
            }
        });
        Line { offset: line.offset, size: line.size.to_string(), depth, member }
    });
    Table { lines: lines.collect(), omitted: table.omitted }
}

fn struct_name<'a>(layout: &Layout<'a>) -> &'a str {
    match layout.innermost().kind {
        Kind::Struct { name, .. } => name,
        _ => "",
    }
}

pub fn map(view: &View<'_>) -> Vec<Row> {
    let cell = |MapCell { bytes, value, .. }| Cell {
        start: bytes.start,
        end: bytes.end,
        value: value.map(|value| Value {
            label: value.label,
            r#type: value.type_name,
            path: value.member,
            colour: value.colour,
        }),
    };
    let rows = view.map().into_iter().map(|row| match row {
        MapRow::Bytes { offset, cells, remark } => {
            Row::Bytes { offset, cells: cells.into_iter().map(cell).collect(), remark }
        }
        MapRow::Skipped(skipped) => Row::Skipped { skipped },
    });
    rows.collect()
}

pub fn reorderings<'a>(view: &View<'_>, places: &Places<'a>) -> Vec<Reordering<'a>> {
    let all = view.reorderings().into_iter().take(MOST_REORDERINGS).map(|reordering| Reordering {
        order: reordering.names(),
        size: reordering.size,
        better_size: reordering.better_size,
        edit: edit(&reordering, places).map(|it| it.map_err(|error| error.message().to_owned())),
        name: reordering.name,
    });
    all.collect()
}

fn edit<'a>(
    reordering: &report::Reordering<'_>,
    places: &Places<'a>,
) -> Option<Result<Edit<'a>, Error>> {
    let origin = reordering.layout.members().first().filter(|it| it.origin.line > 0)?.origin;
    let (file, source) = places.source(origin.file)?;
    let position = |byte: usize| {
        let line = source.line_of(byte);
        let start = source.line(line).map_or(0, |line| line.start);
        (line, utf16_len(&source.text()[start..byte]))
    };
    Some(reordering.rewrite(source).map(|rewrite| Edit {
        file,
        from: position(rewrite.range.start),
        to: position(rewrite.range.end),
        text: rewrite.text,
        has_constructors: rewrite.has_constructors,
    }))
}
