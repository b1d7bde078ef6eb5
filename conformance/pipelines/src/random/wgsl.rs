//! Random resources in WGSL.

use fastrand::Rng;
use testkit::{Component, Generator, Options};

use super::{Piece, Pipeline, Slots, draw_kinds, first_number, pick, pick_word, wgsl_types};

const FORMATS: &str = "rgba8unorm rgba8unorm rgba8snorm rgba8uint rgba8sint rgba16float rgba16uint \
    r32float r32uint r32uint r32sint rg32float rg32uint rgba32float rgba32sint bgra8unorm bgra8unorm \
    r8unorm r8uint rg8snorm r16float rg16sint rgb10a2unorm rgb10a2uint rg11b10ufloat r16unorm \
    rg16snorm rgba16unorm r64uint";

struct Builder<'r> {
    rng: &'r mut Rng,
    /// Whether to use what only wgpu's native backends have.
    is_native: bool,
    slots: Slots,
    structs: Generator,
    samplers: Vec<String>,
    /// Everything that the pieces declare.
    declarations: String,
}

pub fn pipeline(rng: &mut Rng) -> Pipeline {
    let stages = pick(rng, &[&["compute"][..], &["vertex", "fragment"], &["compute", "fragment"]]);
    let is_native = rng.u8(..3) > 0;
    let mut options = Options { max_fields: 4, runtime_arrays: true, ..Options::default() };
    options.components.extend((rng.u8(..4) == 0).then_some(Component::F16));
    let has_f16 = options.components.contains(&Component::F16);
    let structs = Generator::new(rng.u64(..), options);
    let (slots, samplers, declarations) = Default::default();
    let mut builder = Builder { rng, is_native, slots, structs, samplers, declarations };

    let mut bodies = vec![String::new(); stages.len()];
    let mut kinds = draw_kinds(builder.rng, if is_native { 7 } else { 6 });
    kinds.extend(builder.rng.bool().then_some(u8::MAX));
    for kind in kinds {
        let Piece { declarations, value } = builder.piece(kind);
        builder.declarations += &declarations;
        for body in &mut bodies {
            if builder.rng.u8(..3) > 0 {
                *body += &format!("    sum += {value};\n");
            }
        }
    }

    let needs = [
        (has_f16 && builder.declarations.contains("f16"), "f16"),
        (builder.declarations.contains("binding_array"), "wgpu_binding_array"),
        (builder.declarations.contains("acceleration_structure"), "wgpu_ray_query"),
    ];
    let needs = needs.iter().filter(|(is_needed, _)| *is_needed);
    let mut text: String = needs.map(|(_, name)| format!("enable {name};\n")).collect();
    text += &builder.declarations;
    for (&stage, body) in stages.iter().zip(bodies) {
        let (head, tail) = match stage {
            "compute" => ("@workgroup_size(1) fn cs()", ""),
            "vertex" => ("fn vs() -> @builtin(position) vec4f", "return vec4f(sum);"),
            _ => ("fn fs()", ""),
        };
        text += &format!(
            "@{stage} {head} {{\n    var sum = 0f;\n    let even = 0;\n    var k = 0;\n{body}    {tail}\n}}\n"
        );
    }
    Pipeline { sources: vec![("wgsl", text)], environment: "" }
}

impl Builder<'_> {
    fn piece(&mut self, kind: u8) -> Piece {
        match kind {
            0 => self.buffer("uniform"),
            1 => {
                let space = pick(self.rng, &["storage", "storage, read_write"]);
                self.buffer(space)
            }
            2 | 3 => self.texture(),
            4 => self.storage_texture(),
            5 if self.rng.u8(..4) > 0 => self.texture(),
            5 => {
                let texture = self.variable("", "texture_external", false);
                let value = format!(
                    "textureSampleBaseClampToEdge({texture}, {}, vec2f()).x",
                    self.sampler()
                );
                Piece { declarations: String::new(), value }
            }
            6 => self.acceleration_structure(),
            _ => self.immediates(),
        }
    }

    /// Declares a variable that may be a binding array, and gives one descriptor of it.
    fn variable(&mut self, space: &str, ty: &str, may_be_array: bool) -> String {
        let is_array = may_be_array && self.is_native && self.rng.u8(..4) == 0;
        let (set, binding) = self.slots.next(self.rng, is_array);
        let name = format!("r{set}_{binding}");
        let (ty, index) = if is_array {
            let len = pick(self.rng, &["", ", 3"]);
            (format!("binding_array<{ty}{len}>"), pick(self.rng, &["[1]", "[even]", "[k]"]))
        } else {
            (ty.to_owned(), "")
        };
        self.declarations +=
            &format!("@group({set}) @binding({binding}) var{space} {name}: {ty};\n");
        name + index
    }

    fn sampler(&mut self) -> String {
        if self.samplers.is_empty() || self.rng.bool() {
            let sampler = self.variable("", "sampler", true);
            self.samplers.push(sampler);
        }
        self.samplers[self.rng.usize(..self.samplers.len())].clone()
    }

    fn buffer(&mut self, space: &str) -> Piece {
        let (block, declarations) = wgsl_types::draw(self.rng, &mut self.structs, space);
        let buffer = self.variable(&format!("<{space}>"), &block.name, !block.has_runtime_array());
        Piece { declarations, value: format!("f32({buffer}{})", first_number(&block)) }
    }

    fn immediates(&mut self) -> Piece {
        let members =
            ["a: f32", "a: f32, b: vec4f, c: f32", "a: f32, b: vec3f", "a: f32, @size(40) b: u32"];
        let members = pick(self.rng, &members);
        let declarations = format!("struct Push {{ {members} }}\nvar<immediate> push: Push;\n");
        Piece { declarations, value: "push.a".to_owned() }
    }

    fn texture(&mut self) -> Piece {
        let shapes = [
            ("2d", "vec2f()"),
            ("2d_array", "vec2f(), 0"),
            ("cube", "vec3f()"),
            ("cube_array", "vec3f(), 0"),
        ];
        let (shape, at) = pick(self.rng, &shapes);
        let texel = pick_word(self.rng, "f32 f32 i32 u32");
        let (ty, value, compares) = match self.rng.u8(..8) {
            0 => (
                format!("texture_depth_{shape}"),
                format!("textureGatherCompare(@, #, {at}, 0.5).x"),
                true,
            ),
            1 => (format!("texture_depth_{shape}"), format!("textureGather(@, #, {at}).x"), false),
            2 => (
                format!("texture_multisampled_2d<{texel}>"),
                "f32(textureLoad(@, vec2i(), 0).x)".into(),
                false,
            ),
            3 => {
                (format!("texture_3d<{texel}>"), "f32(textureLoad(@, vec3i(), 0).x)".into(), false)
            }
            _ => (
                format!("texture_{shape}<{texel}>"),
                format!("f32(textureGather(0, @, #, {at}).x)"),
                false,
            ),
        };
        // naga cannot pass one element of a binding array to a function.
        let is_passed = self.rng.u8(..3) == 0;
        let texture = self.variable("", &ty, !is_passed);
        let sampler =
            if compares { self.variable("", "sampler_comparison", false) } else { self.sampler() };
        if !is_passed || sampler.contains('[') {
            let value = value.replace('@', &texture).replace('#', &sampler);
            return Piece { declarations: String::new(), value };
        }
        let how = if compares { "sampler_comparison" } else { "sampler" };
        let value = value.replace('@', "image").replace('#', "how");
        let declarations =
            format!("fn with_{texture}(how: {how}, image: {ty}) -> f32 {{ return {value}; }}\n");
        Piece { declarations, value: format!("with_{texture}({sampler}, {texture})") }
    }

    fn storage_texture(&mut self) -> Piece {
        let shapes =
            [("1d", "0"), ("2d", "vec2i()"), ("2d_array", "vec2i(), 0"), ("3d", "vec3i()")];
        let (shape, at) = pick(self.rng, &shapes);
        let format = pick_word(self.rng, FORMATS);
        let may_be_atomic = matches!(format, "r32uint" | "r32sint" | "r64uint") && self.rng.bool();
        let access = if may_be_atomic {
            "atomic"
        } else {
            pick_word(self.rng, "read write write read_write")
        };
        let texture =
            self.variable("", &format!("texture_storage_{shape}<{format}, {access}>"), true);
        let number = match format {
            "r64uint" => "u64",
            _ if format.ends_with("uint") => "u32",
            _ if format.ends_with("sint") => "i32",
            _ => "f32",
        };
        let body = match access {
            "read" => format!("_ = textureLoad({texture}, {at});"),
            "atomic" => format!("textureAtomicMax({texture}, {at}, {number}());"),
            _ => format!("textureStore({texture}, {at}, vec4<{number}>());"),
        };
        self.function(&texture, &body)
    }

    fn acceleration_structure(&mut self) -> Piece {
        let world = self.variable("", "acceleration_structure", true);
        // naga panics on an index that is not constant here.
        let world = world.replace("[k]", "[1]").replace("[even]", "[1]");
        let ray = "RayDesc(0u, 255u, 0.0, 1.0, vec3f(), vec3f(1.0))";
        self.function(
            &world,
            &format!("var query: ray_query; rayQueryInitialize(&query, {world}, {ray});"),
        )
    }

    fn function(&self, resource: &str, body: &str) -> Piece {
        let name = resource.split('[').next().unwrap_or(resource);
        let declarations =
            format!("fn with_{name}(k: i32) -> f32 {{ let even = 0; {body} return 0.0; }}\n");
        Piece { declarations, value: format!("with_{name}(k)") }
    }
}
