use half::f16;
use serde_json::{Deserializer, json};
use stridewise::value::{Error, ErrorKind, Number};

use crate::{MATERIAL, assert_refused, floats, glsl, schema};

/// The bytes of a block with the one member `ty x`.
fn encode(ty: &str, text: &str) -> Result<Vec<u8>, Error> {
    let shader = glsl(&format!("struct S {{ int a; int b; }}; buffer B {{ {ty} x; }};"));
    schema(&shader).encode(&mut Deserializer::from_str(&format!(r#"{{"x": {text}}}"#)))
}

#[test]
fn numbers_are_exact() {
    for (ty, text, wanted) in [
        ("uint64_t", "18446744073709551615", &u64::MAX.to_le_bytes()[..]),
        ("int64_t", "-9223372036854775807", &(i64::MIN + 1).to_le_bytes()),
        ("int8_t", "-128", &[0x80]),
        ("uint", "3.0", &3_u32.to_le_bytes()),
        ("bool", "1", &1_u32.to_le_bytes()),
        ("float", "0.1", &0.1_f32.to_le_bytes()),
        ("float", "-0.0", &(-0_f32).to_le_bytes()),
        ("float", "16777216", &16777216_f32.to_le_bytes()),
        ("float", "1234567800000000", &1.2345678e15_f32.to_le_bytes()),
        ("float", "3.4028235e38", &f32::MAX.to_le_bytes()),
        ("float", "7.038531e-26", &7.038531e-26_f32.to_le_bytes()),
        ("float", r#""NaN""#, &0x7fc0_0000_u32.to_le_bytes()),
        ("double", r#""-inf""#, &f64::NEG_INFINITY.to_le_bytes()),
        ("float16_t", r#""inf""#, &f16::INFINITY.to_le_bytes()),
    ] {
        assert_eq!(encode(ty, text).unwrap(), wanted, "{ty} {text}");
    }
}

#[test]
fn nothing_is_converted_with_loss() {
    for (ty, text) in [
        ("uint8_t", "256"),
        ("uint", "-1"),
        ("int", "2147483648"),
        ("int", "1.5"),
        ("bool", "2"),
        ("uint64_t", "18446744073709551616"),
        ("int64_t", "-9223372036854775809"),
        ("uint64_t", "9007199254740993.0"),
        ("float", "16777217"),
        ("float", "1e39"),
        ("float", "1e-46"),
        ("double", "9007199254740993"),
        ("float16_t", "65520.0"),
        ("float16_t", "2049"),
    ] {
        assert_refused(
            encode(ty, text),
            ErrorKind::OutOfRange,
            &format!("`x`: `{ty}` cannot hold"),
        );
    }
}

#[test]
fn a_wrong_shape_is_refused_with_its_path() {
    use ErrorKind::{Format, NotFound, WrongLength, WrongMembers, WrongType};
    for (ty, text, kind, message) in [
        ("vec3", "[1, 2]", WrongLength, "`x`: `vec3` takes 3 items, but got 2"),
        ("mat2", "[[1, 2], [1, 2, [], 4]]", WrongLength, "`x[1]`: `vec2` takes 2 items, but got 4"),
        ("mat2", "[1, 2, 3, 4]", WrongType, "`x[0]`: invalid type: integer `1`, expected `vec2`"),
        ("vec2", r#"[1, "2"]"#, WrongType, r#"`x.y`: invalid type: string "2", expected `float`"#),
        ("int", r#""NaN""#, WrongType, "`x`: invalid type: string"),
        ("float", "true", WrongType, "`x`: invalid type: boolean"),
        ("float", "null", WrongType, "`x`: invalid type: null"),
        ("S[1]", r#"[{"a": 1, "c": 2}]"#, NotFound, "`x[0].c`: `S` has no such member; it has `a`"),
        ("S", r#"{"a": 1}"#, WrongMembers, "`x.b`: its value is missing"),
        ("S", r#"{"a": 1, "a": 2}"#, WrongMembers, "`x.a`: it is given twice"),
        ("vec2", "[1, 2,]", Format, "`x`: trailing comma at line 1"),
        ("float[1 << 30]", "[1]", WrongLength, "`x`: `float[1073741824]` takes"),
    ] {
        assert_refused(encode(ty, text), kind, message);
    }
}

/// `half` converts from 32 bits with one rounding, and each midpoint is exact there.
#[test]
fn halves_agree_with_the_half_crate() {
    let shader = glsl("buffer B { float16_t x; };");
    let block = schema(&shader);
    for bits in 0..=u16::MAX {
        let (half, mut bytes) = (f16::from_bits(bits), bits.to_le_bytes());
        let Some(Number::Float(wide)) = block.value(&bytes, "x").unwrap().number() else {
            panic!()
        };
        assert!(wide.to_bits() == half.to_f32().to_bits() || (wide.is_nan() && half.is_nan()));

        let middle = f32::midpoint(wide, f16::from_bits(bits.wrapping_add(1)).to_f32());
        for float in [wide, middle.next_down(), middle, middle.next_up()] {
            let wanted = f16::from_f32(float);
            if middle.is_finite() && wanted != f16::ZERO {
                block.update(&mut bytes, "x", json!(float)).unwrap();
                assert_eq!(bytes, wanted.to_le_bytes(), "{float}");
            }
        }
    }
}

#[test]
fn floats_that_are_not_finite_are_strings_in_text_and_bits_in_binary() {
    let shader = glsl("buffer B { vec4 x; };");
    let words = [0x7f80_0001_u32, 0x7f80_0000, 0xff80_0000, 0xffff_ffff];
    let bytes = words.map(u32::to_le_bytes).concat();
    let value = schema(&shader).value(&bytes, "").unwrap();
    assert_eq!(json!(value), json!({"x": ["NaN", "inf", "-inf", "NaN"]}));
    let binary = postcard::to_vec(&value).unwrap();
    assert_eq!(schema(&shader).encode(&mut postcard::Deserializer::from_bytes(&binary)), Ok(bytes));
}

#[test]
fn an_update_changes_what_it_names_or_nothing() {
    let shader = glsl(MATERIAL);
    let (material, mut bytes) = (schema(&shader), [0; 288]);
    let layer = json!({"weight": 2, "tint": [3, 4, 5]});
    assert_eq!(material.update(&mut bytes, "layers[1]", &layer), Ok(160..188));
    assert_eq!(floats(&bytes[160..192]), [2., 0., 0., 0., 3., 4., 5., 0.]);

    let before = bytes;
    let late_fault = json!({"curve": [1, 2], "roughness": 1e99});
    assert_refused(
        material.update(&mut bytes, "", late_fault),
        ErrorKind::OutOfRange,
        "`roughness`",
    );
    assert_refused(
        material.update(&mut bytes[..180], "layers[1]", layer),
        ErrorKind::TooShort,
        "`layers[1].tint`",
    );
    assert_eq!(bytes, before);

    let shader = glsl("buffer B { int x[]; };");
    let longer = schema(&shader).update(&mut [0; 8], "x", json!([1, 2, 3]));
    assert_refused(longer, ErrorKind::WrongLength, "`x`: `int[]` takes 2 items, but got 3");
}

#[test]
fn a_wide_struct_takes_its_members_in_any_order() {
    let members: String = (0..100).map(|index| format!("float m{index};")).collect();
    let shader = glsl(&format!("buffer B {{ {members} }};"));
    let values: serde_json::Value =
        (0..100).rev().map(|index| (format!("m{index}"), index)).collect();
    let wanted: Vec<_> = (0..100_u8).map(f32::from).collect();
    assert_eq!(floats(&schema(&shader).encode(values).unwrap()), wanted);
}
