//! The text of `stridewise decode`.

use stridewise_core::value::Number;

use super::style::{BOLD, DIM, MARKED, Text, columns, heading, paint};
use crate::report::dump::{
    Cell, Differences, ElementRow, ElementTable, Inspection, Summary, ValueLine, exact,
};
use crate::report::words::counted;

/// What `stridewise decode` prints.
pub fn dump(inspection: &Inspection) -> Text {
    let mut text = Text::default();
    text.line(heading(&inspection.title, &inspection.details));
    let head = ["offset", "member", "type", "value"].map(|title| paint(DIM, title)).to_vec();
    let lines: Vec<_> = [head].into_iter().chain(inspection.tree.iter().map(line)).collect();
    text.paragraph(columns(&lines, |column| column == 0));
    text.paragraph(inspection.table.iter().flat_map(table));

    let (findings, more) = inspection.summary.first_findings();
    let listed = findings.iter().map(|finding| {
        vec![paint(MARKED, "!"), paint(BOLD, finding.subject()), finding.fault(), finding.example()]
    });
    let more = (more > 0).then(|| paint(DIM, format!("  … and {more} more")));
    text.paragraph(columns(&listed.collect::<Vec<_>>(), |_| false).into_iter().chain(more));
    text.paragraph(columns(&facts(&inspection.summary), |_| false));
    text
}

fn line(line: &ValueLine) -> Vec<String> {
    let numbers: Vec<_> = line.cells.iter().map(|it| cell(it, exact(it.number))).collect();
    let remark = (!line.remark.is_empty()).then(|| paint(DIM, &line.remark));
    let numbers = (!numbers.is_empty()).then(|| numbers.join(", "));
    vec![
        line.offset.map(|offset| offset.to_string()).unwrap_or_default(),
        paint(DIM, &line.branches) + &paint(BOLD, &line.name),
        line.type_name.clone(),
        numbers.into_iter().chain(remark).collect::<Vec<_>>().join(" "),
    ]
}

fn cell(cell: &Cell, number: String) -> String {
    if cell.suspicion.is_some() { paint(MARKED, cell.marked(number)) } else { number }
}

/// About five digits of a float, so that rows stay narrow.
fn brief(number: Number) -> String {
    let float = match number {
        Number::Float(float) => f64::from(float),
        Number::Double(double) => double,
        _ => return exact(number),
    };
    let rounded = if (1e-2..1e5).contains(&float.abs()) {
        let decimals = (4 - float.abs().log10().max(0.0) as usize).max(1);
        format!("{float:.decimals$}")
    } else {
        format!("{float:.2e}")
    };
    [exact(number), rounded].into_iter().min_by_key(String::len).unwrap_or_default()
}

fn table(table: &ElementTable) -> Vec<String> {
    if table.rows.is_empty() {
        return Vec::new();
    }
    // Each column's numbers are aligned among themselves first, under one title.
    let mut start = 0;
    let groups = table.columns.iter().map(|column| {
        let range = start..start + column.width;
        start = range.end;
        let numbers = |row: &ElementRow| {
            row.cells[range.clone()].iter().map(|it| cell(it, brief(it.number))).collect()
        };
        columns(&table.rows.iter().map(numbers).collect::<Vec<_>>(), |_| true)
    });
    let groups: Vec<_> = groups.collect();

    let names = table.columns.iter().map(|it| if it.name.is_empty() { "value" } else { &it.name });
    let head = [paint(DIM, "offset"), paint(BOLD, &table.path)].into_iter();
    let mut grid = vec![head.chain(names.map(|name| paint(BOLD, name))).collect::<Vec<_>>()];
    for (position, row) in table.rows.iter().enumerate() {
        let numbers = groups.iter().map(|group| group[position].clone());
        let padding = row.has_dirty_padding.then(|| paint(MARKED, "padding!"));
        let place = [row.offset.to_string(), format!("[{}]", row.index)];
        grid.push(place.into_iter().chain(numbers).chain(padding).collect());
    }

    let mut lines = columns(&grid, |_| true).into_iter();
    let (mut text, mut next) = (Vec::from_iter(lines.next()), 0);
    let more = |count: u64| (count > 0).then(|| paint(DIM, format!("       ⋮  {count} more")));
    for (row, line) in table.rows.iter().zip(lines) {
        text.extend(more(row.index - next).into_iter().chain([line]));
        next = row.index + 1;
    }
    text.extend(more(table.len - next));
    text
}

fn facts(summary: &Summary) -> Vec<Vec<String>> {
    let facts = [
        Some((DIM, "dump", summary.size_note())),
        summary.left_over_note().map(|note| (DIM, "rest", note)),
        summary.hint.as_ref().map(|hint| (MARKED, "hint", hint.to_string())),
    ];
    facts
        .into_iter()
        .flatten()
        .map(|(style, label, fact)| vec![paint(style, label), fact])
        .collect()
}

/// What `stridewise decode --against` prints.
pub fn differences(differences: &Differences) -> Text {
    let head = ["member", "differ", "by up to", "first", "here", "there"];
    let mut grid = vec![head.map(|title| paint(DIM, title)).to_vec()];
    grid.extend(differences.members.iter().map(|member| {
        let [here, there] = member.first.map(exact);
        let count = format!("{} of {}", member.count, member.total);
        let largest = brief(Number::Double(member.largest));
        vec![paint(BOLD, &member.path), count, largest, member.first_path.clone(), here, there]
    }));
    let differing = differences.count;
    let more = differing - differences.members.iter().map(|member| member.count).sum::<u64>();
    let more = (more > 0).then(|| paint(DIM, format!("  … and {more} more")));
    let total = counted(differences.total, "number");
    let mut text = Text::default();
    if differing > 0 {
        text.paragraph(columns(&grid, |column| !matches!(column, 0 | 3)).into_iter().chain(more));
        text.paragraph([format!("differences in {differing} of {total}")]);
    } else {
        text.line(format!("no difference in {total}"));
    }
    if let Some([here, there]) = differences.lens {
        text.line(format!("the array has {} here, but {there} there", counted(here, "element")));
    }
    text
}
