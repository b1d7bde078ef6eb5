use glam::{Mat3, Vec3, Vec3A, Vec4};
use stridewise::layout::{Language, RuleSet};
use stridewise::reflect::Reader;
use stridewise::tools::report::View;
use stridewise::value::{ErrorKind, Number, Schema};
use stridewise::{Matrix, RowMajor, Std430};

use crate::{MATERIAL, assert_refused, floats, glsl, schema};

#[test]
fn a_value_goes_to_its_place_and_nowhere_else() {
    let shader = glsl(MATERIAL);
    let material = schema(&shader);
    let mut bytes = material.zeroed(0).unwrap();
    assert_eq!(bytes.len(), 288);
    assert_eq!(material.set(&mut bytes, "layers[2].tint", &Vec3::new(1., 2., 3.)), Ok(224..236));
    assert_eq!(floats(&bytes[220..240]), [0., 1., 2., 3., 0.]);
    assert_eq!(material.get(&bytes, "layers[2].tint"), Ok([1_f32, 2., 3.]));
    assert_eq!(material.get(&bytes, "layers[2].tint"), Ok(Vec3A::new(1., 2., 3.)));
    for path in ["layers[2].tint.y", "layers[2].tint.g", "layers[2].tint[1]", "#3[2].#1.y"] {
        assert_eq!(material.get(&bytes, path), Ok(2_f32));
    }
    assert_eq!(material.set(&mut bytes, "layers[0].is_on", &true), Ok(144..148));
    assert_eq!(bytes[144..148], [1, 0, 0, 0]);
    assert_eq!(material.set(&mut bytes, "curve", &[5_f32, 6.]), Ok(256..276));
    assert_eq!(floats(&bytes[256..]), [5., 0., 0., 0., 6., 0., 0., 0.]);
}

#[test]
fn a_matrix_is_its_columns_in_either_order() {
    let shader = glsl(MATERIAL);
    let material = schema(&shader);
    let mut bytes = (-1_f32).to_le_bytes().repeat(72);
    let frame = Mat3::from_cols_array(&[1., 2., 3., 4., 5., 6., 7., 8., 9.]);
    assert_eq!(material.set(&mut bytes, "frame", &frame), Ok(16..60));
    assert_eq!(floats(&bytes[16..64]), [1., 2., 3., -1., 4., 5., 6., -1., 7., 8., 9., -1.]);
    assert_eq!(material.get(&bytes, "frame"), Ok(RowMajor(frame)));

    let columns = [[1_f32, 2., 3.], [4., 5., 6.]];
    assert_eq!(material.set(&mut bytes, "skew", &Matrix(columns)), Ok(64..104));
    assert_eq!(floats(&bytes[64..104]), [1., 4., -1., -1., 2., 5., -1., -1., 3., 6.]);
    assert_eq!(material.get(&bytes, "skew"), Ok(columns));
    assert_eq!(material.get(&bytes, "skew[1]"), Ok(Vec3::new(4., 5., 6.)));
    assert_eq!(material.get(&bytes, "skew[0][2]"), Ok(3_f32));
    assert_eq!(format!("{:?}", material.value(&bytes, "skew").unwrap()), format!("{columns:?}"));
}

#[test]
fn a_slot_outlives_its_shader() {
    let bones = schema(&glsl("buffer B { mat3 bones[4]; };")).slot::<[Mat3; 4]>("bones").unwrap();
    let mut bytes = [0; 192];
    assert_eq!(bones.set(&mut bytes, &[Mat3::IDENTITY; 4]), Ok(0..188));
    assert_eq!(floats(&bytes[144..]), [1., 0., 0., 0., 0., 1., 0., 0., 0., 0., 1., 0.]);
    assert_eq!(bones.get(&bytes), Ok([Mat3::IDENTITY; 4]));

    let mut short = [7; 187];
    let message = "`bones`: it lies at bytes 0..188, but the buffer has only 187";
    assert_refused(bones.set(&mut short, &[Mat3::ZERO; 4]), ErrorKind::TooShort, message);
    assert_eq!(short, [7; 187]);
}

#[test]
fn metals_bools_take_one_byte() {
    let shader = glsl("buffer B { bool a; bvec3 b; };");
    let view = View::new(&shader, &shader.blocks()[0]).under(RuleSet::Metal).unwrap();
    let (flags, mut bytes) = (Schema::new(view.block().layout, Language::Glsl), [9; 8]);
    assert_eq!(flags.set(&mut bytes, "a", &true), Ok(0..1));
    assert_eq!(flags.set(&mut bytes, "b", &[true, false, true]), Ok(4..7));
    assert_eq!(bytes, [1, 9, 9, 9, 1, 0, 1, 9]);
    assert_eq!(flags.get(&bytes, "b"), Ok([true, false, true]));
}

#[test]
fn another_type_is_an_error_that_names_both() {
    let shader = glsl(MATERIAL);
    let (material, mut bytes) = (schema(&shader), [0; 288]);
    let error = material.set(&mut bytes, "roughness", &0.5).unwrap_err();
    assert_eq!(
        error.to_string(),
        "`roughness`: it is `float` in the shader, but Rust's `f64` is `double`; \
         a literal needs its suffix, as in `1.0_f32` or `1_u32`"
    );
    let wrong = ErrorKind::WrongType;
    let start = "`layers[0].tint`: it is `vec3` in the shader, but Rust's `glam::";
    assert_refused(material.set(&mut bytes, "layers[0].tint", &Vec4::ONE), wrong, start);
    assert_refused(material.set(&mut bytes, "curve", &glam::Vec2::ONE), wrong, "`curve`");
    assert_refused(material.set(&mut bytes, "curve", &[1_f32; 3]), wrong, "`curve`");
    assert_refused(material.set(&mut bytes, "layers[0].is_on", &1_u32), wrong, "`layers[0].is_on`");
    assert_refused(material.set(&mut bytes, "layers[0]", &1_f32), wrong, "`layers[0]`");
    assert_eq!(bytes, [0; 288]);
}

#[test]
fn a_type_that_wgsl_spells_as_rust_does_is_named_once() {
    let source = b"struct B { count: u32 } var<storage> b: B;";
    let shader = Reader::new().read_bytes("test.wgsl", source).unwrap();
    let block = Schema::new(shader.blocks()[0].layout, Language::Wgsl);
    let message = "`count`: it is `u32` in the shader, but `i32` in Rust; a literal needs";
    assert_refused(block.set(&mut [0; 4], "count", &1), ErrorKind::WrongType, message);
}

#[test]
fn a_bad_path_says_where_it_goes_wrong() {
    let shader = glsl(MATERIAL);
    for (path, message) in [
        ("layers[1].tnt.x", "`layers[1].tnt`: `Layer` has no such member; it has `weight`, `tint`"),
        ("layers[3].tint", "`layers[3]`: `Layer[3]` has no element 3"),
        ("layers[0].tint.w", "`layers[0].tint.w`: `vec3` has no element 3"),
        ("curve.x", "`curve.x`: `float[2]` has no such member"),
        ("roughness[0]", "`roughness[0]`: `float` has no elements"),
        ("layers[-1]", "`layers[-1]`: this is no path"),
        ("layers[0]tint", "`layers[0]tint`: this is no path"),
        ("layers[0].", "`layers[0].`: this is no path"),
        ("a\u{202e}", "`a\\u{202e}`: `Material` has no such member"),
    ] {
        assert_refused(schema(&shader).slot::<f32>(path), ErrorKind::NotFound, message);
    }
}

#[test]
fn a_bare_array_needs_no_name_and_ends_with_the_buffer() {
    let source = b"@group(0) @binding(0) var<storage> points: array<vec3f>;";
    let shader = Reader::new().read_bytes("points.wgsl", source).unwrap();
    let points = shader.schema("points").unwrap();
    let mut bytes = [0; 44];
    assert_eq!(points.set(&mut bytes, "[1].z", &3_f32), Ok(24..28));
    assert_eq!(points.get(&bytes, "points[1]"), Ok(Vec3::new(0., 0., 3.)));
    let all = points.value(&bytes, "").unwrap();
    assert_eq!(all.elements().count(), 2);
    let last = all.elements().last().unwrap().elements().last().unwrap();
    assert_eq!(last.number(), Some(Number::Float(3.0)));

    assert_refused(points.get::<Vec3>(&bytes, "[3]"), ErrorKind::TooShort, "`points[3]`");
    assert_refused(
        points.get::<u32>(&bytes, "[0]"),
        ErrorKind::WrongType,
        "`points[0]`: it is `vec3<f32>`",
    );
    assert_refused(
        points.get::<Vec3>(&bytes, &format!("[{}]", u64::MAX)),
        ErrorKind::NotFound,
        "`[",
    );
}

#[test]
fn an_enum_is_read_only_from_one_of_its_values() {
    #[derive(Clone, Copy, Debug, PartialEq, Std430, stridewise::Scalar)]
    #[repr(u32)]
    enum Mode {
        Off,
        On,
    }
    let shader = glsl("buffer B { uint mode; };");
    assert_eq!(schema(&shader).get(&[1, 0, 0, 0], "mode"), Ok(Mode::On));
    assert_refused(
        schema(&shader).get::<Mode>(&[2, 0, 0, 0], "mode"),
        ErrorKind::OutOfRange,
        "`mode`",
    );
}

#[test]
fn a_byte_leads_back_to_its_path() {
    let shader = glsl(MATERIAL);
    for (byte, path, number) in [
        (3, "roughness", Some("roughness")),
        (4, "roughness", None),
        (28, "frame", None),
        (84, "skew", Some("skew[1][1]")),
        (231, "layers[2].tint", Some("layers[2].tint.y")),
        (250, "layers[2].is_on", None),
        (u64::MAX, "curve[1]", None),
    ] {
        let found = schema(&shader).locate(byte);
        assert_eq!((found.path.as_str(), found.number.as_deref()), (path, number));
    }
}

#[test]
fn a_short_buffer_names_the_first_value_that_it_lacks() {
    let shader = glsl(MATERIAL);
    let message =
        "`layers[1].weight`: it lies at bytes 160..164, but the buffer has only 150; it needs 276";
    assert_refused(schema(&shader).value(&[0; 150], ""), ErrorKind::TooShort, message);
    schema(&shader).value(&[0; 276], "").unwrap();
}

/// The module was compiled from HLSL and stripped, so its matrix would be written transposed.
#[test]
fn a_matrix_of_an_unknown_language_is_refused() {
    let module = "../../layout-reflect/tests/modules/shaders/camera-rows.optimized.spv";
    let error = Reader::new().read(module).unwrap().schema((0, 0)).unwrap_err();
    assert!(error.to_string().contains("does not say which language"), "{error}");
}
