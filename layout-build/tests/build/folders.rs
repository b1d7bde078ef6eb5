use stridewise_build::{BlockKind, Shaders};

use crate::{BAD, Folder, GOOD, assert_each};

#[test]
fn shaders_are_found_by_name_at_any_depth() {
    let folder = Folder::with(&[
        ("a.comp", GOOD),
        ("deep/er/B.FRAG", GOOD),
        ("c.vert.glsl", GOOD),
        ("d.glsl", GOOD),
        ("e.vs", GOOD),
        ("README.md", BAD),
        ("a.comp~", BAD),
        ("comp", BAD),
        ("._a.comp", BAD),
        (".git/a.comp", BAD),
        ("target/CACHEDIR.TAG", ""),
        ("target/a.comp", BAD),
        ("f.hlsl", BAD),
    ]);
    let report = folder.shaders().report();
    assert_each(&report.errors, &[]);
    assert_each(&report.notes, &["f.hlsl: not checked"]);
    assert_eq!((report.shaders, report.blocks), (5, 5));
}

#[test]
fn all_errors_come_at_once_and_in_order() {
    let names: Vec<String> = (100..200).map(|number| format!("{number}.comp")).collect();
    let files =
        names.iter().map(|name| (name.as_str(), if name.contains("7.") { BAD } else { GOOD }));
    let error = Folder::with(&files.collect::<Vec<_>>()).shaders().validate().unwrap_err();
    let wanted: Vec<_> =
        names.iter().map(String::as_str).filter(|name| name.contains("7.")).collect();
    assert_each(error.faults(), &wanted);
    assert!(format!("{error:?}").starts_with("10 errors in the shaders\n\n"));
}

#[test]
fn a_header_is_checked_through_its_includers() {
    let includer = "#version 450\n#define COUNT 2\n#include \"lib/../lib/lights.comp\"\n";
    let header = "layout(binding = 0) uniform Lights { vec4 lights[COUNT]; };";
    let report =
        Folder::with(&[("a.vert", includer), ("lib/lights.comp", header)]).shaders().report();
    assert_each(&report.errors, &[]);
    assert_each(&report.notes, &[]);
    assert_eq!(report.shaders, 1);
}

#[test]
fn only_a_shader_that_is_checked_covers_its_includes() {
    let bad = "buffer Bad { float a[]; float b; };";
    let once = |file: &str| format!("#pragma once\n#include \"{file}\"\n{bad}");
    let (to_a, to_b) = (once("a.comp"), once("b.comp"));
    let includer = "#version 450\n#define FAST\n#include \"b.comp\"\n";
    let header = "#ifndef FAST\n#include \"c.comp\"\n#endif\n";
    for (files, wanted) in [
        (&[("a.comp", &*to_a)][..], &["a.comp:3"][..]),
        (&[("a.comp", &to_b), ("b.comp", &to_a)], &["b.comp:3", "a.comp:3"]),
        (&[("a.comp", includer), ("b.comp", header), ("c.comp", bad)], &["c.comp:1"]),
    ] {
        let folder = Folder::with(&[files, &[("good.comp", GOOD)]].concat());
        assert_each(&folder.shaders().report().errors, wanted);
    }
}

#[test]
fn a_fault_in_a_header_is_reported_once() {
    let includer = "#version 450\n#include \"bad.glsl\"\n";
    let header = "buffer Bad { float a[]; float b; };";
    let folder = Folder::with(&[("a.vert", includer), ("b.vert", includer), ("bad.glsl", header)]);
    assert_each(&folder.shaders().report().errors, &["bad.glsl:1"]);
}

#[test]
fn an_unused_header_that_cannot_stand_alone_is_a_note() {
    let header = "layout(std140) uniform Lights { vec4 lights[COUNT]; };";
    let folder = Folder::with(&[("a.comp", GOOD), ("lights.glsl", header)]);
    let report = folder.shaders().report();
    assert_each(&report.errors, &[]);
    assert_each(&report.notes, &["lights.glsl: not checked"]);

    // Named outright, or with a `#version`, it is held to account.
    assert_each(&folder.shaders().and(folder.path("lights.glsl")).report().errors, &["COUNT"]);
    assert_each(&Folder::with(&[("a.glsl", BAD)]).shaders().report().errors, &["a.glsl:2"]);
}

#[test]
fn checking_nothing_is_no_pass() {
    for (files, cause) in [
        (&[][..], "no shader in this folder"),
        (&[("notes.txt", GOOD)], "no shader in this folder"),
        (&[("a.slang", "")], "compiled .spv files"),
        (&[("a.glsl", "layout(std140) uniform U { vec4 a[N]; };")], "only headers"),
    ] {
        assert_each(Folder::with(files).shaders().validate().unwrap_err().faults(), &[cause]);
    }
    let missing = Shaders::new(Folder::with(&[]).path("shadres"));
    assert_each(missing.validate().unwrap_err().faults(), &["shadres"]);
}

#[test]
#[cfg(unix)]
fn links_are_followed_once() {
    use std::os::unix::fs::symlink;
    let folder = Folder::with(&[("root/sub/a.comp", GOOD), ("elsewhere/b.comp", GOOD)]);
    for (target, link) in [
        ("..", "root/sub/up"),
        ("../elsewhere", "root/first"),
        ("../elsewhere", "root/second"),
        ("gone", "root/dangling.txt"),
        ("gone", "root/.#editor-lock.comp"),
    ] {
        symlink(target, folder.path(link)).unwrap();
    }
    let shaders = Shaders::new(folder.path("root"));
    assert_eq!((shaders.report().shaders, shaders.report().errors.len()), (2, 0));

    symlink("gone", folder.path("root/dangling.comp")).unwrap();
    assert_each(&shaders.report().errors, &["dangling.comp"]);
}

#[test]
fn a_limit_applies_to_the_end_of_the_last_member() {
    let source = "#version 450\nlayout(push_constant) uniform Push { layout(offset = 112) vec4 a; float b; };";
    let folder = Folder::with(&[("a.vert", source)]);
    let with_limit = |kind, bytes| folder.shaders().limit(kind, bytes).report().errors;
    assert_each(&with_limit(BlockKind::PushConstant, 128), &["132 bytes, past the limit of 128"]);
    assert_each(&with_limit(BlockKind::PushConstant, 132), &[]);
    assert_each(&with_limit(BlockKind::Uniform, 16), &[]);
}
