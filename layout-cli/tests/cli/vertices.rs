//! The vertex inputs that `show` lists.

use serde_json::{Value, json};

use crate::Project;

const MESH: &str = "#version 450
layout(location = 4) in mat3 turn;
layout(location = 0) in vec3 position;
#ifdef SKINNED
layout(location = 0, component = 3) in float weight;
#endif
";

fn words(text: &str) -> Vec<String> {
    let lines = text.lines().filter(|line| !line.is_empty());
    lines.map(|line| line.split_whitespace().collect::<Vec<_>>().join(" ")).collect()
}

#[test]
fn text_lists_them_by_location() {
    let project = Project::with(&[("mesh.vert", MESH)]);
    let run = project.run("show mesh.vert -D SKINNED");
    assert_eq!(run.stderr, "");
    let rows = ["0 position vec3", "0 weight float component 3", "4-6 turn mat3"];
    assert_eq!(words(&run.succeeded())[2..], rows);
}

#[test]
fn json_lists_each_entry_point_that_has_any() {
    let shader = "struct Corner { @location(1) uv: vec2f, @builtin(vertex_index) index: u32 }
        @vertex fn draw(corner: Corner) -> @builtin(position) vec4f { return vec4f(); }
        @vertex fn sky() -> @builtin(position) vec4f { return vec4f(); }
        @fragment fn paint(@location(0) color: vec4f) {}";
    let output = Project::with(&[("a.wgsl", shader)]).run("show a.wgsl --json").succeeded();
    let uv = json!({
        "name": "uv", "parameter": "corner", "type": "vec2<f32>",
        "location": 1, "locations": [1], "component": 0,
    });
    let document: Value = serde_json::from_str(&output).unwrap();
    assert_eq!(document["vertex_inputs"], json!([{ "entry": "draw", "inputs": [uv] }]));
}

#[test]
fn variants_are_named_where_they_differ() {
    let headings = |variants: &str| {
        let project = Project::with(&[("mesh.vert", MESH), ("stridewise.toml", variants)]);
        let mut lines = words(&project.run("show mesh.vert").succeeded());
        lines.retain(|line| line.starts_with("main"));
        lines
    };
    assert_eq!(headings("[variants]\na = []\nb = ['OTHER']"), ["main vertex inputs"]);
    assert_eq!(
        headings("[variants]\na = []\nb = ['SKINNED']"),
        ["main vertex inputs · variant a", "main vertex inputs · variant b"]
    );
}

#[test]
fn an_input_that_cannot_be_read_leaves_the_blocks() {
    let shader =
        "#version 450\nlayout(location = WHERE) in vec3 a;\nuniform Frame { float time; };";
    let run = Project::with(&[("a.vert", shader)]).run("show a.vert");
    assert!(run.stderr.contains("WHERE"), "{}", run.stderr);
    assert!(run.succeeded().contains("time"));
}
