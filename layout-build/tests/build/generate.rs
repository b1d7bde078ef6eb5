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

#[test]
fn a_block_that_only_wraps_its_namesake_is_that_struct() {
    for (block, wanted) in [
        ("uniform ubo { UBO inner; };", &["Ubo"][..]),
        ("uniform Outer { UBO inner; };", &["Ubo", "Outer"]),
        ("uniform ubo { UBO inner; float more; };", &["Ubo", "Ubo2"]),
        ("uniform ubo { layout(offset = 16) UBO inner; };", &["Ubo", "Ubo2"]),
    ] {
        let source = generate(&[("a.vert", &format!("struct UBO {{ vec3 a; }}; {block}"))]);
        assert_eq!(struct_names(&source), wanted);
    }
}

fn constants(source: &str) -> Vec<&str> {
    let own = source.split("pub mod bindings").next().unwrap();
    own.lines().filter_map(|line| line.strip_prefix("    pub const ")?.strip_suffix(';')).collect()
}

#[test]
fn a_constant_keeps_its_name_only_if_every_shader_agrees() {
    let source = generate(&[
        ("a.comp", "#define SAME 1\n#define N 2\nconst uint open = 1;\nbuffer B { int a[N]; };"),
        (
            "b.comp",
            "#define SAME 1\n#define N 3\n#define OPEN x\nlayout(local_size_x_id = 0) in; void main() {}",
        ),
        ("c.frag", "buffer B { int a[2]; };"),
    ]);
    let wanted = [
        "A_COMP_N: i32 = 2",
        "A_COMP_OPEN: u32 = 1",
        "B_COMP_N: i32 = 3",
        "SAME: i32 = 1",
        "A_COMP_MAIN_WORKGROUP_SIZE: [u32; 3] = [1, 1, 1]",
        "MAIN: &str = \"main\"",
    ];
    assert_eq!(constants(&source), wanted);
    assert_eq!(struct_names(&source), ["B"]);
    assert!(source.contains("[i32; shader_constants::A_COMP_N as usize]"), "{source}");
}

#[test]
fn a_constant_that_differs_between_variants_is_left_out() {
    let shader = "#ifdef HIGH\nconst TAPS = 9;\nconst EXTRA = 1.5;\n#else\nconst TAPS = 5;\n#endif";
    let settings = "[variants]\nlow = []\nhigh = ['HIGH']";
    let folder = Folder::with(&[("a.wgsl", shader), ("stridewise.toml", settings)]);
    assert_eq!(constants(&folder.shaders().to_rust().unwrap()), ["EXTRA: f32 = 1.5"]);
}
