//! The checks themselves are tested in `layout-build`.

use crate::{PARTICLES, Project, assert_mentions};

#[test]
fn a_clean_folder_is_counted() {
    assert_eq!(Project::particles().run("check .").succeeded(), "ok: 2 blocks in 1 shader\n");
}

#[test]
fn every_error_is_reported_with_its_excerpt() {
    let project = Project::with(&[
        ("a.comp", "#version 450\nbuffer A { float a[]; float b; };"),
        ("b.wgsl", "struct S { a: f33 } @group(0) @binding(0) var<storage> s: S;"),
        ("c.comp", PARTICLES),
    ]);
    let run = project.run("check a.comp b.wgsl c.comp missing.vert");
    assert_eq!(run.stdout, "");
    let wanted = ["a.comp:2", "2 | buffer A", "b.wgsl:1", "missing.vert", "3 errors"];
    assert_mentions(&run.failed(1), &wanted);
}

#[test]
fn the_compilers_options_reach_the_shaders() {
    let project = Project::with(&[
        ("a.vert", "#version 450\n#include <lights.glsl>"),
        ("lib/lights.glsl", "#ifdef LIT\nuniform Lights { vec4 lights[COUNT]; };\n#endif"),
    ]);
    project.run("check a.vert -Ilib -DLIT -D COUNT=4 --max-uniform-size 64").succeeded();
    let error = project.run("check a.vert -I lib -DLIT -DCOUNT=5 --max-uniform-size 64").failed(1);
    assert_mentions(&error, &["`Lights` takes 80 bytes, past the limit of 64", "lights.glsl:2"]);
    let error = project.run("check a.vert -Ilib -DLIT -DCOUNT=4 --target opengl").failed(1);
    assert_mentions(&error, &["`shared`"]);
}
