//! Random resources in GLSL.

use fastrand::Rng;
use testkit::{Generator, Options, Struct};

use super::{Piece, Pipeline, Slots, draw_kinds, first_number, pick, pick_word};

const FLOAT_FORMATS: &str = "rgba32f rgba16f r32f r32f rgba8 rgba8 rgba8_snorm rg32f rg16f \
    r11f_g11f_b10f r16f rgba16 rgb10_a2 rg16 rg8 r16 r8 rgba16_snorm rg8_snorm r16_snorm";
const INTEGER_FORMATS: &str = "rgba32 rgba16 rgba8 r32 r32 r32 rg32 rg16 rg8 r16 r8";

struct Builder<'r> {
    rng: &'r mut Rng,
    /// Whether to keep to what naga can translate, so that wgpu gets a pipeline too.
    is_portable: bool,
    /// naga can translate little that is done with an array of descriptors.
    has_arrays: bool,
    slots: Slots,
    structs: Generator,
    /// Each plain sampler's declaration and name. Textures share them.
    samplers: Vec<(String, String)>,
    names: usize,
}

pub fn pipeline(rng: &mut Rng, is_portable: bool) -> Pipeline {
    let shapes: [&[&str]; 8] = [
        &["comp"],
        &["vert", "frag"],
        &["vert", "frag"],
        &["comp"],
        &["vert", "geom", "frag"],
        &["vert", "tesc", "tese", "frag"],
        &["task", "mesh", "frag"],
        &["rgen", "rmiss", "rchit"],
    ];
    let stages = pick(rng, &shapes[..if is_portable { 3 } else { 8 }]);
    let mut options = if is_portable { Options::default() } else { Options::everything() };
    (options.runtime_arrays, options.max_fields) = (true, 4);
    let structs = Generator::new(rng.u64(..), options);
    let has_arrays = !is_portable || rng.u8(..3) == 0;
    let mut builder = Builder {
        rng,
        is_portable,
        has_arrays,
        slots: Slots::default(),
        structs,
        samplers: Vec::new(),
        names: 0,
    };

    let mut by_stage = vec![(String::new(), String::new()); stages.len()];
    let mut kinds = draw_kinds(builder.rng, if is_portable { 5 } else { 10 });
    kinds.extend(builder.rng.bool().then_some(u8::MAX));
    for kind in kinds {
        let is_attachment = kind == 9 && stages.contains(&"frag");
        let piece = builder.piece(if kind == 9 && !is_attachment { 5 } else { kind });
        let first = builder.rng.usize(..stages.len());
        for (at, (declarations, code)) in by_stage.iter_mut().enumerate() {
            let has_it = if is_attachment {
                stages[at] == "frag"
            } else {
                at == first || builder.rng.bool()
            };
            if has_it {
                *declarations += &piece.declarations;
                if builder.rng.u8(..8) > 0 {
                    *code += &format!("    sum += {};\n", piece.value);
                }
            }
        }
    }
    let samplers: String = builder.samplers.iter().map(|sampler| &*sampler.0).collect();
    let source = |(&stage, (declarations, code)): (&&'static str, (String, String))| {
        let (head, tail) = frame(stage);
        let text = format!(
            "{}#extension GL_EXT_nonuniform_qualifier : require\n\
             #extension GL_EXT_shader_image_load_formatted : require\n\
             #extension GL_EXT_shader_image_int64 : require\n{}{head}\n{samplers}{declarations}\
             void main() {{\n    float sum = 0.0;\n    int k = 0;\n    ivec2 used_by_naga;\n{code}    {tail}\n}}\n",
            Struct::GLSL_PREAMBLE,
            if declarations.contains("rayQuery") {
                "#extension GL_EXT_ray_query : require\n"
            } else {
                ""
            },
        );
        (stage, text)
    };
    let sources: Vec<_> = stages.iter().zip(by_stage).map(source).collect();
    let needs_1_2 = stages.len() > 2 || sources.iter().any(|it| it.1.contains("rayQuery"));
    Pipeline {
        sources,
        environment: if needs_1_2 || rng.u8(..3) == 0 { "vulkan1.2" } else { "vulkan1.0" },
    }
}

/// What a stage must declare, and do at the end.
fn frame(stage: &str) -> (&'static str, &'static str) {
    match stage {
        "vert" => ("", "gl_Position = vec4(sum);"),
        "tesc" => ("layout(vertices = 3) out;", ""),
        "tese" => ("layout(triangles) in;", ""),
        "geom" => ("layout(triangles) in; layout(triangle_strip, max_vertices = 3) out;", ""),
        "task" => ("#extension GL_EXT_mesh_shader : require", "EmitMeshTasksEXT(1, 1, 1);"),
        "mesh" => (
            "#extension GL_EXT_mesh_shader : require\n\
             layout(triangles, max_vertices = 3, max_primitives = 1) out;",
            "",
        ),
        "rgen" | "rmiss" | "rchit" => ("#extension GL_EXT_ray_tracing : require", ""),
        _ => ("", ""),
    }
}

/// A variable that may be an array of descriptors.
struct Variable {
    slot: String,
    /// With its dimension.
    declared: String,
    /// One descriptor of it.
    element: String,
    name: String,
}

impl Builder<'_> {
    fn piece(&mut self, kind: u8) -> Piece {
        match kind {
            0 => self.buffer("uniform"),
            1 => self.buffer("buffer"),
            2 | 3 => self.texture(),
            4 => self.image(),
            5 => self.simple("", "sampler2D", "textureLod(@, vec2(0), 0).x"),
            6 if self.rng.bool() => {
                self.simple("", "textureBuffer", "texelFetch(samplerBuffer(@, #), 0).x")
            }
            6 => self.simple("r32f, ", "imageBuffer", "imageLoad(@, 0).x"),
            7 => self.heap(),
            8 => self.acceleration_structure(),
            9 => self.simple("input_attachment_index = 0, ", "subpassInput", "subpassLoad(@).x"),
            _ => self.push_constants(),
        }
    }

    fn variable(&mut self, may_be_array: bool) -> Variable {
        self.names += 1;
        let name = format!("r{}", self.names);
        let dimension = if may_be_array && self.has_arrays && self.rng.u8(..4) == 0 {
            pick(self.rng, &["[3]", "[]"])
        } else {
            ""
        };
        let indices = if self.is_portable {
            &["[1]", "[k]"][..]
        } else {
            &["[1]", "[k]", "[nonuniformEXT(k)]"]
        };
        let index = if dimension.is_empty() { "" } else { pick(self.rng, indices) };
        let (set, binding) = self.slots.next(self.rng, !dimension.is_empty());
        let slot = format!("set = {set}, binding = {binding}");
        Variable {
            slot,
            declared: format!("{name}{dimension}"),
            element: format!("{name}{index}"),
            name,
        }
    }

    fn sampler(&mut self) -> String {
        if self.samplers.is_empty() || self.rng.bool() {
            let Variable { slot, declared, element, .. } = self.variable(true);
            self.samplers.push((format!("layout({slot}) uniform sampler {declared};\n"), element));
        }
        self.samplers[self.rng.usize(..self.samplers.len())].1.clone()
    }

    /// In `value`, `@` stands for the resource and `#` for a sampler.
    fn simple(&mut self, qualifiers: &str, ty: &str, value: &str) -> Piece {
        let Variable { slot, declared, element, .. } = self.variable(true);
        let sampler = if value.contains('#') { self.sampler() } else { String::new() };
        let declarations = format!("layout({qualifiers}{slot}) uniform {ty} {declared};\n");
        Piece { declarations, value: value.replace('@', &element).replace('#', &sampler) }
    }

    fn block(&mut self, is_sized: bool) -> Struct {
        self.structs.find(|block| !is_sized || !block.has_runtime_array()).expect("it is endless")
    }

    fn buffer(&mut self, storage: &str) -> Piece {
        let is_uniform = storage == "uniform";
        let Variable { slot, declared, element, .. } = self.variable(true);
        let block = self.block(is_uniform);
        let packing = match (self.is_portable, is_uniform) {
            (true, true) => "std140",
            (true, false) => "std430",
            (false, _) => pick_word(self.rng, "std140 std430 scalar"),
        };
        let access = if is_uniform {
            ""
        } else {
            pick(self.rng, &["", "readonly", "readonly", "coherent", "volatile"])
        };
        let text = block.glsl_block(&format!("layout({packing}, {slot}) {access} {storage}"));
        let declarations =
            text.replace(&format!("}} {};", block.name.to_lowercase()), &format!("}} {declared};"));
        Piece { declarations, value: format!("float({element}{})", first_number(&block)) }
    }

    fn push_constants(&mut self) -> Piece {
        let members = "float a; | vec4 a; float b; | vec3 a; | float a; vec2 b; float c; | mat3 a; int b; \
            | layout(offset = 32) vec2 a; | float a[3]; | float16_t a; | uint8_t a; double b;";
        let members: Vec<_> = members.split('|').collect();
        let members = pick(self.rng, &members[..if self.is_portable { 6 } else { 9 }]);
        let declarations = format!("layout(push_constant) uniform Push {{ {members} }} push;\n");
        Piece {
            declarations,
            value: format!("float(push.a{})", if members.contains("a[") { "[0]" } else { "" }),
        }
    }

    fn texture(&mut self) -> Piece {
        let shapes =
            [("2D", 2), ("2DArray", 3), ("Cube", 3), ("CubeArray", 4), ("3D", 3), ("2DMS", 2)];
        let (shape, axes) = pick(self.rng, &shapes);
        let is_flat = !matches!(shape, "3D" | "2DMS");
        let prefix = pick(self.rng, &["", "", "i", "u"]);
        let is_shadow = prefix.is_empty() && is_flat && self.rng.bool();
        let Variable { slot, declared, element, name } = self.variable(true);
        let mut declarations =
            format!("layout({slot}) uniform {prefix}texture{shape} {declared};\n");
        let (sampler, sampler_type) = if is_shadow {
            let Variable { slot, declared, element, .. } = self.variable(false);
            let ty = pick_word(self.rng, "sampler samplerShadow");
            declarations += &format!("layout({slot}) uniform {ty} {declared};\n");
            (element, ty)
        } else {
            (self.sampler(), "sampler")
        };
        let both = format!("{prefix}sampler{shape}{}(@, #)", if is_shadow { "Shadow" } else { "" });
        let value = match self.rng.u8(..3) {
            _ if is_shadow => format!("textureGather({both}, vec{axes}(0), 0.5)"),
            0 if is_flat => format!("textureGather({both}, vec{axes}(0))"),
            0 | 1 if prefix.is_empty() && shape != "2DMS" => {
                format!("textureLod({both}, vec{axes}(0), 0)")
            }
            _ if shape.starts_with("Cube") => format!("textureSize({both}, 0)"),
            _ => format!("texelFetch({both}, ivec{axes}(0), 0)"),
        };
        let value = format!("float({value}.x)");
        if self.rng.u8(..if self.is_portable { 6 } else { 2 }) > 0 {
            return Piece {
                declarations,
                value: value.replace('@', &element).replace('#', &sampler),
            };
        }
        let value = value.replace('@', "image").replace('#', "how");
        let parameters = format!("{sampler_type} how, {prefix}texture{shape} image");
        declarations += &format!("float inner_{name}({parameters}) {{ return {value}; }}\n");
        declarations +=
            &format!("float with_{name}({parameters}) {{ return inner_{name}(how, image); }}\n");
        Piece { declarations, value: format!("with_{name}({sampler}, {element})") }
    }

    fn image(&mut self) -> Piece {
        let shapes = [("2D", "ivec2(0)"), ("2DArray", "ivec3(0)"), ("3D", "ivec3(0)"), ("1D", "0")];
        let others = [("CubeArray", "ivec3(0)"), ("2DMS", "ivec2(0), 0"), shapes[0]];
        let is_plain = self.is_portable || self.rng.bool();
        let (shape, at) = pick(self.rng, if is_plain { &shapes } else { &others });
        let (prefix, format) = match self.rng.u8(..if self.is_portable { 4 } else { 6 }) {
            0 | 1 => ("", format!("{}, ", pick_word(self.rng, FLOAT_FORMATS))),
            2 => ("i", format!("{}i, ", pick_word(self.rng, INTEGER_FORMATS))),
            3 => ("u", format!("{}ui, ", pick_word(self.rng, INTEGER_FORMATS))),
            4 => ("", String::new()),
            _ if self.rng.bool() => ("u64", "r64ui, ".to_owned()),
            _ => ("i64", "r64i, ".to_owned()),
        };
        let access = pick(self.rng, &["", "readonly", "writeonly"]);
        let Variable { slot, declared, element, name } = self.variable(true);
        let store = format!("imageStore({element}, {at}, {prefix}vec4(0));");
        let load = format!("return float(imageLoad({element}, {at}).x);");
        let body = match access {
            "readonly" => load,
            "writeonly" => store + " return 0.0;",
            _ if format == "r32ui, " && !self.is_portable => {
                format!("return float(imageAtomicAdd({element}, {at}, 1u));")
            }
            _ => store + &load,
        };
        let declarations = format!(
            "layout({format}{slot}) {access} uniform {prefix}image{shape} {declared};\n\
             float with_{name}(int k) {{ {body} }}\n"
        );
        Piece { declarations, value: format!("with_{name}(k)") }
    }

    /// Arrays of two types on one binding, which make it mutable.
    fn heap(&mut self) -> Piece {
        let Variable { slot, name, .. } = self.variable(false);
        let declarations = format!(
            "layout({slot}) uniform texture2D {name}[];\n\
             layout({slot}) readonly buffer B{name} {{ float x; }} b{name}[];\n"
        );
        let sampler = self.sampler();
        let value =
            format!("b{name}[k].x + textureLod(sampler2D({name}[k], {sampler}), vec2(0), 0).x");
        Piece { declarations, value }
    }

    fn acceleration_structure(&mut self) -> Piece {
        let Variable { slot, declared, element, name } = self.variable(true);
        let declarations = format!(
            "layout({slot}) uniform accelerationStructureEXT {declared};\n\
             float with_{name}(int k) {{ rayQueryEXT query;\n\
             rayQueryInitializeEXT(query, {element}, 0, 255, vec3(0), 0, vec3(1), 1); return 0.0; }}\n"
        );
        Piece { declarations, value: format!("with_{name}(k)") }
    }
}
