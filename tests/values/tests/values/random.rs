//! Holds `encode`, `Serialize`, `locate` and `carry` to the derives, under every rule set.

use serde_json::{Value as Json, json};
use stridewise::layout::{Language, RuleSet};
use stridewise::prelude::*;
use stridewise::reflect::Reader;
use stridewise::tools::report::View;
use stridewise::value::Schema;

/// The JSON of a Rust value, which knows no offsets.
trait ToJson {
    fn json(&self) -> Json;
}

macro_rules! plain {
    ($($type:ty),*) => {$(
        impl ToJson for $type {
            fn json(&self) -> Json {
                json!(self)
            }
        }
    )*};
}
plain!(bool, i8, u8, i16, u16, i32, u32, i64, u64, f32, f64);

impl ToJson for half::f16 {
    fn json(&self) -> Json {
        json!(self.to_f32())
    }
}

impl<T: ToJson, const N: usize> ToJson for [T; N] {
    fn json(&self) -> Json {
        self.iter().map(T::json).collect()
    }
}

impl<T: ToJson> ToJson for Vec<T> {
    fn json(&self) -> Json {
        self.iter().map(T::json).collect()
    }
}

macro_rules! json_of {
    ($name:ident { $($field:ident),* }) => {
        impl ToJson for $name {
            fn json(&self) -> Json {
                json!({ $(stringify!($field): self.$field.json()),* })
            }
        }
    };
}

include!(concat!(env!("OUT_DIR"), "/random.rs"));

fn check<R: Rules, T: FromGpu<R> + ToJson>(glsl: &str) {
    let shader = Reader::new().read_bytes("random.comp", glsl.as_bytes()).unwrap();
    let declared = View::new(&shader, &shader.blocks()[0]);
    let is_declared = declared.block().rules == Some(R::RULE_SET);
    let view = if is_declared { declared } else { declared.under(R::RULE_SET).unwrap() };
    let schema = Schema::new(view.block().layout, Language::Glsl);
    let mut rng = fastrand::Rng::with_seed(glsl.len() as u64);
    for len in [0, 1, 5] {
        // Every float is finite with this bit of its exponent clear.
        let mut noise = schema.zeroed(len).unwrap();
        noise.fill_with(|| (rng.u8(..) & !0x10) * u8::from(rng.u8(..4) > 0));
        let value: T = R::read(&noise).unwrap();
        let (wanted, derived) = (value.json(), R::to_vec(&value));

        assert_eq!(schema.encode(&wanted).unwrap(), derived, "{glsl}");
        assert_eq!(json!(schema.value(&noise, "").unwrap()), wanted, "{glsl}");
        let text = serde_json::to_string(&schema.value(&derived, "").unwrap()).unwrap();
        let mut text = serde_json::Deserializer::from_str(&text);
        assert_eq!(schema.encode(&mut text).unwrap(), derived, "{glsl}");
        let binary = postcard::to_vec(&schema.value(&derived, "").unwrap()).unwrap();
        let mut binary = postcard::Deserializer::from_bytes(&binary);
        assert_eq!(schema.encode(&mut binary).unwrap(), derived, "{glsl}");

        let tight = view.under(RuleSet::Scalar).unwrap();
        let (tight, mut carried) = (Schema::new(tight.block().layout, Language::Glsl), Vec::new());
        assert_eq!(tight.carry(&mut carried, &schema, &noise).unwrap(), []);
        assert_eq!(json!(tight.value(&carried, "").unwrap()), wanted, "{glsl}");
    }

    // The derive writes a zero for padding, whatever it read there.
    let size = schema.zeroed(2).unwrap().len();
    for byte in (0..40).map(|_| rng.usize(..size)) {
        let mut bytes = vec![0; size];
        bytes[byte] = 1;
        let is_kept = R::to_vec(&R::read::<T>(&bytes).unwrap()).contains(&1);
        let number = schema.locate(byte as u64).number;
        assert_eq!(number.is_some(), is_kept, "byte {byte} of {glsl}");
        if let Some(path) = number {
            let number = json!(schema.value(&bytes, &path).unwrap());
            assert!(number != false && number.as_f64() != Some(0.0), "{path} of {glsl}");
        }
    }
}
