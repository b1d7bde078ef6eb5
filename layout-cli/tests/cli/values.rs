//! `decode`, `encode` and `show --at`.

use std::fs;

use crate::{Project, Run, assert_mentions, finish, spirv};

const VALUES: &str = r#"{
  "seed": 7,
  "particles": [
    {"position":[1.0,2.0,3.0],"life":"NaN","color":[0.1,0.0,0.0,1.0]},
    {"position":[4.0,5.0,6.0],"life":0.5,"color":[0.0,0.0,0.0,"-inf"]}
  ]
}
"#;

fn floats(floats: &[f32]) -> Vec<u8> {
    floats.iter().flat_map(|float| float.to_le_bytes()).collect()
}

/// The bytes of [`VALUES`].
fn dump() -> Vec<u8> {
    let first = [1., 2., 3., f32::NAN, 0.1, 0., 0., 1.];
    let second = [4., 5., 6., 0.5, 0., 0., 0., f32::NEG_INFINITY];
    [&[7][..], &[0; 15], &floats(&first), &floats(&second)].concat()
}

fn particles(files: &[(&str, &[u8])]) -> Project {
    Project::with(&[&[("p.comp", crate::PARTICLES.as_bytes())], files].concat())
}

fn decode(bytes: &[u8], options: &str) -> Run {
    let line = format!("decode p.comp d.bin --block Particles {options}");
    particles(&[("d.bin", bytes)]).run(line.trim_end())
}

fn piped(arguments: &[&str], bytes: &[u8]) -> Run {
    finish(particles(&[]).command(arguments), bytes)
}

#[test]
fn a_tree_a_table_and_what_is_wrong() {
    let output = decode(&[dump(), vec![1; 5]].concat(), "").succeeded();
    assert_mentions(
        &output,
        &[
            "0 seed uint 7 16 particles Particle[] 2 elements",
            "offset particles position life color 16 [0] 1.0 2.0 3.0 NaN! 0.1 0.0 0.0 1.0",
            "! particles[].life NaN in 1 of 2 particles[0].life at byte 28",
            "5 bytes are left over",
        ],
    );
}

#[test]
fn a_long_array_is_cut_but_for_the_first_bad_element() {
    let mut numbers = vec![1.0; 4 + 8 * 1000];
    numbers[4 + 8 * 500] = f32::from_bits(3);
    let output = decode(&floats(&numbers), "").succeeded();
    assert_mentions(&output, &["⋮ 490 more 16016 [500] int(3)! 1.0", "⋮ 497 more 31952 [998]"]);
    let output = decode(&floats(&numbers), "--elements 20..22").succeeded();
    assert_mentions(&output, &["⋮ 20 more 656 [20]", "688 [21]", "⋮ 978 more"]);
}

#[test]
fn json_goes_both_ways() {
    let run = decode(&dump(), "--json");
    assert_mentions(&run.stderr, &["note: particles[].life is NaN in 1 of 2"]);
    assert_eq!(run.succeeded(), VALUES);

    let utf16 = |text: &str| text.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>();
    let windows = format!("\u{feff}{}", VALUES.replace('\n', "\r\n"));
    for saved in [VALUES.as_bytes(), windows.as_bytes(), &utf16(&windows)] {
        let project = particles(&[("v.json", saved)]);
        project.run("encode p.comp v.json --block Particles -o out.bin").succeeded();
        assert_eq!(fs::read(project.0.path().join("out.bin")).unwrap(), dump());
    }
}

#[test]
fn a_bare_array_is_a_list() {
    let shader = "@group(0) @binding(0) var<storage> counts: array<vec2u>;";
    let bytes = [1, 0, 0, 0, 2, 0, 0, 0];
    let run = |option| piped(&["decode", shader, "-", "--wgsl", option], &bytes).succeeded();
    assert_eq!(run("--json"), "[\n  [1,2]\n]\n");
    assert_eq!(run("--csv"), "\"counts.x\",\"counts.y\"\n1,2\n");
    let output = piped(&["encode", shader, "-", "--wgsl", "-o", "-"], b"[[1, 2]]").succeeded();
    assert_eq!(output.as_bytes(), bytes);
    assert_eq!(piped(&["show", shader, "--wgsl", "--at", "20"], b"").succeeded(), "counts[2]\n");
}

#[test]
fn rows_keep_names_beyond_ascii() {
    let arguments = ["decode", "struct S { höhe: u32 } all: array<S>", "-", "--wgsl", "--json"];
    let output = piped(&arguments, &[1, 0, 0, 0]).succeeded();
    assert_eq!(output, "{\n  \"all\": [\n    {\"höhe\":1}\n  ]\n}\n");
}

#[test]
fn bad_values_leave_the_destination_alone() {
    for (old, new, message) in [
        ("\"life\":0.5", "\"lief\":0.5", "`particles[1].lief`: `Particle` has no such member"),
        ("5.0,6.0", "5.0", "`particles[1].position`: `vec3` takes 3 items, but got 2 at line 5"),
        ("7", "-7", "`seed`: `uint` cannot hold -7"),
        ("\"NaN\"", "NaN", "in quotes"),
        ("]\n}", "]\n}}", "trailing characters"),
    ] {
        let values = VALUES.replace(old, new);
        let project = particles(&[("v.json", values.as_bytes()), ("out.bin", b"before")]);
        let error = project.run("encode p.comp v.json --block Particles -o out.bin").failed(1);
        assert_mentions(&error, &[message, "v.json"]);
        assert_eq!(fs::read(project.0.path().join("out.bin")).unwrap(), b"before");
    }
}

#[test]
fn csv_has_a_row_for_each_element() {
    let run = decode(&dump(), "--csv");
    assert_mentions(&run.stderr, &["the rows are the elements of `particles`"]);
    assert_eq!(
        run.succeeded().replace('"', ""),
        "position.x,position.y,position.z,life,color.x,color.y,color.z,color.w\n\
         1.0,2.0,3.0,NaN,0.1,0.0,0.0,1.0\n4.0,5.0,6.0,0.5,0.0,0.0,0.0,-inf\n"
    );
    let csv =
        |block| piped(&["decode", block, "-", "--csv"], &floats(&[1., 2., 3., 4.])).succeeded();
    assert_eq!(
        csv("layout(row_major) mat2 m;"),
        "\"m[0][0]\",\"m[0][1]\",\"m[1][0]\",\"m[1][1]\"\n1.0,3.0,2.0,4.0\n"
    );
    assert_eq!(csv("float a[3]; float b;"), "\"a\"\n1.0\n2.0\n3.0\n");
}

#[test]
fn names_stay_text_in_a_spreadsheet_and_in_json() {
    let members = [("=1+1", 1, 0), ("a\",\nb", 1, 4), ("höhe\u{202e}", 1, 8), ("", 1, 12)];
    let project = Project::with(&[("a.spv", spirv("B", &members)), ("d.bin", floats(&[1.; 4]))]);
    let csv = project.run("decode a.spv d.bin --csv").succeeded();
    let head = "\u{feff}\"'=1+1\",\"a\"\",\\u{a}b\",\"höhe\\u{202e}\",\"#3\"";
    assert_eq!(csv.lines().next(), Some(head));
    assert!(!project.run("decode a.spv d.bin").succeeded().contains('\u{202e}'));

    let json = project.run("decode a.spv d.bin --json").succeeded();
    assert!(!json.contains('\u{202e}'));
    finish(project.command(&["encode", "a.spv", "-", "-o", "e.bin"]), json.as_bytes()).succeeded();
    assert_eq!(fs::read(project.0.path().join("e.bin")).unwrap(), floats(&[1.; 4]));
}

#[test]
fn offset_and_range_choose_the_bytes_of_a_file_or_a_pipe() {
    let padded = [vec![9; 256], dump(), vec![9; 64]].concat();
    assert_eq!(decode(&padded, "--offset 256 --range 80 --json").succeeded(), VALUES);
    let from_pipe = |options: &str| {
        let line = format!("decode p.comp - --block Particles --json {options}");
        piped(&line.split(' ').collect::<Vec<_>>(), &padded)
    };
    assert_eq!(from_pipe("--offset 0x100 --range 80").succeeded(), VALUES);
    assert_mentions(&from_pipe("--offset 401").failed(1), &["it has 400 bytes"]);
    assert_mentions(&from_pipe("--range 500").failed(1), &["ends 100 bytes before --range"]);
    assert_mentions(&decode(&padded, "--offset 256 --range 145").failed(1), &["need 401"]);
    let one = decode(&dump(), "--member particles[1].position --json").succeeded();
    assert_eq!(one, "[4.0,5.0,6.0]\n");
}

#[test]
fn a_tightly_packed_dump_gets_a_hint_that_works() {
    let (block, bytes) = ("vec3 position; vec3 color;", floats(&[1., 2., 3., 4., 5., 6.]));
    let run = piped(&["decode", block, "-", "--json"], &bytes);
    assert_eq!(run.stdout, "");
    assert_mentions(&run.failed(1), &["too short for `color`", "tight packing", "--rules scalar"]);
    let output = piped(&["decode", block, "-", "--rules", "scalar"], &bytes).succeeded();
    assert_mentions(&output, &["12 color vec3 4.0, 5.0, 6.0"]);
}

#[test]
fn two_dumps_are_compared_by_member() {
    let mut other = dump();
    other[4] = 0xcd;
    other[60..64].copy_from_slice(&0.75_f32.to_le_bytes());
    let project = particles(&[("a.bin", &dump()), ("b.bin", &other)]);
    let line = "decode p.comp a.bin --block Particles --against b.bin";
    let run = project.run(line);
    assert_mentions(&run.stdout, &["particles[].life 1 of 2 0.25 particles[1].life 0.5 0.75"]);
    assert_eq!(run.failed(1), "");
    let output = project.run(&format!("{line} --tolerance 0.3")).succeeded();
    assert_eq!(output, "no difference in 17 numbers\n");
}

#[test]
fn no_block_is_guessed() {
    for line in ["decode p.comp d.bin", "encode p.comp v.json -o o", "show p.comp --at 0"] {
        assert_mentions(&particles(&[]).run(line).failed(1), &["`Particles`, `Frame`", "--block"]);
    }
    assert_mentions(&piped(&["decode", "-", "-"], b"").failed(1), &["only one file"]);
}

#[test]
fn a_byte_is_traced_to_its_path() {
    let at = |options: &str| particles(&[]).run(&format!("show p.comp {options}"));
    let run = at("--block Particles --at 100");
    assert_mentions(&run.stderr, &["bytes 96..112", "`particles[2].color.y`"]);
    assert_eq!(run.succeeded(), "particles[2].color\n");
    assert_eq!(at("--block Particles --at 4").succeeded(), "(padding after seed)\n");
    assert_eq!(
        at("--block Particles --at 4 --rules scalar").succeeded(),
        "particles[0].position\n"
    );
    assert_mentions(&at("--block Frame --at 16").failed(1), &["past the end of `Frame`"]);
}
