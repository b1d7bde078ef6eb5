//! A WESL package in which each module imports from the one before it.

/// The name and text of `count` modules, with `statements` in each function. The last is the shader.
pub fn modules(count: usize, statements: usize) -> Vec<(String, String)> {
    let body =
        "    sum = mix(sum, normalize(sum * data.part.tint.xyz + vec3f(0.5)), data.part.range);\n"
            .repeat(statements);
    let module = |index: usize| {
        let (import, inner, start) = match index.checked_sub(1) {
            Some(last) => (
                format!("import package::m{last}::{{Part as Inner, shade as inner}};"),
                "Inner",
                "inner()",
            ),
            None => (String::new(), "vec4f", "vec3f(1.0)"),
        };
        let entry = if index + 1 == count {
            "@compute @workgroup_size(64) fn main() { _ = shade(); }"
        } else {
            ""
        };
        let text = format!(
            "{import}
const COUNT: u32 = {index} % 4 + 1;
struct Part {{ tint: vec4f, position: vec3f, range: f32, @if(COAT) coat: vec2f }}
struct Block {{ model: mat4x4f, part: Part, inner: array<{inner}, COUNT> }}
@group(0) @binding({index}) var<storage> data: Block;
fn shade() -> vec3f {{
    var sum = {start};
{body}    return sum * data.part.range;
}}
{entry}"
        );
        (format!("m{index}"), text)
    };
    (0..count).map(module).collect()
}
