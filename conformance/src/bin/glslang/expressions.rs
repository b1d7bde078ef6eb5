//! Random constant expressions whose results GLSL defines, overflow and mixed signs included.

use testkit::Generator;

/// What the expressions refer to.
pub const DEFINITIONS: &str = "#define BARE(a, b) a - b\n\
    #define JOIN(a, b) a##b\n\
    #define SUM 2 + 3\n\
    const int NEGATIVE = -19;\n\
    const uint LARGE = 0xfedcba98u;\n\
    const ivec3 VECTOR = ivec3(7, -2, 1 << 30);\n";

/// An array length from 1 to 7 that depends on every bit of an expression.
pub fn length(generator: &mut Generator) -> String {
    format!("uint({}) % 7u + 1u", integer(generator, 3))
}

fn integer(generator: &mut Generator, depth: u32) -> String {
    let leaves = [
        "3",
        "017",
        "0x7fffffff",
        "4000000000u",
        "5u",
        "NEGATIVE",
        "LARGE",
        "SUM",
        "VECTOR.y",
        "VECTOR[2]",
        "JOIN(LAR, GE)",
        "int(-7.75)",
        "uint(2.5 * 3)",
    ];
    if depth == 0 {
        return pick(generator, &leaves).to_owned();
    }
    let [a, b, c] = [(); 3].map(|()| {
        let depth = generator.below(depth.into()) as u32;
        integer(generator, depth)
    });
    match generator.below(10) {
        0 => format!("{}({a})", pick(generator, &["-", "~", "int", "uint"])),
        1 => format!("({a}) / ((({b}) & 15) + 1)"),
        2 => format!("(({a}) {} (({b}) & 31))", pick(generator, &["<<", ">>"])),
        3 => format!("(({a}) {} ({b}) ? {b} : {c})", pick(generator, &["<", ">=", "==", "!="])),
        4 => format!("{}({a}, {b})", pick(generator, &["min", "max", "BARE"])),
        5 => format!("int((int64_t({a}) * int64_t({b})) >> 20)"),
        _ => format!("{a} {} {b}", pick(generator, &["+", "-", "*", "&", "|", "^"])),
    }
}

pub fn pick<T: Copy>(generator: &mut Generator, choices: &[T]) -> T {
    choices[generator.below(choices.len() as u64) as usize]
}
