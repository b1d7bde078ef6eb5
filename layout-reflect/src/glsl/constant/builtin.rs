//! The built-in functions that glslang folds into constants.

use stridewise_core::layout::Component;

use super::number::{Computed, Number, common};
use super::{Scope, Value};

const UNKNOWN: &str = "is not a built-in function that is evaluated with these arguments";

pub(super) fn call<'s>(
    scope: &Scope<'s>,
    name: &str,
    arguments: &[Value<'s>],
) -> Computed<Value<'s>> {
    let pairwise = |operator| scope.each(arguments, &|pair| pair[0].binary(operator, pair[1]));
    match (name, arguments) {
        ("any", &[vector]) => scope.fold(vector, "||"),
        ("all", &[vector]) => scope.fold(vector, "&&"),
        ("not", [_]) => scope.each(arguments, &|one| one[0].unary("!")),
        ("equal", [_, _]) => pairwise("=="),
        ("notEqual", [_, _]) => pairwise("!="),
        ("lessThan", [_, _]) => pairwise("<"),
        ("lessThanEqual", [_, _]) => pairwise("<="),
        ("greaterThan", [_, _]) => pairwise(">"),
        ("greaterThanEqual", [_, _]) => pairwise(">="),
        ("dot", [_, _]) => {
            let products = scope.each(arguments, &|pair| float(pair, |x| x[0] * x[1]))?;
            scope.fold(products, "+")
        }
        ("length", &[vector]) => call(scope, "sqrt", &[call(scope, "dot", &[vector, vector])?]),
        ("distance", [_, _]) => call(scope, "length", &[pairwise("-")?]),
        ("normalize", &[vector]) => {
            let length = call(scope, "length", arguments)?;
            scope.each(&[vector, length], &|pair| pair[0].binary("/", pair[1]))
        }
        _ if arguments.len() <= 3 => scope.each(arguments, &|numbers| of_scalars(name, numbers)),
        _ => Err(UNKNOWN),
    }
}

fn of_scalars(name: &str, numbers: &[Number]) -> Computed<Number> {
    let choose = |takes_second: bool, first: Number, second: Number| {
        if takes_second { second } else { first }.cast(common(first.component, second.component)?)
    };
    let is_integer = numbers.iter().all(|number| number.as_integer().is_ok());
    match (name, numbers) {
        ("min", &[x, y]) if is_integer => choose(y.binary("<", x)?.as_bool()?, x, y),
        ("max", &[x, y]) if is_integer => choose(x.binary("<", y)?.as_bool()?, x, y),
        ("clamp", &[_, low, high]) if low.binary(">", high)?.as_bool()? => {
            Err("is undefined where the lower bound is above the upper")
        }
        ("clamp", &[x, low, high]) => of_scalars("min", &[of_scalars("max", &[x, low])?, high]),
        ("mix", &[x, y, pick]) if pick.component == Component::Bool => {
            choose(pick.as_bool()?, x, y)
        }
        ("abs", &[x]) if is_integer => Ok(Number::integer(x.component, x.as_integer()?.abs())),
        ("sign", &[x]) if is_integer => Ok(Number::integer(x.component, x.as_integer()?.signum())),
        ("round", &[x]) if x.as_floats().iter().any(|x| x.fract().abs() == 0.5) => {
            Err("may round a half either way")
        }
        ("pow", &[x, _]) if x.as_floats()[0] <= 0.0 => {
            Err("is undefined for a base that is not positive")
        }
        _ => float(numbers, float_function(name, numbers.len()).ok_or(UNKNOWN)?),
    }
}

fn float(numbers: &[Number], function: fn(&[f64; 3]) -> f64) -> Computed<Number> {
    let (mut component, mut lanes) = (Component::F32, [[0.0; 3]; 2]);
    for (index, number) in numbers.iter().enumerate() {
        component = common(component, number.component)?;
        [lanes[0][index], lanes[1][index]] = number.as_floats();
    }
    Ok(Number::float(component, [function(&lanes[0]), function(&lanes[1])]))
}

fn float_function(name: &str, arguments: usize) -> Option<fn(&[f64; 3]) -> f64> {
    Some(match (name, arguments) {
        ("abs", 1) => |x| x[0].abs(),
        ("sign", 1) => |x| if x[0] == 0.0 { 0.0 } else { x[0].signum() },
        ("floor", 1) => |x| x[0].floor(),
        ("ceil", 1) => |x| x[0].ceil(),
        ("trunc", 1) => |x| x[0].trunc(),
        ("round" | "roundEven", 1) => |x| x[0].round_ties_even(),
        ("fract", 1) => |x| x[0] - x[0].floor(),
        ("sqrt", 1) => |x| x[0].sqrt(),
        ("inversesqrt", 1) => |x| x[0].sqrt().recip(),
        ("exp", 1) => |x| x[0].exp(),
        ("exp2", 1) => |x| x[0].exp2(),
        ("log", 1) => |x| x[0].ln(),
        ("log2", 1) => |x| x[0].log2(),
        ("radians", 1) => |x| x[0] * std::f64::consts::PI / 180.0,
        ("degrees", 1) => |x| x[0] * 180.0 / std::f64::consts::PI,
        ("sin", 1) => |x| x[0].sin(),
        ("cos", 1) => |x| x[0].cos(),
        ("tan", 1) => |x| x[0].tan(),
        ("asin", 1) => |x| x[0].asin(),
        ("acos", 1) => |x| x[0].acos(),
        ("atan", 1) => |x| x[0].atan(),
        ("atan", 2) => |x| x[0].atan2(x[1]),
        ("pow", 2) => |x| x[0].powf(x[1]),
        ("min", 2) => |x| x[0].min(x[1]),
        ("max", 2) => |x| x[0].max(x[1]),
        ("mod", 2) => |x| x[0] - x[1] * (x[0] / x[1]).floor(),
        ("step", 2) => |x| if x[1] < x[0] { 0.0 } else { 1.0 },
        ("mix", 3) => |x| x[0] * (1.0 - x[2]) + x[1] * x[2],
        ("smoothstep", 3) => |x| {
            let t = ((x[2] - x[0]) / (x[1] - x[0])).clamp(0.0, 1.0);
            t * t * (3.0 - 2.0 * t)
        },
        _ => return None,
    })
}
