//! Seeded vertex inputs, each with the Rust value that feeds it and the numbers that must arrive.
//! The formats and their conversions are those of Vulkan's specification.

use fastrand::Rng;

#[derive(Clone)]
pub struct Format {
    pub name: String,
    pub encoding: &'static str,
    /// 10 stands for 10, 10, 10 and 2.
    pub bits: u32,
    pub len: usize,
}

pub fn formats() -> Vec<Format> {
    let mut all = Vec::new();
    let narrow = ["unorm", "snorm", "uscaled", "sscaled", "uint", "sint"];
    for (bits, encodings) in [
        (8, &narrow[..]),
        (16, &[&narrow[..], &["float"]].concat()),
        (32, &["uint", "sint", "float"]),
        (64, &["uint", "sint", "float"]),
    ] {
        for &encoding in encodings {
            for (len, end) in (1..).zip(["", "x2", "x3", "x4"]) {
                all.push(Format { name: format!("{encoding}{bits}{end}"), encoding, bits, len });
            }
        }
    }
    for encoding in narrow {
        all.push(Format { name: format!("{encoding}10-10-10-2"), encoding, bits: 10, len: 4 });
    }
    all.push(Format { name: "unorm8x4-bgra".into(), encoding: "unorm", bits: 8, len: 4 });
    all
}

impl Format {
    pub fn is_in_wgpu(&self) -> bool {
        let is_odd_integer = self.encoding.ends_with("int") && matches!(self.bits, 10 | 64);
        let is_odd_size = self.len == 3 && self.bits < 32;
        !(is_odd_integer || is_odd_size || self.encoding.ends_with("scaled"))
    }

    /// The bytes of each number in Rust, and how many there are.
    pub fn lanes(&self) -> (usize, usize) {
        if self.bits == 10 { (4, 1) } else { (self.bits as usize / 8, self.len) }
    }

    fn is_signed(&self) -> bool {
        self.encoding.starts_with('s')
    }

    pub fn rust_type(&self) -> String {
        match (self.encoding, self.bits) {
            (_, 10) => "u32".into(),
            ("float", 16) => "stridewise::F16".into(),
            ("float", bits) => format!("f{bits}"),
            (_, bits) => format!("{}{bits}", if self.is_signed() { 'i' } else { 'u' }),
        }
    }

    /// Rust expressions for one attribute, and what they mean.
    fn sample(&self, rng: &mut Rng) -> (Vec<String>, Vec<f64>) {
        let (mut literals, mut numbers, mut packed) = (Vec::new(), Vec::new(), 0);
        for index in 0..self.len {
            // The shader reports floats, which hold 24 bits.
            let bits = if self.bits == 10 && index == 3 { 2 } else { self.bits.min(24) };
            let least = if self.is_signed() { -(1_i64 << (bits - 1)) } else { 0 };
            let most = least + (1 << bits) - 1;
            let raw = rng.i64(least..=most);
            packed |= (raw & ((1 << bits) - 1)) << (10 * index);
            let (literal, number) = match (self.encoding, self.bits) {
                ("float", 16) => {
                    let (exponent, fraction) = (rng.i32(-3..8), raw % 1024);
                    let half = i64::from(exponent + 15) << 10 | fraction;
                    let number = (1.0 + fraction as f64 / 1024.0) * 2_f64.powi(exponent);
                    (format!("stridewise::F16({half})"), number)
                }
                ("float", _) => (format!("{:?}", raw as f64 / -8.0), raw as f64 / -8.0),
                ("unorm" | "snorm", _) => (raw.to_string(), (raw as f64 / most as f64).max(-1.0)),
                _ => (raw.to_string(), raw as f64),
            };
            literals.push(literal);
            numbers.push(number);
        }
        if self.name.ends_with("bgra") {
            numbers.swap(0, 2);
        }
        (if self.bits == 10 { vec![packed.to_string()] } else { literals }, numbers)
    }
}

pub struct Input {
    pub name: String,
    pub format: Format,
    /// Whether the field says its `format`.
    pub is_stated: bool,
    /// The components of each vector in the shader.
    pub len: usize,
    /// Whether its vectors are a matrix's and not an array's.
    pub is_matrix: bool,
    pub location: usize,
    pub is_per_instance: bool,
    /// For each vector, its Rust expressions and what the shader must see.
    pub vectors: Vec<(Vec<String>, Vec<f64>)>,
}

/// The first input has the first format, and the rest any. They fit wgpu's 16 locations.
pub fn inputs(seed: u64, formats: &[Format], most: usize) -> Vec<Input> {
    let mut rng = Rng::with_seed(seed);
    let (mut all, mut location) = (Vec::new(), rng.usize(0..3));
    for index in 0..most {
        let format = formats[if index == 0 { 0 } else { rng.usize(..formats.len()) }].clone();
        let is_plain = matches!(format.encoding, "uint" | "sint" | "float") && format.bits != 10;
        let is_stated = !is_plain || rng.u8(..4) == 0;
        let len = match rng.u8(..6) {
            0 => rng.usize(1..=format.len),
            1 if is_stated && format.bits < 64 => 4,
            _ => format.len,
        };
        // Only a 64-bit format must be as wide as its input.
        let len = if format.bits == 64 { format.len } else { len };
        let count = if rng.u8(..3) == 0 { rng.usize(2..=4) } else { 1 };
        let end = location + count * if format.bits == 64 && len > 2 { 2 } else { 1 };
        if end > 16 {
            break;
        }
        let vector = |_| {
            let (literals, mut numbers) = format.sample(&mut rng);
            numbers.extend(&[0.0, 0.0, 0.0, 1.0][format.len..]);
            numbers.truncate(len);
            (literals, numbers)
        };
        let vectors = (0..count).map(vector).collect();
        all.push(Input {
            name: format!("input_{}", char::from(b'a' + index as u8)),
            is_matrix: count > 1 && len > 1 && !format.encoding.ends_with("int") && rng.u8(..4) > 0,
            is_per_instance: rng.bool(),
            format,
            is_stated,
            len,
            location,
            vectors,
        });
        location = end + usize::from(rng.u8(..4) == 0);
    }
    rng.shuffle(&mut all);
    all
}
