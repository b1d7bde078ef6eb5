//! A hint must name the rules that a dump was written under, and be silent on a sound dump.

use fastrand::Rng;
use serde_json::{Value, json};
use stridewise_core::layout::RuleSet;
use stridewise_tools::report::View;
use stridewise_tools::report::dump::{Dump, Hint};
use testkit::{Component, Generator, Options, Struct, Type};

use crate::glsl;

const RULES: [RuleSet; 3] = [RuleSet::Std140, RuleSet::Std430, RuleSet::Scalar];

/// As in real buffers, each member keeps to one `style`: a scale, a constant, indices or hashes.
fn value(ty: &Type, style: u64, len: u64, rng: &mut Rng) -> Value {
    let mut list = |ty: &Type, count: u64| (0..count).map(|_| value(ty, style, len, rng)).collect();
    match *ty {
        Type::Scalar(Component::F32) => match style % 8 {
            0 => json!(0),
            1 => json!(rng.u8(..2)),
            2 | 3 => json!(rng.f32()),
            _ => json!((rng.f32() - 0.5) * 10_f32.powi((style / 8 % 4) as i32)),
        },
        Type::Scalar(_) => {
            json!(rng.i32(0..[1, 2, 100, 100, 70_000, i32::MAX][style as usize % 6]))
        }
        Type::Vector(component, count) => list(&Type::Scalar(component), count),
        Type::Matrix(it) => list(&Type::Vector(it.component, it.rows), it.columns),
        Type::Array(ref element, count) => list(element, count.unwrap_or(len)),
        Type::Struct(ref inner) => {
            let mut styles = Rng::with_seed(style);
            let fields = inner.fields.iter();
            fields.map(|(name, ty)| (name, value(ty, styles.u64(..), len, rng))).collect()
        }
    }
}

/// Calls `each` with a block under each rule set, and with values for it.
fn for_random_blocks(mut each: impl FnMut(&[View<'_>; 3], &Value, &mut Rng)) {
    let options = Options { runtime_arrays: true, max_dimensions: 1, ..Options::default() };
    let mut rng = Rng::with_seed(7);
    for block in Generator::new(7, options).take(300) {
        let shader = glsl(&Struct::glsl_block(&block, "buffer"));
        let view = View::new(&shader, &shader.blocks()[0]);
        let values = value(&Type::Struct(block), rng.u64(..), rng.u64(1..60), &mut rng);
        each(&RULES.map(|rules| view.under(rules).unwrap()), &values, &mut rng);
    }
}

fn hint(view: &View<'_>, bytes: &[u8]) -> Option<Hint> {
    match Dump::new(view).write_json(bytes, std::io::sink()) {
        Ok(summary) => summary.hint,
        // A short dump's error has the hint as its help.
        Err(error) => {
            let rules = error.to_string().split_once("--rules ")?.1.to_owned();
            Some(Hint::Rules(RuleSet::ALL.into_iter().filter(|it| it.name() == rules).collect()))
        }
    }
}

#[test]
fn a_sound_dump_is_hardly_ever_blamed_on_its_rules() {
    let mut blamed = [0; 4];
    for_random_blocks(|views, values, rng| {
        for view in views {
            let clean = view.schema().encode(values).unwrap();
            let larger =
                [&clean[..], &vec![0; clean.len().next_power_of_two() - clean.len()]].concat();
            let [mut poisoned, mut random] = [vec![0xcd; clean.len()], clean.clone()];
            random.fill_with(|| rng.u8(..));
            view.schema().update(&mut poisoned, "", values).unwrap();
            view.schema().update(&mut random, "", values).unwrap();
            for (count, bytes) in blamed.iter_mut().zip([clean, larger, poisoned, random]) {
                *count +=
                    usize::from(matches!(hint(view, &bytes), Some(Hint::Rules(_) | Hint::Packed)));
            }
        }
    });
    println!("of 900 each, blamed when clean, larger, poisoned, with random padding: {blamed:?}");
    assert!(blamed.iter().all(|&count| count <= 9), "{blamed:?}");
}

#[test]
fn a_dump_under_other_rules_is_mostly_recognised() {
    let (mut right, mut wrong, mut silent) = (0, 0, 0);
    for_random_blocks(|views, values, _| {
        let dumps = views.each_ref().map(|view| view.schema().encode(values).unwrap());
        let read = |view: &View<'_>, bytes| view.schema().value(bytes, "").ok().map(|it| json!(it));
        for (writer, bytes) in views.iter().zip(&dumps) {
            let wanted = read(writer, bytes);
            for reader in views.iter().filter(|reader| read(reader, bytes) != wanted) {
                match hint(reader, bytes) {
                    Some(Hint::Rules(rules))
                        if read(&reader.under(rules[0]).unwrap(), bytes) == wanted =>
                    {
                        right += 1
                    }
                    Some(Hint::Rules(_) | Hint::Packed) => wrong += 1,
                    _ => silent += 1,
                }
            }
        }
    });
    let all = right + wrong + silent;
    println!("of {all} misread dumps: {right} right, {wrong} wrong, {silent} silent");
    assert!(right * 100 >= all * 80 && wrong * 100 <= all * 3);
}

#[test]
fn other_causes_are_named() {
    let shader = glsl("struct P { float a; double b; }; buffer B { P all[]; };");
    let view = View::new(&shader, &shader.blocks()[0]);
    let packed = (1..=40_u8)
        .flat_map(|n| [&f32::from(n).to_le_bytes()[..], &f64::from(n).to_le_bytes()].concat());
    let mut rng = Rng::with_seed(1);
    for (bytes, wanted) in [
        (packed.collect(), Hint::Packed),
        (vec![0; 64], Hint::Filled(0)),
        (vec![0xcd; 64], Hint::Filled(0xcdcd_cdcd)),
        (b"00000000: 0000 803f 0000 0040 0000 4040".to_vec(), Hint::Text),
        ((0..4096).map(|_| rng.u8(..)).collect(), Hint::Noise),
    ] {
        assert_eq!(hint(&view, &bytes), Some(wanted));
    }
}
