//! The generator itself is tested in `layout-build`.

use crate::{Project, assert_mentions, spirv};

#[test]
fn arrays_or_glam() {
    let project = Project::particles();
    let plain = project.run("rust particles.comp").succeeded();
    assert_mentions(&plain, &["#[layout(vector)] pub position: [f32; 3],", "Vec<Particle>"]);
    let glam = project.run("rust particles.comp --glam").succeeded();
    assert_mentions(&glam, &["pub position: glam::Vec3,"]);
}

#[test]
fn spirv_gets_the_derive_that_fits() {
    for (members, wanted) in [
        (&[("a", 3, 0), ("b", 3, 12)][..], "stridewise::Scalar)]"),
        (&[("a", 1, 0), ("b", 3, 4)], "stridewise::Std430)] #[layout(relaxed)]"),
        (&[("a", 1, 40), ("b", 1, 0)], "pub b: f32, /// `float a` #[layout(offset = 40)] pub a"),
        (&[("", 1, 0), ("", 1, 4)], "pub field_1: f32"),
        (&[("a\n\"}`", 1, 0)], r#"/// `float a\n\"}_` #[layout(rename = "a\n\"}`")] pub a: f32"#),
    ] {
        let output = Project::with(&[("a.spv", spirv("", members))]).run("rust a.spv").succeeded();
        assert_mentions(&output, &["pub struct Set0Binding3", wanted]);
    }
}

#[test]
fn a_bad_shader_gives_no_source() {
    let run =
        Project::with(&[("a.comp", "#version 450\nbuffer A { vec5 a; };")]).run("rust a.comp");
    assert_eq!(run.stdout, "");
    assert_mentions(&run.failed(1), &["vec5"]);
}
