//! All that the page shows for one state of its files and controls.

use serde::Serialize;
use stridewise_core::__private::Visible;
use stridewise_core::layout::{Language, RuleSet};
use stridewise_reflect::{Block, Error, Shader};
use stridewise_tools::report::View;

use crate::places::{Place, Places, Problem};
use crate::reading::Reading;
use crate::request::{Panel, Request, Store, rules_named};
use crate::{code, comparison, layout, length, values};

/// A shader may have thousands of refused blocks.
const MOST_PROBLEMS: usize = 50;

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Report<'a> {
    is_wgsl: bool,
    problems: Vec<Problem<'a>>,
    blocks: Vec<Choice<'a>>,
    shown: Option<Shown<'a>>,
}

#[derive(Serialize)]
struct Choice<'a> {
    title: String,
    /// What tells it from other blocks with that title.
    qualifier: Option<String>,
    /// Those of its first and last member.
    places: [Option<Place<'a>>; 2],
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Shown<'a> {
    index: usize,
    details: Vec<String>,
    declared_rules: Option<&'static str>,
    language_is_assumed: bool,
    table: layout::Table<'a>,
    panel: Contents<'a>,
}

#[derive(Serialize)]
#[serde(tag = "kind", rename_all = "camelCase")]
enum Contents<'a> {
    Layout {
        facts: Vec<(&'static str, String)>,
        map: Vec<layout::Row>,
        reorderings: Vec<layout::Reordering<'a>>,
        length: Option<length::Answer>,
    },
    Compare(comparison::Comparison),
    Code {
        text: Result<String, Vec<Problem<'a>>>,
    },
    Values {
        values: Option<Result<values::Values, Problem<'a>>>,
    },
}

pub fn json(request: &Request, store: &Store, reading: &Reading) -> serde_json::Result<Vec<u8>> {
    let texts = request.files(store).map(|(name, bytes)| (name, String::from_utf8_lossy(bytes)));
    let texts: Vec<_> = texts.collect();
    let places = &Places::new(reading, &request.options.main, &texts);
    let shader = reading.variants.as_ref().map(|variants| &variants[0]);

    let (mut views, mut problems) = (Vec::new(), Vec::new());
    for view in reading.views() {
        match view {
            Ok(view) => views.push(view),
            // A header may have structs that are for no buffer.
            Err(error) => problems.push((error, !shader.is_ok_and(Shader::is_header))),
        }
    }
    match shader {
        Ok(shader) => {
            let slips = shader.misspelt_defines().into_iter().map(|(slip, _)| slip);
            problems.extend(slips.chain(shader.gap()).map(|note| (note, false)));
        }
        Err(error) => problems.push((error.clone(), true)),
    }

    let shown = reading.choose(&views, &request.options).and_then(|index| {
        let declared = &views[index];
        let laid = rules_named(&request.options.rules).map(|rules| declared.under(rules));
        let laid = laid.transpose().map_err(|error| problems.push((error, true))).ok()?;
        let view = laid.as_ref().unwrap_or(declared);
        let mut details = view.details();
        // The origin, which the editor shows.
        details.pop();
        Some(Shown {
            index,
            details,
            declared_rules: declared.block().rules.map(RuleSet::name),
            language_is_assumed: view.language_is_assumed(),
            table: layout::table(view, places),
            panel: contents(view, request, store, reading, places),
        })
    });
    let problems = problems.iter().take(MOST_PROBLEMS);
    serde_json::to_vec(&Report {
        is_wgsl: reading.language == Language::Wgsl,
        problems: problems.map(|(error, is_error)| places.problem(error, *is_error)).collect(),
        blocks: views.iter().map(|view| choice(view, places)).collect(),
        shown,
    })
}

fn choice<'a>(view: &View<'_>, places: &Places<'a>) -> Choice<'a> {
    let members = view.block().layout.members();
    let places = [members.first(), members.last()].map(|member| places.line(member?.origin));
    let Block { name, set, binding, .. } = *view.block();
    let binding = binding.filter(|_| name.is_empty());
    let binding = binding.map(|binding| format!("set {}, binding {binding}", set.unwrap_or(0)));
    let qualifier = view.variant().map(|name| Visible(name).to_string()).or(binding);
    Choice { title: view.title(), qualifier, places }
}

fn contents<'a>(
    view: &View<'_>,
    request: &Request,
    store: &Store,
    reading: &Reading,
    places: &Places<'a>,
) -> Contents<'a> {
    let options = &request.options;
    let problem = |error: &Error| places.problem(error, true);
    match options.panel {
        Panel::Layout => Contents::Layout {
            facts: view.measures(),
            map: layout::map(view),
            reorderings: layout::reorderings(view, places),
            length: view.block().layout.runtime_array().map(|it| length::answer(it, options)),
        },
        Panel::Compare => Contents::Compare(comparison::new(view, &options.compared)),
        Panel::Code => {
            let text = code::text(view, reading, options);
            let first = |errors: Vec<_>| errors.iter().take(MOST_PROBLEMS).map(problem).collect();
            Contents::Code { text: text.map_err(first) }
        }
        Panel::Values => {
            let values = request.dump.map(|id| values::new(view, &store[&id], options));
            Contents::Values { values: values.map(|it| it.map_err(|error| problem(&error))) }
        }
    }
}
