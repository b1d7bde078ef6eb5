use fastrand::Rng;
use serde_json::{Value, json};
use stridewise_core::layout::RuleSet;
use stridewise_core::value::Number;
use stridewise_tools::report::dump::{Dump, Suspicion};
use stridewise_tools::report::{View, text};
use testkit::{Generator, Options};

use crate::glsl;

fn as_json(dump: &Dump<'_>, bytes: &[u8]) -> Value {
    let mut text = Vec::new();
    dump.write_json(bytes, &mut text).unwrap();
    serde_json::from_slice(&text).unwrap()
}

fn words(words: &[u32]) -> Vec<u8> {
    words.iter().flat_map(|word| word.to_le_bytes()).collect()
}

/// `Schema` is held to the derives elsewhere.
#[test]
fn any_bytes_of_any_block_are_decoded_as_its_schema_does() {
    let mut rng = Rng::with_seed(3);
    for block in Generator::new(3, Options::everything()).take(120) {
        let extension = "#extension GL_EXT_shader_explicit_arithmetic_types : require\n";
        let shader = glsl(&(extension.to_owned() + &block.glsl_block("buffer")));
        let Ok(view) = View::new(&shader, &shader.blocks()[0]).under(RuleSet::ALL[rng.usize(..5)])
        else {
            continue;
        };
        let (schema, dump) = (view.schema(), Dump::new(&view));
        let zeros = schema.zeroed(3).unwrap();
        let noise: Vec<u8> = (0..zeros.len() + 5).map(|_| rng.u8(..)).collect();
        for bytes in [&noise[..], &noise[..rng.usize(..noise.len())]] {
            let Ok(value) = schema.value(bytes, "") else {
                assert!(dump.inspect(bytes).unwrap_err().to_string().contains("too short for `m"));
                continue;
            };
            let wanted: Value =
                serde_json::from_str(&serde_json::to_string(&value).unwrap()).unwrap();
            assert_eq!(as_json(&dump, bytes), wanted);
            assert!(text::dump(&dump.inspect(bytes).unwrap()).ansi().len() < 100_000);
            assert!(dump.compare(bytes, bytes, 0.0).unwrap().is_empty());
        }
        // One changed byte is either a changed number or dirty padding.
        for byte in (0..8).map(|_| rng.usize(..zeros.len())) {
            let mut bytes = zeros.clone();
            bytes[byte] = 1;
            let differences = dump.compare(&zeros[..], &bytes[..], 0.0).unwrap().members;
            let number = schema.locate(byte as u64).number;
            assert_eq!(differences.first().map(|it| &it.first_path), number.as_ref());
            let findings = dump.inspect(&bytes[..]).unwrap().summary.findings;
            let is_dirty = findings.iter().any(|it| it.suspicion == Suspicion::Padding);
            assert_eq!(is_dirty, number.is_none());
        }
    }
}

#[test]
fn elements_are_found_across_the_pieces_that_are_read() {
    let shader = glsl("struct S { uint a; uint b; uint c; }; buffer B { uint n; S all[]; };");
    let view = View::new(&shader, &shader.blocks()[0]);
    let bytes = words(&(0..=150_000).collect::<Vec<_>>());
    let dump = Dump::new(&view);

    let mut csv = Vec::new();
    dump.clone().elements(21_000..45_000).write_csv(&bytes[..], &mut csv).unwrap();
    let rows = (21_000..45_000).map(|at| format!("{},{},{}\n", 3 * at + 1, 3 * at + 2, 3 * at + 3));
    assert!(csv == format!("\"a\",\"b\",\"c\"\n{}", rows.collect::<String>()).as_bytes());
    assert_eq!(as_json(&dump.clone().member("all[49999].c").unwrap(), &bytes), json!(150_000));

    let table = dump.inspect(&bytes[..]).unwrap().table.unwrap();
    let last = table.rows.last().unwrap();
    assert_eq!((table.len, table.rows.len(), last.index), (50_000, 12, 49_999));
    assert_eq!(last.cells[2].number, Number::Uint(150_000));

    let mut other = bytes[..bytes.len() - 12].to_vec();
    other[4 + 12 * 40_000] += 2;
    let differences = dump.compare(&bytes[..], &other[..], 5.0).unwrap();
    assert_eq!(differences.lens, Some([50_000, 49_999]));
    let [only] = &differences.members[..] else { panic!() };
    assert_eq!((only.first_path.as_str(), only.largest), ("all[40000].a", 2.0));

    for missing in [dump.clone().member("all[50000]").unwrap(), dump.elements(50_000..50_001)] {
        let mut out = Vec::new();
        let error = missing.write_json(&bytes[..], &mut out).unwrap_err().to_string();
        assert_eq!(error, "there is no `all[50000]`: the array has 50000 elements");
        assert!(out.is_empty());
    }
}

#[test]
fn each_kind_of_suspicious_value_is_found() {
    let shader = glsl("buffer B { vec3 a; uint count; bool is_on; uint hash; vec4 b; };");
    let view = View::new(&shader, &shader.blocks()[0]);
    let (one, inf, hash) = (1_f32.to_bits(), f32::INFINITY.to_bits(), 0x4123_4567);
    let bytes = words(&[u32::MAX, inf, 7, one, 2, hash, 0, 9, one, 0, 0x8000_0000, one, 1]);
    let summary = Dump::new(&view).inspect(&bytes[..]).unwrap().summary;
    assert_eq!(
        summary.findings.iter().map(ToString::to_string).collect::<Vec<_>>(),
        [
            "a is NaN in 1 of 3 (a.x at byte 0: the integer -1)",
            "a is infinite in 1 of 3 (a.y at byte 4)",
            "a is denormal, like an integer, in 1 of 3 (a.z at byte 8: the integer 7)",
            "count is like a float (at byte 12: the float 1.0)",
            "is_on is neither 0 nor 1 (at byte 16: the integer 2)",
            "padding after hash is not zero (at byte 28: the integer 9)",
        ]
    );
    assert_eq!(summary.left_over, 4);
}

#[test]
fn a_huge_block_costs_no_more_than_its_dump() {
    let shader = glsl("struct S { vec3 a[1 << 26]; }; buffer B { uint n; S all[]; };");
    let view = View::new(&shader, &shader.blocks()[0]);
    let summary = Dump::new(&view).inspect(&[1; 100][..]).unwrap().summary;
    assert_eq!((summary.len, summary.left_over), (Some(0), 84));
    let error = Dump::new(&view).write_csv(&[1; 100][..], Vec::new()).unwrap_err();
    assert!(error.to_string().contains("more than 16384 columns"));
}

#[test]
fn a_wide_block_lists_only_its_first_faults() {
    let members: String = (0..1000).map(|index| format!("float m{index};")).collect();
    let shader = glsl(&format!("buffer B {{ {members} }};"));
    let view = View::new(&shader, &shader.blocks()[0]);
    let (nans, zeros) = (words(&[u32::MAX; 1000]), words(&[0; 1000]));
    let summary = Dump::new(&view).inspect(&nans[..]).unwrap().summary;
    assert_eq!((summary.findings.len(), summary.first_findings().1), (200, 988));
    let differences = Dump::new(&view).compare(&nans[..], &zeros[..], 0.0).unwrap();
    assert_eq!((differences.members.len(), differences.count), (200, 1000));
}
