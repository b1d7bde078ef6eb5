//! Random constant expressions. Their values are left to naga.

use fastrand::Rng;

/// A `u32` below 2^16. `name` gives a constant of that kind, if there is one.
pub fn unsigned(
    rng: &mut Rng,
    depth: u32,
    name: &mut dyn FnMut(&mut Rng) -> Option<String>,
) -> String {
    if depth == 0 {
        let value = rng.u32(..200);
        let literal = if rng.bool() { format!("{value}u") } else { format!("0x{value:x}u") };
        return name(rng).filter(|_| rng.bool()).unwrap_or(literal);
    }
    let (form, small, float) = (rng.u32(..22), rng.u32(1..9), rng.u32(..4000) as f32 / 8.0);
    let (a, b) = (unsigned(rng, depth - 1, name), unsigned(rng, depth - 1, name));
    let whole = match form {
        0 => format!("{a} + {b} * {small}"),
        1 => format!("{a} / ({b} + 1) + {b} % {small}"),
        2 => format!("({a} << {small}) >> 3"),
        3 => format!("({a} & {b}) | {small}"),
        4 => format!("~{a} ^ {b}"),
        5 => format!("max({a}, {b}) - min({a}, {b})"),
        6 => format!("clamp({a}, {small}, 99)"),
        7 => format!("u32(abs(i32({a}) - i32({b})))"),
        8 => format!("u32(-i32({a}) / {small} * -1)"),
        9 => format!("u32((i32({a}) - 300) % {small} + 9)"),
        10 => format!("select({a}, {b}, ({a} > {b}) || ({small} == 3))"),
        11 => format!("vec3({a}, {b}, {small}).{}", ["x", "y", "z", "zx.y"][small as usize % 4]),
        12 => format!("(vec2u({a}) + vec2({b}, {small}) * 2)[{}]", small % 2),
        13 => format!("array({a}, {b}, {small})[{}]", small % 3),
        14 => format!("u32({float:?} * {small}.0)"),
        15 => format!(
            "u32({}(f32({a}) / 4.0))",
            ["ceil", "floor", "round", "trunc"][small as usize % 4]
        ),
        16 => format!("countOneBits({a}) + firstLeadingBit({b} + 1)"),
        17 => format!("u32({a} != {b}) + u32(!({a} <= {small}))"),
        18 => format!("{a} + ({small} * 7 - 2) / 3 % 4"),
        19 => format!("u32(pow(2.0, {small}.0)) + u32(sqrt({float:?}))"),
        20 => format!("countTrailingZeros({a}) + countLeadingZeros({b})"),
        _ => format!("u32(i32({a}) - 70000) >> {small}"),
    };
    format!("(({whole}) % 65536u)")
}
