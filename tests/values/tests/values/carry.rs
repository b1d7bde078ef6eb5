use serde_json::json;
use stridewise::value::{Change, ErrorKind};

use crate::{assert_refused, glsl, schema};

#[test]
fn values_follow_their_names_and_the_rest_is_reported() {
    let old = glsl(
        "struct Layer { float weight; int kind; };
         uniform M { vec3 tint; float gone; Layer layers[3]; mat2 skew; uint flags; };",
    );
    let new = glsl(
        "struct Coat { float gloss; float weight; };
         buffer M { float coat; layout(row_major) mat2 skew; Coat layers[2]; vec4 tint; uint flags; };",
    );
    let layers = [1, 2, 3].map(|weight| json!({"weight": weight, "kind": 9}));
    let values = json!({"tint": [1, 1, 1], "gone": 1, "layers": layers, "skew": [[1, 2], [3, 4]], "flags": 7});
    let old_bytes = schema(&old).encode(values).unwrap();

    let mut bytes = schema(&new).zeroed(0).unwrap();
    schema(&new).set(&mut bytes, "coat", &0.5_f32).unwrap();
    let changes = schema(&new).carry(&mut bytes, &schema(&old), &old_bytes).unwrap();
    assert_eq!(
        changes.iter().map(Change::to_string).collect::<Vec<_>>(),
        [
            "`coat` was added",
            "`layers` changed its length from 3 to 2",
            "`layers[].gloss` was added",
            "`layers[].kind` was dropped",
            "`tint` changed from `vec3` to `vec4`",
            "`gone` was dropped",
        ]
    );
    let layers = [1.0, 2.0].map(|weight| json!({"gloss": 0.0, "weight": weight}));
    let (skew, tint) = ([[1.0, 2.0], [3.0, 4.0]], [0.0; 4]);
    assert_eq!(
        json!(schema(&new).value(&bytes, "").unwrap()),
        json!({"coat": 0.5, "skew": skew, "layers": layers, "tint": tint, "flags": 7})
    );
}

#[test]
fn a_runtime_array_takes_the_old_length() {
    let (old, new) = (glsl("uniform B { int x[2]; };"), glsl("buffer B { int n; int x[]; };"));
    let (old_bytes, mut bytes) = (schema(&old).encode(json!({"x": [5, 6]})).unwrap(), Vec::new());
    assert_eq!(schema(&new).carry(&mut bytes, &schema(&old), &old_bytes).unwrap().len(), 1);
    assert_eq!(bytes, [0, 0, 0, 0, 5, 0, 0, 0, 6, 0, 0, 0]);

    let short = schema(&new).carry(&mut bytes, &schema(&old), &old_bytes[..16]);
    assert_refused(short, ErrorKind::TooShort, "`x[1]`");
    assert_eq!(bytes.len(), 12);
}
