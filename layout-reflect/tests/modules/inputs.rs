//! Constants, overrides and entry points. The conformance suite holds their values against compilers.

use stridewise_core::layout::{Component, Language};
use stridewise_reflect::{Error, Reader, Shader};

fn read(reader: Reader, name: &str, text: &str) -> Shader {
    reader.without_disk().read_bytes(name, text.as_bytes()).unwrap()
}

fn glsl(reader: Reader, text: &str) -> Shader {
    read(reader, "a.comp", &format!("#version 460\n{text}"))
}

fn wgsl(reader: Reader, text: &str) -> Shader {
    read(reader, "a.wgsl", text)
}

#[track_caller]
fn assert_values(shader: &Shader, expected: &[(&str, &str)]) {
    for (name, value) in expected {
        assert_eq!(shader.constant(name).unwrap().to_string(), *value, "{name}");
    }
}

#[track_caller]
fn assert_refused<T: std::fmt::Debug>(result: Result<T, Error>, part: &str) {
    let error = result.unwrap_err().to_string();
    assert!(error.contains(part), "{error}");
}

/// `name type location` for each input.
fn inputs_of(shader: &Shader, language: Language) -> Vec<String> {
    let entry = &shader.inputs().unwrap().entry_points[0];
    let describe = |it: &stridewise_reflect::StageInput<'_>| {
        format!("{} {} {:?}", it.name, it.layout.type_name(language), it.location)
    };
    entry.vertex_inputs.as_ref().unwrap().iter().map(describe).collect()
}

#[test]
fn glsl_constants_and_macros() {
    let shader = glsl(
        Reader::new().define("GIVEN", "3u"),
        "#define LATER (EARLY * GIVEN)
        #define TWICE(x) x * 2
        #define EARLY TWICE(4)
        #define MASK 0xffffffff
        #define TABLE int[2](1, -2)
        const float THIRD = 1.0 / 3.0;
        const mat2x3 M = mat2x3(2);
        const bool ON = LATER > 3;",
    );
    assert_values(
        &shader,
        &[
            ("LATER", "24"),
            ("GIVEN", "3"),
            ("MASK", "-1"),
            ("TABLE", "[1, -2]"),
            ("THIRD", "0.33333334"),
            ("M", "[[2.0, 0.0, 0.0], [0.0, 2.0, 0.0]]"),
            ("ON", "true"),
        ],
    );
    assert_eq!(shader.constant("LATER").unwrap().component, Some(Component::U32));
    assert_refused(shader.constant("TWICE"), "there is no constant `TWICE`");
}

#[test]
fn a_macro_without_one_value_is_refused_alone() {
    let shader = glsl(
        Reader::new(),
        "#undef FINE
        #define N 1
        #define DOUBLE (N * 2)
        #undef N
        #define N 2
        #define OPEN (1
        #define PAIR 1, 2
        #define F(a, b) a
        #define BAD F(1)
        #define ALSO_BAD BAD
        #define SELF SELF
        #define HUGE (1.0 / 0.0)
        #define FINE F(7, 0)
        struct S { int a; };
        const S WHOLE = S(1);",
    );
    assert_refused(shader.constant("N"), "defined again after an `#undef`");
    assert_refused(shader.constant("ALSO_BAD"), "takes 2 arguments");
    for name in ["DOUBLE", "OPEN", "PAIR", "BAD", "SELF", "HUGE", "WHOLE"] {
        assert_refused(shader.constant(name), &format!("the value of `{name}` is not known"));
    }
    assert_values(&shader, &[("FINE", "7")]);
}

#[test]
fn wgsl_constants_overrides_and_defines() {
    let reader = Reader::new().file("lib.wesl", "const SHARED = 5u; const HIDDEN = 1;");
    let text = "import super::lib::SHARED;
        const SUM = SHARED + constants::GIVEN;
        const MIXED = array(vec2(1, 2), vec2(0.5, 1));
        override base = 4;
        @id(7) override twice = base * 2;
        override needed: f32;
        override scaled = needed * 2;";
    let shader = wgsl(reader.clone().define("GIVEN", 2), text);
    let mixed = "[[1.0, 2.0], [0.5, 1.0]]";
    assert_values(&shader, &[("SHARED", "5"), ("SUM", "7"), ("GIVEN", "2"), ("MIXED", mixed)]);
    assert_values(&shader, &[("twice", "8")]);
    assert_refused(shader.constant("scaled"), "the override `needed` has no default");
    assert_refused(shader.constant("HIDDEN"), "no constant");
    let overrides = shader.inputs().unwrap().overrides.iter();
    let found: Vec<_> = overrides.map(|it| (it.id, it.component.clone().unwrap())).collect();
    use Component::{F32, I32};
    assert_eq!(found, [(None, I32), (Some(7), I32), (None, F32), (None, F32)]);

    let shader = wgsl(reader.specialize("base", 10).specialize("needed", 1.5), text);
    assert_values(&shader, &[("twice", "20"), ("scaled", "3.0")]);
}

#[test]
fn wgsl_matrices_and_nested_arrays() {
    let text = "const TURN: mat2x2f = mat2x2(0, 1, -1, 0); const BARE = mat2x2(1, 0, 0, 1);
        const GRID: array<array<u32, 2>, 1> = array(array(1, 2));";
    let (turn, bare) = ("[[0.0, 1.0], [-1.0, 0.0]]", "[[1.0, 0.0], [0.0, 1.0]]");
    let shader = wgsl(Reader::new(), text);
    assert_values(&shader, &[("TURN", turn), ("BARE", bare), ("GRID", "[[1, 2]]")]);
}

#[test]
fn a_workgroup_size_that_a_pipeline_can_change_must_be_set() {
    let text = "layout(local_size_y_id = 2) in; layout(local_size_x = 8, local_size_y = 4) in;
        layout(constant_id = 2) const int ROWS = 4;";
    assert_refused(glsl(Reader::new(), text).workgroup_size(None), "`specialize = \"ROWS=64\"`");
    for key in ["ROWS", "2", "local_size_y"] {
        let shader = glsl(Reader::new().specialize(key, 3), text);
        assert_eq!(shader.workgroup_size(None), Ok([8, 3, 1]));
        assert_values(&shader, &[("ROWS", "3")]);
    }
    let text = "override side = 8u; override half = side / 2; const DEPTH = 2;
        @compute @workgroup_size(half, 1, DEPTH,) fn open() {}
        @compute @workgroup_size(DEPTH) fn fixed() {}";
    let shader = wgsl(Reader::new(), text);
    assert_refused(shader.workgroup_size(None), "the shader has `open`, `fixed`");
    assert_refused(shader.workgroup_size(Some("open")), "depends on `half`");
    assert_eq!(shader.workgroup_size(Some("fixed")), Ok([2, 1, 1]));
    let shader = wgsl(Reader::new().specialize("half", 6), text);
    assert_eq!(shader.workgroup_size(Some("open")), Ok([6, 1, 2]));
}

#[test]
fn a_variable_workgroup_has_no_size() {
    let shader = glsl(Reader::new(), "layout(local_size_variable) in;");
    assert_refused(shader.workgroup_size(None), "leaves the workgroup's size to each dispatch");
}

#[test]
fn an_override_is_needed_through_other_declarations() {
    let text =
        "override a: u32; override b: u32; override c: u32; override d: u32; override x: u32;
        override twice = a * 2;
        var<private> held = vec2(b, 1).x;
        var<workgroup> tile: array<f32, c>;
        @compute @workgroup_size(max(d, 1)) fn main() { tile[twice] = f32(held); }";
    let shader = wgsl(Reader::new(), text);
    assert_eq!(shader.inputs().unwrap().entry_points[0].required, [0, 1, 2, 3]);
}

#[test]
fn specializing_moves_no_member() {
    let text = "layout(constant_id = 0) const uint N = 4;
        struct Row { float cells[N]; };
        layout(binding = 0) buffer Middle { float a[N]; float after; };
        layout(binding = 1) buffer Last { uint count; vec2 a[N * 2]; };
        layout(binding = 2) buffer Rows { Row rows[2]; };
        layout(binding = 3) uniform sampler2D images[N];";
    let shader = glsl(Reader::new().specialize("N", 2), text);
    let members = shader.block("Middle").unwrap().layout.members();
    assert_eq!((members[0].layout.size, members[1].offset), (8, 16));
    assert_eq!(shader.block("Rows").unwrap().layout.size, 32);

    let shader = glsl(Reader::new().specialize(0, 5), text);
    assert_refused(shader.block("Middle"), "`a` needs 20 bytes and runs into `after`");
    assert_refused(shader.block("Rows"), "runs into its next element");
    assert_eq!(shader.block("Last").unwrap().layout.size, 88);
    assert_eq!(shader.resources()[3].count.get(), Some(5));
    assert_refused(glsl(Reader::new().specialize("N", 0), text).block("Last"), "length is 0");
}

#[test]
fn a_specialization_must_fit_and_name_something() {
    let shaders = [
        ("a.comp", "#version 460\nlayout(constant_id = 0) const uint LIGHTS = 4;"),
        ("a.wgsl", "override LIGHTS = 4u;"),
    ];
    for (name, text) in shaders {
        for value in ["-1", "1.5", "4294967296", "many"] {
            let reader = Reader::new().without_disk().specialize("LIGHTS", value);
            assert_refused(reader.read_bytes(name, text.as_bytes()), "is not a value of `u32`");
        }
        let check = |reader| Shader::check_specializations(&[read(reader, name, text)]);
        let project =
            |key: &str| Reader::new().file("stridewise.toml", format!("specialize = ['{key}=2']"));
        assert_refused(check(Reader::new().specialize("SHADOWS", 1)), "the shader has `LIGHTS`");
        assert_refused(check(project("LIGHT")), "`specialize` sets `LIGHT`");
        assert_eq!(check(project("SHADOWS")), Ok(()));
        assert_values(&read(project("LIGHTS"), name, text), &[("LIGHTS", "2")]);
        assert_values(
            &read(project("LIGHTS").specialize("LIGHTS", 3), name, text),
            &[("LIGHTS", "3")],
        );
    }
}

#[test]
fn variants_must_agree_and_a_slip_is_caught() {
    let text = "#ifdef QUALITY\n#define TAPS 9\n#define EXTRA 1\n#else\n#define TAPS 5\n#endif
        #define SAME 1";
    let project = Reader::new().file("stridewise.toml", "[variants]\nlow = []\nhigh = ['QUALITY']");
    let shader = glsl(project.clone(), text);
    assert_refused(shader.constant("TAPS"), "`TAPS` differs between the variants `low` and `high`");
    assert_values(&shader, &[("SAME", "1"), ("EXTRA", "1")]);
    assert_values(&glsl(project.variant("high"), text), &[("TAPS", "9")]);

    assert_refused(glsl(Reader::new(), text).constant("EXTRA"), "only where `QUALITY` is defined");
    let shader = glsl(Reader::new().define("QUALTY", ""), text);
    assert_refused(shader.constant("TAPS"), "`QUALTY` is defined, but");
    assert_values(&shader, &[("SAME", "1")]);
}

#[test]
fn vertex_inputs() {
    let text = "#version 460\nconst int FIRST = 2;
        layout(location = FIRST) in mat4x3 model;
        layout(location = 6) in ivec2 pairs[2];
        in float free;
        layout(location = 0) out vec4 color;";
    let expected = ["model mat4x3 Some(2)", "pairs ivec2[2] Some(6)", "free float None"];
    assert_eq!(inputs_of(&read(Reader::new(), "a.vert", text), Language::Glsl), expected);
    assert!(inputs_of(&read(Reader::new(), "a.frag", text), Language::Glsl).is_empty());

    let text = "alias Id = u32; const FIRST = 1;
        struct In { @builtin(vertex_index) i: u32, @location(FIRST + 1) uv: vec2h,
            @if(SKIN) @location(3) joints: vec4u }
        @vertex fn main(a: In, @location(0) @interpolate(flat) id: Id,) -> @builtin(position) vec4f {}";
    let expected = ["uv vec2<f16> Some(2)", "id u32 Some(0)"];
    assert_eq!(inputs_of(&wgsl(Reader::new(), text), Language::Wgsl), expected);
}

#[test]
fn constants_that_share_their_parts_are_refused_quickly() {
    let doubled = |n: usize| format!("const A{} = array(A{n}, A{n});\n", n + 1);
    let text = "const A0 = 1;".to_owned() + &(0..100).map(doubled).collect::<String>();
    let shader = wgsl(Reader::new(), &(text + "const LAST = vec2(1, 2);"));
    assert_refused(shader.constant("A100"), "limit");
    assert_values(&shader, &[("A1", "[1, 1]"), ("LAST", "[1, 2]")]);
}
