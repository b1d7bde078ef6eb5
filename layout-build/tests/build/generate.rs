use crate::{BAD, Folder, GOOD, assert_each};

fn generate(files: &[(&str, &str)]) -> String {
    let sources: Vec<_> = files.iter().map(|(_, text)| format!("#version 450\n{text}")).collect();
    let files: Vec<_> =
        files.iter().zip(&sources).map(|(file, text)| (file.0, text.as_str())).collect();
    Folder::with(&files).shaders().to_rust().unwrap()
}

fn struct_names(source: &str) -> Vec<&str> {
    source.lines().filter_map(|line| line.strip_prefix("pub struct ")?.strip_suffix(" {")).collect()
}

#[test]
fn a_shared_struct_is_written_once_with_each_derive() {
    let light = "struct Light { vec3 position; float range; };";
    let (uniform, storage) = (
        format!("{light} uniform U {{ Light sun; }};"),
        format!("{light} buffer B {{ Light all[]; }};"),
    );
    let source = generate(&[("a.frag", &uniform), ("b.comp", &storage), ("c.vert", &uniform)]);
    assert_eq!(struct_names(&source), ["Light", "U", "B"]);
    assert!(source.contains("stridewise::Std140, stridewise::Std430)]"), "{source}");
}

#[test]
fn rivals_for_a_name_are_told_apart_by_their_shaders() {
    let (int, float) = ("uniform UBO { int a; };", "uniform UBO { float a; };");
    for (files, wanted) in [
        (["sky.vert", "tree.vert"], ["SkyUbo", "TreeUbo"]),
        (["sky.frag", "sky.vert"], ["SkyFragUbo", "SkyVertUbo"]),
        (["day/sky.vert", "night/sky.vert"], ["DaySkyVertUbo", "NightSkyVertUbo"]),
        (["2d.vert", "3d.vert"], ["Shader2dUbo", "Shader3dUbo"]),
    ] {
        assert_eq!(struct_names(&generate(&[(files[0], int), (files[1], float)])), wanted);
    }
}

#[test]
fn the_output_does_not_depend_on_where_the_shaders_are() {
    let files = [("a.comp", "buffer A { int a; };"), ("b.comp", "buffer A { uint a; };")];
    assert_eq!(generate(&files), generate(&files));
}

#[test]
fn a_file_is_written_only_if_every_shader_is_sound() {
    let folder = Folder::with(&[("a.comp", GOOD)]);
    let output = folder.path("out/blocks.rs");
    folder.shaders().generate(&output).unwrap();
    let written = std::fs::read_to_string(&output).unwrap();
    assert_eq!(struct_names(&written), ["Good"]);

    std::fs::write(folder.path("b.comp"), BAD).unwrap();
    assert_each(folder.shaders().generate(&output).unwrap_err().faults(), &["b.comp:2"]);
    assert_eq!(std::fs::read_to_string(&output).unwrap(), written);
}
