//! The values in a dump of a buffer.

use serde::Serialize;
use stridewise_reflect::Error;
use stridewise_tools::report::dump::{Cell, Dump, DumpError, ElementTable, Hint, ValueLine};
use stridewise_tools::report::{self, View, counted, parse_bytes};

use crate::layout::depth;
use crate::request::{Format, Options, Request, Store};

/// The elements that are shown from a chosen one on.
const PAGE: u64 = 100;
/// A string in JavaScript holds 512 MiB, and the text of a dump is several times its bytes.
const MOST_SAVED: usize = 16 << 20;

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Values {
    tree: Vec<Line>,
    table: Option<Table>,
    has_array: bool,
    findings: Vec<[String; 3]>,
    omitted_findings: usize,
    notes: Vec<String>,
    hint: Option<String>,
    /// The rules that the hint suggests.
    better_rules: Option<&'static str>,
}

#[derive(Serialize)]
struct Line {
    offset: Option<u64>,
    depth: usize,
    name: String,
    r#type: String,
    numbers: Vec<String>,
    remark: String,
}

#[derive(Serialize)]
struct Table {
    path: String,
    len: u64,
    columns: Vec<(String, usize)>,
    rows: Vec<Row>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Row {
    index: u64,
    offset: u64,
    numbers: Vec<String>,
    has_dirty_padding: bool,
}

pub fn new(view: &View<'_>, bytes: &[u8], options: &Options) -> Result<Values, Error> {
    let mut dump = dump(view)?;
    let has_array = dump.array().is_some();
    if let Some(first) = number("the first element", &options.first_element)?.filter(|_| has_array)
    {
        dump = dump.elements(first..first.saturating_add(PAGE));
    }
    let inspection = dump.inspect(bound(bytes, options)?).map_err(refusal)?;
    let summary = &inspection.summary;
    let (findings, omitted_findings) = summary.first_findings();
    let hint = summary.hint.as_ref().map(Hint::to_string);
    Ok(Values {
        tree: inspection.tree.into_iter().map(line).collect(),
        table: inspection.table.map(table),
        has_array,
        findings: findings.iter().map(|it| [it.subject(), it.fault(), it.example()]).collect(),
        omitted_findings,
        notes: [summary.size_note()].into_iter().chain(summary.left_over_note()).collect(),
        // The page has a button where the hint names a flag.
        hint: hint.and_then(|hint| hint.split("; try --").next().map(str::to_owned)),
        better_rules: match &summary.hint {
            Some(Hint::Rules(rules)) => rules.first().map(|rules| rules.name()),
            _ => None,
        },
    })
}

pub fn export(
    view: View<'_>,
    format: Format,
    request: &Request,
    store: &Store,
) -> Result<String, Error> {
    let bytes = || {
        let bytes = bound(request.dump.map_or(&[], |id| &store[&id]), &request.options)?;
        if bytes.len() > MOST_SAVED {
            let message = format!("the page saves the values of up to {} MiB", MOST_SAVED >> 20);
            return Err(Error::new(message + "; give a smaller range, or use `stridewise decode`"));
        }
        Ok(bytes)
    };
    let mut text = Vec::new();
    match format {
        Format::Svg => return Ok(report::svg(&[view])),
        Format::Json => dump(&view)?.write_json(bytes()?, &mut text).map_err(refusal)?,
        Format::Csv => dump(&view)?.write_csv(bytes()?, &mut text).map_err(refusal)?,
    };
    Ok(String::from_utf8_lossy(&text).into_owned())
}

fn dump<'a>(view: &'a View<'a>) -> Result<Dump<'a>, Error> {
    view.shader().check_language_is_known(view.block().layout)?;
    Ok(Dump::new(view))
}

/// The part of the dump that was bound.
fn bound<'a>(bytes: &'a [u8], options: &Options) -> Result<&'a [u8], Error> {
    let (size, start) =
        (bytes.len() as u64, number("the offset", &options.dump_offset)?.unwrap_or(0));
    let range = number("the range", &options.dump_range)?;
    let end = range.map_or(size.max(start), |range| start.saturating_add(range));
    if end > size {
        let size = counted(size, "byte");
        return Err(Error::new(format!(
            "the dump has {size}, but the offset and range need {end}"
        )));
    }
    Ok(&bytes[start as usize..end as usize])
}

fn number(what: &str, text: &str) -> Result<Option<u64>, Error> {
    let number = Some(text.trim()).filter(|text| !text.is_empty()).map(parse_bytes).transpose();
    number.map_err(|_| Error::new(format!("{what} is not a number, such as 256 or 0x100")))
}

fn refusal(error: DumpError) -> Error {
    match error {
        DumpError::Refused(error) => error,
        other => Error::new(other.to_string()),
    }
}

fn numbers(cells: &[Cell]) -> Vec<String> {
    cells.iter().map(Cell::to_string).collect()
}

fn line(line: ValueLine) -> Line {
    Line {
        offset: line.offset,
        depth: depth(&line.branches),
        name: line.name,
        r#type: line.type_name,
        numbers: numbers(&line.cells),
        remark: line.remark,
    }
}

fn table(table: ElementTable) -> Table {
    let rows = table.rows.iter().map(|row| Row {
        index: row.index,
        offset: row.offset,
        numbers: numbers(&row.cells),
        has_dirty_padding: row.has_dirty_padding,
    });
    Table {
        rows: rows.collect(),
        path: table.path,
        len: table.len,
        columns: table.columns.into_iter().map(|column| (column.name, column.width)).collect(),
    }
}
