//! Vertex shaders that copy every number of their inputs into a buffer.

use crate::random::Input;

impl Input {
    /// One of a language's names for float, int and uint, and then for those of 64 bits.
    fn spelled(&self, names: [&'static str; 6]) -> &'static str {
        let kind = ["sint", "uint"].iter().position(|it| *it == self.format.encoding);
        names[kind.map_or(0, |at| at + 1) + if self.format.bits == 64 { 3 } else { 0 }]
    }
}

/// A statement for each number. `vector` spells one vector of an input.
fn copies(inputs: &[Input], float: &str, vector: impl Fn(&Input, usize) -> String) -> String {
    let mut numbers = Vec::new();
    for input in inputs {
        for index in 0..input.vectors.len() {
            let parts = if input.len == 1 { &[""] } else { &[".x", ".y", ".z", ".w"][..input.len] };
            numbers.extend(parts.iter().map(|part| vector(input, index) + part));
        }
    }
    let copy = |(at, number)| format!("    seen[{at}] = {float}({number});\n");
    numbers.into_iter().enumerate().map(copy).collect()
}

fn indexed(name: &str, input: &Input, index: usize) -> String {
    if input.vectors.len() > 1 { format!("{name}[{index}]") } else { name.to_owned() }
}

fn dimension(input: &Input) -> String {
    let count = input.vectors.len();
    if count > 1 && !input.is_matrix { format!("[{count}]") } else { String::new() }
}

pub fn glsl(inputs: &[Input]) -> String {
    let mut text = String::from("#version 450\n");
    if inputs.iter().any(|input| input.format.bits == 64) {
        text += "#extension GL_EXT_shader_explicit_arithmetic_types_int64 : require\n";
    }
    text += "#define AFTER(location) (location + 1)\nconst int TWO = 2;\n";
    text += "layout(binding = 0) buffer Seen { float seen[]; };\n";
    for input in inputs {
        let Input { name, len, location, .. } = input;
        let prefix = input.spelled(["", "i", "u", "d", "i64", "u64"]);
        let ty = match len {
            _ if input.is_matrix => format!("{prefix}mat{}x{len}", input.vectors.len()),
            1 => input.spelled(["float", "int", "uint", "double", "int64_t", "uint64_t"]).into(),
            _ => format!("{prefix}vec{len}"),
        };
        let qualifiers = match location % 4 {
            1 => format!("layout(location = AFTER({})) in", location - 1),
            2 => format!("in layout(location = TWO * {})", location / 2),
            _ => format!("layout(location = {location}) in"),
        };
        text += &format!("{qualifiers} {ty} {name}{};\n", dimension(input));
    }
    let body = copies(inputs, "float", |input, index| indexed(&input.name, input, index));
    text + "void main() {\n" + &body + "    gl_Position = vec4(0, 0, 0, 1);\n}\n"
}

/// Without `has_locations`, Slang assigns them, and leaves too few for some `row_major` matrices.
pub fn slang(inputs: &[Input], has_locations: bool) -> String {
    let is_row_major = |input: &Input| has_locations && input.is_per_instance;
    let mut text = String::from("RWStructuredBuffer<float> seen;\nstruct Inputs {\n");
    for input in inputs {
        let number = input.spelled(["float", "int", "uint", "double", "int64_t", "uint64_t"]);
        let ty = match input.len {
            len if input.is_matrix && is_row_major(input) => {
                format!("row_major {number}{}x{len}", input.vectors.len())
            }
            len if input.is_matrix => format!("{number}{len}x{}", input.vectors.len()),
            1 => number.to_owned(),
            len => format!("{number}{len}"),
        };
        if has_locations {
            text += &format!("[[vk::location({})]] ", input.location);
        }
        text += &format!("{ty} {}{};\n", input.name, dimension(input));
    }
    let vector = |input: &Input, index| {
        let turn = if input.is_matrix && !is_row_major(input) { "transpose" } else { "" };
        indexed(&format!("{turn}(all.{})", input.name), input, index)
    };
    text += "};\n[shader(\"vertex\")]\nfloat4 main(Inputs all) : SV_Position {\n";
    text + &copies(inputs, "float", vector) + "    return float4(0, 0, 0, 1);\n}\n"
}

/// Those of an instance are in a struct, and the others are parameters.
pub fn wgsl(inputs: &[Input]) -> String {
    let name = |input: &Input, index| match input.vectors.len() {
        1 => input.name.clone(),
        _ => format!("{}_{index}", input.name),
    };
    let mut lists = [String::new(), String::new()];
    for input in inputs {
        let number = input.spelled(["f32", "i32", "u32", "f64", "i64", "u64"]);
        let ty = if input.len == 1 { number.into() } else { format!("vec{}<{number}>", input.len) };
        for index in 0..input.vectors.len() {
            let location = match input.location + index {
                even if even % 2 == 0 => format!("TWO * {}", even / 2),
                odd => odd.to_string(),
            };
            lists[usize::from(input.is_per_instance)] +=
                &format!("    @location({location}) {}: {ty},\n", name(input, index));
        }
    }
    let [parameters, members] = lists;
    let body = copies(inputs, "f32", |input, index| {
        format!("{}{}", if input.is_per_instance { "instance." } else { "" }, name(input, index))
    });
    format!(
        "const TWO = 2;\n@group(0) @binding(0) var<storage, read_write> seen: array<f32>;\n\
         struct Instance {{\n{members}    @builtin(instance_index) index: u32,\n}}\n\
         @vertex fn main(\n{parameters}    instance: Instance,\n) -> @builtin(position) vec4f {{\n\
         {body}    return vec4f(0, 0, 0, 1);\n}}\n"
    )
}
