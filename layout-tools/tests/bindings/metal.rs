//! The expected indices are those of
//! `spirv-cross --msl --msl-version 30100 --msl-argument-buffer-tier 1`.

use stridewise_tools::bindings::metal::{ArgumentBuffer, Table};
use stridewise_tools::bindings::{Bindings, Options};

use super::{bindings, fragment};
use crate::assert_says;

fn indices(bindings: &Bindings) -> String {
    let functions = bindings.metal(&Options::new()).unwrap();
    let arguments = functions[0].arguments.iter();
    let arguments =
        arguments.map(|item| format!("{} {}({})", item.name, item.table.name(), item.index));
    arguments.collect::<Vec<_>>().join(", ")
}

#[test]
fn indices_are_those_of_spirv_cross() {
    let expected = "Lights buffer(0), push buffer(1), Frame buffer(2), meshes buffer(3), \
        history buffer(4), world buffer(6), pair texture(0), albedo texture(2), scratch texture(3), \
        table texture(4), depths texture(5), target texture(6), pair sampler(0), compare sampler(2)";
    assert_eq!(indices(&bindings("kinds.spv")), expected);
    assert_eq!(indices(&bindings("kinds.frag")), expected);
    let heaps = indices(&bindings("handles.spv")).replace("__slang_resource_", "");
    assert_eq!(heaps, "push buffer(0), heap buffer(1), heap buffer(1), heap buffer(2)");
}

#[test]
fn an_unbounded_array_is_an_argument_buffer() {
    for fixture in ["scene.frag", "scene.hlsl.spv"] {
        let scene = bindings(fixture);
        assert_eq!(indices(&scene), "scene buffer(0), Textures buffer(1), Linear sampler(0)");
        let functions = scene.metal(&Options::new().unbounded_max(1024)).unwrap();
        let buffer = functions[0].arguments[1].argument_buffer.unwrap();
        assert_eq!((buffer.holds, buffer.capacity), (Table::Texture, 1024));
    }
    assert_eq!((ArgumentBuffer::size_for(1024), ArgumentBuffer::offset_of(3)), (8192, 24));
}

const BUFFERS: &str = "layout(binding = 0) buffer A { float fixed_[2]; float a[]; };
    layout(binding = 1) buffer B { int b; };\n";

#[test]
fn a_length_is_a_use_only_of_a_runtime_array() {
    let order = |code| indices(&fragment(&format!("{BUFFERS}void main() {{ {code}; b = 1; }}")));
    assert_eq!(order("int n = fixed_.length()"), "B buffer(0)");
    assert_eq!(order("int n = a.length()"), "A buffer(0), B buffer(1)");
}

#[test]
fn source_that_leaves_the_order_in_doubt_is_refused() {
    for (code, cause) in [
        ("void main() { int x, b; b = 1; }", "local variable"),
        ("void f(int x) { b = x; } void f() {} void main() { f(); }", "overloaded"),
        ("void main() { for (;; b++) { a[0] = 1; } }", "step of a loop"),
        ("layout(binding = 2) uniform sampler2D t[]; void main() { t[3]; }", "gives it a length"),
    ] {
        let error = fragment(&format!("{BUFFERS}{code}")).metal(&Options::new()).unwrap_err();
        assert_says(error, &[cause, "compiled SPIR-V"]);
    }
}

#[test]
fn a_full_table_is_refused() {
    let shader = fragment("layout(binding = 0) uniform sampler2D t[17]; void main() { t[0]; }");
    assert_says(shader.metal(&Options::new()).unwrap_err(), &["`t`", "17 samplers", "16"]);
}

#[test]
fn a_buffer_at_the_index_of_the_sizes_is_refused() {
    let of = |count| {
        let text = format!("layout(binding = 0) buffer B {{ int a[]; }} b[{count}];");
        fragment(&(text + "void main() { b[0].a.length(); }")).metal(&Options::new())
    };
    of(25).unwrap();
    assert_says(of(26).unwrap_err(), &["26 buffers", "index 25"]);
}
