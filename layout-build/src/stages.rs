//! Finds the stages of each program, such as `sky.vert` and `sky.frag`, and compares them.

use std::collections::BTreeMap;
use std::path::Path;

use stridewise_reflect::{Shader, Stage};
use stridewise_tools::stages;

use crate::discover::is_stage;
use crate::load::Report;

pub(crate) fn compare_namesakes(shaders: &[Shader], report: &mut Report) {
    let mut programs: BTreeMap<_, Vec<&Shader>> = BTreeMap::new();
    for shader in shaders {
        if let Some(program) = program(shader) {
            programs.entry(program).or_default().push(shader);
        }
    }
    programs.values().for_each(|stages| compare(stages, report));
}

pub(crate) fn compare(stages: &[&Shader], report: &mut Report) {
    for (index, later) in stages.iter().enumerate() {
        for earlier in &stages[..index] {
            let found = stages::compare(later.language(), earlier.blocks(), later.blocks());
            report.errors.extend(found.errors);
            report.notes.extend(found.notes);
        }
    }
}

/// The path without its stage, and whether it traces rays. A compute shader has no other stage.
fn program(shader: &Shader) -> Option<(&Path, String, bool)> {
    let path = Path::new(shader.name());
    let mut words: Vec<&str> = path.file_name()?.to_str()?.split('.').collect();
    let stage = words.iter().rposition(|word| is_stage(word))?;
    words.remove(stage);
    let traces_rays = match shader.stages().first() {
        Some(Stage::Compute) => return None,
        stage => stage.is_some_and(|&stage| stage >= Stage::Raygen),
    };
    Some((path.parent()?, words.join("."), traces_rays))
}
