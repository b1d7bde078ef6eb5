//! Runs naga's front end.

use std::borrow::Cow;
use std::thread;

use naga::{Expression, Literal, ShaderStage};

use super::expansion;
use super::outline::Outline;
use super::text::Text;
use crate::{Error, Stage};

/// naga recurses once for each level of an expression, with large frames in a debug build. Only
/// the pages that it touches are committed.
const NAGA_STACK: usize = 192 << 20;
/// Starts the name of each constant that is added to have naga evaluate an attribute.
const PROBE: &str = "stridewise_attribute_";

pub(super) struct Parsed<'t> {
    pub module: naga::Module,
    pub outline: Outline<'t>,
    /// The value of each of [`Outline::arguments`].
    pub arguments: Vec<Option<u64>>,
}

pub(super) fn parse<'t>(text: &'t Text<'_>) -> Result<Parsed<'t>, Error> {
    let outline = Outline::new(text)?;
    expansion::check(text)?;
    let mut source = Cow::from(&text.source);
    if let Some(span) = outline.standard_layout.clone() {
        // naga refuses this extension by name, and one that it has takes its place harmlessly.
        let stand_in = format!("{:1$}", "pointer_composite_access", span.len());
        source.to_mut().replace_range(span, &stand_in);
    }
    let mut arguments: Vec<_> = outline.arguments.iter().map(|text| text.parse().ok()).collect();
    for (index, expression) in outline.arguments.iter().enumerate() {
        if arguments[index].is_none() {
            *source.to_mut() += &format!("\nconst {PROBE}{index} = u32({expression});");
        }
    }
    let module = on_large_stack(text, || naga::front::wgsl::parse_str(&source))?
        .map_err(|error| syntax_error(text, &error))?;
    for (_, constant) in module.constants.iter() {
        if let Some(index) = constant.name.as_ref().and_then(|name| name.strip_prefix(PROBE))
            && let Some(argument) = index.parse().ok().and_then(|at: usize| arguments.get_mut(at))
            && let Expression::Literal(Literal::U32(value)) =
                module.global_expressions[constant.init]
        {
            *argument = Some(value.into());
        }
    }
    Ok(Parsed { module, outline, arguments })
}

pub(super) fn on_large_stack<T: Send>(
    text: &Text<'_>,
    job: impl FnOnce() -> T + Send,
) -> Result<T, Error> {
    if cfg!(target_family = "wasm") {
        return Ok(job());
    }
    let outcome = thread::scope(|scope| {
        let worker = thread::Builder::new().stack_size(NAGA_STACK).spawn_scoped(scope, job);
        let worker = worker.map_err(|error| format!("cannot start a thread for naga: {error}"))?;
        worker.join().map_err(|_| "naga panicked on this shader".to_owned())
    });
    outcome.map_err(|message| Error::new(message).in_file(text.file))
}

fn syntax_error(text: &Text<'_>, error: &naga::front::wgsl::ParseError) -> Error {
    let span = error.labels().find_map(|(span, _)| span.to_range());
    let at_fault = span.as_ref().and_then(|span| text.source.get(span.start..));
    let help = match at_fault {
        Some(rest) if rest.starts_with('#') => {
            Some("WGSL has no `#` directives; give the file that your preprocessor makes")
        }
        _ => error.notes().next(),
    };
    text.place(help.into_iter().fold(Error::new(error.message()), Error::with_help), span)
}

pub(super) fn stage(entry_point: &naga::EntryPoint) -> Stage {
    match entry_point.stage {
        ShaderStage::Vertex => Stage::Vertex,
        ShaderStage::Fragment => Stage::Fragment,
        ShaderStage::Compute => Stage::Compute,
        ShaderStage::Task => Stage::Task,
        ShaderStage::Mesh => Stage::Mesh,
        ShaderStage::RayGeneration => Stage::Raygen,
        ShaderStage::Miss => Stage::Miss,
        ShaderStage::AnyHit => Stage::AnyHit,
        ShaderStage::ClosestHit => Stage::ClosestHit,
    }
}
