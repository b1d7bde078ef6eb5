//! The expected resources are those of `spirv-cross --reflect`.

use stridewise_reflect::{Reader, Stage};
use stridewise_tools::bindings::{Bindings, Count, Indexing, Resource};

use super::{bindings, fragment, interface, pipeline};
use crate::assert_says;

fn outline(resource: &Resource) -> String {
    let Resource { set, binding, name, ty, access, count, indexing, .. } = resource;
    let array =
        if *count == Count::One { String::new() } else { format!(" {count:?} {indexing:?}") };
    format!("{set}/{binding} {name} {} {}{array}", ty.name(), access.name())
}

#[test]
fn glsl_and_its_spirv_give_every_kind() {
    for fixture in ["kinds.frag", "kinds.spv"] {
        let bindings = bindings(fixture);
        let found: Vec<_> =
            bindings.bindings().iter().map(|binding| outline(&binding.resources[0])).collect();
        let expected = [
            "0/0 Frame uniform_buffer read",
            "0/1 Lights storage_buffer read",
            "0/2 history storage_buffer write Fixed(2) Constant",
            "0/3 pair combined_image_sampler read Fixed(2) Dynamic",
            "0/4 depths sampled_image read",
            "0/5 compare sampler read",
            "0/6 target storage_image write",
            "0/7 table uniform_texel_buffer read",
            "0/8 scratch storage_texel_buffer read_write",
            "0/9 albedo input_attachment read",
            "0/10 world acceleration_structure read",
            "0/11 unused sampled_image read",
            "2/0 meshes storage_buffer read Unbounded NonUniform",
        ];
        assert_eq!(found, expected, "{fixture}");
        assert!(bindings.bindings().iter().all(|binding| binding.stages == [Stage::Fragment]));
        let [range] = bindings.push_constants() else { panic!("{fixture}") };
        assert_eq!((range.offset, range.size), (64, 20));
    }
}

#[test]
fn a_buffers_runtime_array_is_not_an_array_of_descriptors() {
    for fixture in ["particles.hlsl.spv", "particles.slang.spv", "dxc.spv"] {
        assert!(interface(fixture).resources().iter().all(|resource| resource.count == Count::One));
    }
}

#[test]
fn each_entry_point_of_several_has_only_what_it_uses() {
    let module = interface("wrappers.spv");
    let stages = |bindings: &Bindings| -> Vec<_> {
        bindings
            .bindings()
            .iter()
            .map(|binding| (binding.binding, binding.stages.clone()))
            .collect()
    };
    let both = Bindings::new([module.clone()]).unwrap();
    assert_eq!(stages(&both), [(0, vec![Stage::Vertex]), (1, vec![Stage::Fragment])]);
    assert_eq!(both.push_constants()[0].stages, [Stage::Vertex]);

    let one = Bindings::new([module.select(&["fragmentMain"]).unwrap()]).unwrap();
    assert_eq!((stages(&one), one.push_constants()), (vec![(1, vec![Stage::Fragment])], &[][..]));
    assert_says(module.select(&["main"]).unwrap_err(), &["`main`", "`vertexMain`, `fragmentMain`"]);
}

#[test]
fn glsl_indexing_is_never_taken_for_more_predictable_than_it_is() {
    use Indexing::{Constant, Dynamic, NonUniform};
    let head = "layout(binding = 0) uniform sampler2D t[4]; const int K = 1; layout(location = 0) flat in int i;";
    for (code, expected) in [
        ("void main() { t[K + 1]; t.length(); }", Constant),
        ("void f() { t[nonuniformEXT(i)]; } void main() { t[0]; }", Constant),
        ("void main() { t[i]; }", Dynamic),
        ("void main() { int K = i; t[K]; }", Dynamic),
        ("void f(sampler2D all[4]) { all[i]; } void main() { f(t); }", Dynamic),
        ("#define AT(x) t[nonuniformEXT(x)]\nvoid main() { AT(i); }", NonUniform),
        ("void main() { nonuniformEXT int j = i; t[j]; }", NonUniform),
        ("void main() { texture(nonuniformEXT(t[i]), vec2(0)); }", NonUniform),
        ("layout(location = 1) nonuniformEXT flat in int j; void main() { t[j]; }", NonUniform),
        ("void f(nonuniformEXT int j) { t[j]; } void main() { f(i); }", NonUniform),
        ("nonuniformEXT int f() { return i; } void main() { t[f()]; }", NonUniform),
        ("vec4 g = texture(t[nonuniformEXT(i)], vec2(0)); void main() {}", NonUniform),
    ] {
        assert_eq!(fragment(&format!("{head}\n{code}")).bindings()[0].indexing, expected, "{code}");
    }
}

#[test]
fn what_has_no_place_in_a_layout_is_refused() {
    for (name, text, cause) in [
        ("a.frag", "uniform sampler2D t;", "a.frag:3: `t` has no binding"),
        ("a.frag", "uniform float x;", "`x` is a plain uniform"),
        ("a.frag", "layout(binding = 0) uniform TEXTURE t;", "`TEXTURE` is not a type"),
        ("a.frag", "layout(binding = 0) uniform sampler t[2][];", "one unbounded dimension"),
        ("a.frag", "layout(set = 4000, binding = 0) uniform sampler t;", "limit of 256"),
        ("a.frag", "layout(push_constant) uniform P { layout(offset = 2) float x; };", "offset 2"),
        ("a.glsl", "layout(binding = 0) uniform sampler t;", "stage is not known"),
    ] {
        assert_says(pipeline(&[(name, text)]).unwrap_err(), &[cause]);
    }
    assert_says(Reader::new().interface("gone.frag").unwrap_err(), &["gone.frag", "cannot read"]);
}
