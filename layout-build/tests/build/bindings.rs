use stridewise_tools::bindings::{Count, Options};

use crate::{Folder, assert_each};

const SKY: &str = "#version 450
layout(binding = 0) uniform Frame { float time; } frame;
layout(set = 1, binding = 0) uniform texture2D skyMaps[];";

fn constants(source: &str) -> Vec<&str> {
    source
        .lines()
        .skip_while(|line| *line != "pub mod bindings {")
        .filter_map(|line| line.trim().strip_prefix("pub const ")?.split(':').next())
        .collect()
}

#[test]
fn the_shaders_are_one_pipeline() {
    let folder = Folder::with(&[("sky.vert", SKY), ("sky.frag", SKY)]);
    let bindings = folder.shaders().bindings().unwrap();
    let maps = bindings.binding(1, 0).unwrap();
    assert_eq!((maps.count, maps.stages.len()), (Count::Unbounded, 2));

    let other = "#version 450\nlayout(binding = 0) uniform sampler s;";
    let folder = Folder::with(&[("sky.vert", SKY), ("sky.frag", other)]);
    assert_each(folder.shaders().bindings().unwrap_err().faults(), &["declared in two ways"]);
}

#[test]
fn a_constant_has_the_set_binding_and_cap() {
    let shaders = Folder::with(&[("sky.vert", SKY), ("sky.frag", SKY)]);
    let source =
        shaders.shaders().binding_options(Options::new().unbounded_max(64)).to_rust().unwrap();
    assert_eq!(constants(&source), ["FRAME", "SKY_MAPS"]);
    let words = source.split_whitespace().collect::<Vec<_>>().join(" ");
    assert!(words.contains("{ set: 1, binding: 0, count: 64, unbounded: true };"), "{source}");
}

#[test]
fn rivals_for_a_constant_are_told_apart() {
    let at = |binding| format!("#version 450\nlayout(binding = {binding}) uniform sampler s;");
    let both = at(3) + "layout(binding = 4) uniform sampler S, a_frag_s;";
    let folder = Folder::with(&[("a.frag", &*at(1)), ("2d.vert", &*at(2)), ("b.comp", &*both)]);
    let source = folder.shaders().to_rust().unwrap();
    let names = constants(&source);
    assert_eq!(std::collections::HashSet::<_>::from_iter(&names).len(), 5, "{source}");
    assert!(names.contains(&"SHADER_2D_VERT_S") && !names.contains(&"S"), "{source}");
}
