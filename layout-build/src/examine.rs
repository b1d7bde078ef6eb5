//! All that can be said of a set of shaders without a Rust type.

use std::collections::{BTreeSet, HashMap};

use stridewise_core::layout::Language;
use stridewise_reflect::{Block, BlockKind, Error, Shader, Target};

use crate::error::distinct;
use crate::load::{Loaded, Report};
use crate::stages;

pub(crate) fn examine(loaded: Loaded, limits: &[(BlockKind, u64)]) -> Report {
    let Loaded { shaders, mut errors, mut notes, pipelines, .. } = loaded;
    let blocks = shaders.iter().map(|shader| shader.blocks().len()).sum();
    let mut expand = |shaders: &[Shader]| -> Vec<Shader> {
        let all = shaders.iter().map(Shader::variants);
        all.filter_map(|all| all.map_err(|error| errors.push(error)).ok()).flatten().collect()
    };
    let variants = expand(&shaders);
    let pipelines: Vec<_> = pipelines.iter().map(|stages| expand(stages)).collect();
    #[cfg(feature = "naga")]
    errors.extend(crate::witness::of_all_blocks(&variants));

    let mut names: BTreeSet<_> = variants.iter().map(Shader::variant).collect();
    if names.len() > 1 {
        names.remove(&None);
    }
    let reports = names.into_iter().map(|name| {
        let under = |shaders: &'_ [Shader]| -> Vec<Shader> {
            let is_in = |shader: &&Shader| shader.variant().is_none_or(|own| Some(own) == name);
            shaders.iter().filter(is_in).cloned().collect()
        };
        let (shaders, mut report) = (under(&variants), Report::default());
        shaders.iter().for_each(|shader| examine_one(shader, limits, &mut report));
        stages::compare_namesakes(&shaders, &mut report);
        pipelines.iter().for_each(|all| stages::compare(&Vec::from_iter(&under(all)), &mut report));
        ((name, report.errors), (name, report.notes))
    });
    let (variant_errors, variant_notes): (Vec<_>, Vec<_>) = reports.unzip();
    errors.extend(labelled(variant_errors));
    notes.extend(labelled(variant_notes));
    notes.extend(unfit_for_webgl(&variants));
    Report { shaders: shaders.len(), blocks, errors: distinct(errors), notes: distinct(notes) }
}

/// The faults of each variant. One that not all of them have says which do.
fn labelled(variants: Vec<(Option<&str>, Vec<Error>)>) -> Vec<Error> {
    let (count, mut all) = (variants.len(), Vec::new());
    let mut names: HashMap<String, Vec<&str>> = HashMap::new();
    for (name, faults) in variants {
        for fault in distinct(faults) {
            names.entry(fault.to_string()).or_default().push(name.unwrap_or_default());
            all.push(fault);
        }
    }
    let label = |fault: Error| match &names[&fault.to_string()] {
        names if names.len() == count => fault,
        names => fault.under_variants(names),
    };
    all.into_iter().map(label).collect()
}

fn examine_one(shader: &Shader, limits: &[(BlockKind, u64)], report: &mut Report) {
    report.errors.extend(shader.refused().iter().map(|block| block.error.clone()));
    report.errors.extend(shader.blocks().iter().filter_map(|block| over_limit(block, limits)));
    let disputed = shader.blocks().iter().map(|block| shader.check_backends_agree(block));
    report.errors.extend(disputed.filter_map(Result::err));
    for (slip, moves_bytes) in shader.misspelt_defines() {
        if moves_bytes { &mut report.errors } else { &mut report.notes }.push(slip);
    }
    report.notes.extend(shader.gap());
}

fn over_limit(block: &Block<'_>, limits: &[(BlockKind, u64)]) -> Option<Error> {
    let &(kind, limit) = limits.iter().rfind(|(kind, _)| *kind == block.kind)?;
    let (name, size) = (block.name, block.layout.end_of_numbers());
    let kind = kind.name().replace('_', " ");
    (size > limit).then(|| {
        Error::new(format!("{kind} block `{name}` takes {size} bytes, past the limit of {limit}"))
            .at_origin(block.origin)
            .with_help(
                "`stridewise show` says where the bytes go, and whether another order saves some",
            )
    })
}

fn unfit_for_webgl(shaders: &[Shader]) -> Option<Error> {
    let may_run_there = |shader: &&Shader| {
        shader.language() == Language::Wgsl && shader.stated_target() != Some(Target::WebGpu)
    };
    let mut seen = BTreeSet::new();
    let unfit: Vec<_> = (shaders.iter().filter(may_run_there).flat_map(Shader::blocks))
        .filter(|block| block.kind == BlockKind::Uniform && !block.layout.size.is_multiple_of(16))
        .filter(|block| seen.insert((block.origin.file, block.origin.line, block.name)))
        .collect();
    let (first, others) = unfit.split_first()?;
    let (name, size) = (first.name, first.layout.size);
    let others: BTreeSet<_> =
        others.iter().map(|block| block.name).filter(|&other| other != name).collect();
    let others = match Vec::from_iter(others).join("`, `") {
        names if names.is_empty() => names,
        names => format!("; the same goes for `{names}`"),
    };
    let message = format!(
        "the uniform `{name}` takes {size} bytes, and on WebGL2 wgpu needs a multiple of 16{others}"
    );
    Some(Error::new(message).at_origin(first.origin).with_help(
        "fill it up with members such as `_pad0: u32`, or set `target = \"webgpu\"` if WebGL2 is \
         not a target",
    ))
}
