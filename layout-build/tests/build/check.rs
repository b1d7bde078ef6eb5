use stridewise::{Std140, Std430};

use crate::{BAD, Folder, GOOD, assert_each};

#[derive(Std140, Std430)]
struct Pair<T> {
    first: T,
    second: f32,
}

fn shader(members: &str) -> String {
    format!("#version 450\nlayout(set = 1, binding = 2) buffer Pair {{ {members} }};")
}

#[test]
fn every_shader_that_declares_the_block_is_held_against_the_type() {
    let folder = Folder::with(&[
        ("a.comp", &shader("uint first; float second;")),
        ("b.comp", &shader("int first; float second;")),
        ("c.comp", GOOD),
        (
            "d.wgsl",
            "struct Pair { first: u32, second: vec2f } @group(1) @binding(2) var<storage> p: Pair;",
        ),
    ]);
    let wanted =
        ["`Pair.first` is a uint at offset 0 in Rust, but an int at offset 0 in", "d.wgsl:1"];
    let by_name = folder.shaders().check::<Std430, Pair<u32>>("Pair").unwrap_err();
    assert_each(by_name.faults(), &wanted);
    assert_eq!(folder.shaders().check::<Std430, Pair<u32>>((1, 2)), Err(by_name));
}

#[test]
fn the_rules_must_be_the_blocks() {
    let folder = Folder::with(&[("a.comp", &shader("uint first; float second;"))]);
    folder.shaders().check::<Std430, Pair<u32>>("Pair").unwrap();
    let error = folder.shaders().check::<Std140, Pair<u32>>("Pair").unwrap_err();
    assert_each(error.faults(), &["derive(Std430)"]);
}

#[test]
fn a_block_that_no_shader_declares_is_an_error() {
    let error = Folder::with(&[("a.comp", GOOD)]).shaders().check::<Std430, Pair<u32>>("Pair");
    assert_each(
        error.unwrap_err().faults(),
        &["no shader declares a block named `Pair`; they have `Good`"],
    );
}

#[test]
fn an_unreadable_shader_fails_the_check_but_another_refused_block_does_not() {
    let pair = shader("uint first; float second;");
    let check = |other| {
        Folder::with(&[("a.comp", &pair), ("b.comp", other)])
            .shaders()
            .check::<Std430, Pair<u32>>("Pair")
    };
    check(BAD).unwrap();
    assert_each(check("#include \"gone.glsl\"").unwrap_err().faults(), &["gone.glsl"]);
}

#[test]
fn a_refused_block_that_may_hold_the_struct_fails_the_check() {
    let holder = |members| {
        format!(
            "#version 450\nstruct Pair {{ uint first; float second; }};\nlayout(binding = 0) buffer B {{ {members} }};"
        )
    };
    let folder =
        Folder::with(&[("a.comp", &holder("Pair p;")), ("b.comp", &holder("Pair p[]; float x;"))]);
    let error = folder.shaders().check::<Std430, Pair<u32>>("Pair").unwrap_err();
    assert_each(error.faults(), &["may hold `Pair`"]);
}
