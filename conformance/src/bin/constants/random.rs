//! Seeded shaders whose constants are made of each other. All values are defined by the language:
//! nothing is divided by zero, shifted too far, or in WGSL left to overflow.

use fastrand::Rng;

use self::Type::{Bool, Float, Int, Uint};
use crate::Settings;

const OVERRIDES: usize = 8;
const CONSTANTS: usize = 40;

#[derive(Clone, Copy, PartialEq)]
enum Type {
    Bool,
    Int,
    Uint,
    Float,
}

struct Writer {
    rng: Rng,
    is_wgsl: bool,
    /// What expressions may use so far.
    known: Vec<(Type, String)>,
    source: String,
}

pub fn glsl(seed: u64) -> (String, Settings) {
    let mut writer = Writer::new(seed, false);
    writer.source += "#version 460\n#extension GL_EXT_shader_explicit_arithmetic_types : require\n";
    (0..CONSTANTS).for_each(|index| writer.constant(index));
    let (wide, small) = (writer.expression(Int, 2), writer.expression(Uint, 2));
    let real = writer.expression(Float, 2);
    writer.source += &format!(
        "const int64_t WIDE = int64_t({wide}) * 4000000000l;
        const uint16_t SMALL = uint16_t({small});
        const double REAL = {real} / 3.0lf;\n"
    );

    // Only integers and bools can be computed from specialization constants.
    writer.known.clear();
    let mut settings = Settings::new();
    for index in 0..OVERRIDES {
        let (ty, id) = (writer.any_type(), index * 5 + writer.rng.usize(..5));
        let (name, default) = (writer.name(ty), writer.literal(ty));
        writer.source +=
            &format!("layout(constant_id = {id}) const {name} S{index} = {default};\n");
        settings.extend(writer.rng.bool().then(|| (id.to_string(), writer.setting(ty))));
        writer.known.extend((ty != Float).then(|| (ty, format!("S{index}"))));
    }
    for index in 0..OVERRIDES {
        let ty = writer.pick(&[Int, Uint]);
        let (name, [a, b, c]) = (writer.name(ty), [ty, ty, Bool].map(|ty| writer.leaf(ty)));
        let operator = writer.pick(&["+", "-", "*", "&", "|", "^"]);
        writer.source += &format!("const {name} D{index} = {c} ? {a} {operator} {b} : {b};\n");
        writer.known.push((ty, format!("D{index}")));
    }
    let [x, y, z] = [(); 3].map(|()| writer.rng.u32(1..8));
    let open = if writer.rng.bool() { ", local_size_y_id = 100" } else { "" };
    settings.extend((!open.is_empty()).then(|| ("100".to_owned(), z.to_string())));
    writer.source += &format!(
        "#define SIDE {x} + 1
        layout(local_size_x = SIDE, local_size_y = {y}{open}) in;
        void main() {{}}"
    );
    (writer.source, settings)
}

pub fn wgsl(seed: u64) -> (String, Settings) {
    let mut writer = Writer::new(seed, true);
    (0..CONSTANTS).for_each(|index| writer.constant(index));
    let (mut settings, mut names) = (Settings::new(), Vec::new());
    for index in 0..OVERRIDES {
        let (ty, name) = (writer.any_type(), format!("s{index}"));
        let id = writer.rng.bool().then(|| index * 5 + writer.rng.usize(..5));
        let attribute = id.map_or(String::new(), |id| format!("@id({id}) "));
        let default = (writer.rng.u8(..3) > 0).then(|| format!(" = {}", writer.expression(ty, 1)));
        if default.is_none() || writer.rng.bool() {
            settings.push((id.map_or(name.clone(), |id| id.to_string()), writer.setting(ty)));
        }
        let (written, default) = (writer.name(ty), default.unwrap_or_default());
        writer.source += &format!("{attribute}override {name}: {written}{default};\n");
        writer.known.push((ty, name.clone()));
        names.push(name);
    }
    let [x, y, z] = [(); 3].map(|()| writer.rng.u32(1..8));
    let [used, held, helped] = [(); 3].map(|()| names[writer.rng.usize(..OVERRIDES)].clone());
    settings.push(("side".to_owned(), z.to_string()));
    writer.source += &format!(
        "override side: u32; const ROWS = {y}; const ANGLE = radians({x}0.0);
        var<private> held = {held};
        fn helper() {{ let value = {helped}; }}
        @compute @workgroup_size({x}, ROWS + 1) fn first() {{ let value = {used}; helper(); }}
        @compute @workgroup_size(side * 2, 1, ROWS) fn second() {{ let value = held; }}"
    );
    (writer.source, settings)
}

impl Writer {
    fn new(seed: u64, is_wgsl: bool) -> Self {
        Self { rng: Rng::with_seed(seed), is_wgsl, known: Vec::new(), source: String::new() }
    }

    fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.rng.usize(..choices.len())]
    }

    fn any_type(&mut self) -> Type {
        self.pick(&[Bool, Int, Int, Uint, Uint, Float, Float])
    }

    fn name(&self, ty: Type) -> &'static str {
        let names = [["bool", "int", "uint", "float"], ["bool", "i32", "u32", "f32"]];
        names[usize::from(self.is_wgsl)][ty as usize]
    }

    /// A scalar, a vector, an array or a matrix.
    fn constant(&mut self, index: usize) {
        let (ty, name, len) = (self.any_type(), format!("C{index}"), self.rng.usize(2..5));
        let (scalar, prefix) = (self.name(ty), ["b", "i", "u", ""][ty as usize]);
        let (constructor, count, part) = match (self.rng.u8(..8), self.is_wgsl) {
            (0, false) => (format!("{prefix}vec{len}"), len, "[1]"),
            (0, true) => (format!("vec{len}<{scalar}>"), len, "[1]"),
            (1, false) => (format!("{scalar}[{len}]"), len, "[0]"),
            (1, true) => (format!("array<{scalar}, {len}>"), len, "[0]"),
            (2, false) if ty == Float => (format!("mat{len}x2"), len * 2, "[1][0]"),
            (2, true) if ty == Float => (format!("mat{len}x2f"), len * 2, "[1][0]"),
            _ => (String::new(), 1, ""),
        };
        let parts: Vec<_> = (0..count).map(|_| self.expression(ty, 3)).collect();
        let value = format!("{constructor}({})", parts.join(", "));
        let written = if constructor.is_empty() { scalar } else { &constructor };
        self.source += &match (self.rng.bool(), self.is_wgsl) {
            (true, false) => format!("#define {name} {value}\n"),
            (false, false) => format!("const {written} {name} = {value};\n"),
            (true, true) => format!("const {name} = {value};\n"),
            (false, true) => format!("const {name}: {written} = {value};\n"),
        };
        self.known.push((ty, format!("{name}{part}")));
    }

    fn setting(&mut self, ty: Type) -> String {
        match ty {
            Bool => self.rng.bool().to_string(),
            Int => self.rng.i32(-999..999).to_string(),
            Uint => self.rng.u32(..999).to_string(),
            Float => format!("{:?}", self.rng.i32(-9999..9999) as f32 / 100.0),
        }
    }

    fn literal(&mut self, ty: Type) -> String {
        let is_large = !self.is_wgsl && self.rng.u8(..4) == 0;
        let suffix = if self.is_wgsl && self.rng.bool() { ["", "i", "", "f"] } else { [""; 4] };
        match ty {
            Int if is_large => format!("{:#x}", self.rng.u32(..)),
            Uint if is_large => format!("{}u", self.rng.u32(..)),
            Uint => self.setting(ty) + "u",
            _ => format!("({}{})", self.setting(ty), suffix[ty as usize]),
        }
    }

    fn leaf(&mut self, ty: Type) -> String {
        let known: Vec<_> = self.known.iter().filter(|(known, _)| *known == ty).collect();
        if known.is_empty() || self.rng.u8(..3) == 0 {
            return self.literal(ty);
        }
        known[self.rng.usize(..known.len())].1.clone()
    }

    fn expression(&mut self, ty: Type, depth: u32) -> String {
        if depth == 0 || self.rng.u8(..5) == 0 {
            return self.leaf(ty);
        }
        let operands = if ty == Bool && self.rng.bool() { self.pick(&[Int, Uint]) } else { ty };
        let [a, b] = [(); 2].map(|()| self.expression(operands, depth - 1));
        let u = if ty == Uint { "u" } else { "" };
        match (ty, self.rng.u8(..7)) {
            (Bool, _) if operands == Bool => {
                format!("({a} {} !{b})", self.pick(&["&&", "||", "=="]))
            }
            (Bool, _) => format!("(({a}) {} ({b}))", self.pick(&["<=", ">=", "==", "!="])),
            (_, 0) => format!("{}({a}, {b})", self.pick(&["min", "max"])),
            (_, 1) => {
                let condition = self.expression(Bool, depth - 1);
                if self.is_wgsl {
                    format!("select({a}, {b}, {condition})")
                } else {
                    format!("({condition} ? {a} : {b})")
                }
            }
            (Float, 2) => format!("{}({} & 1023)", self.name(Float), self.leaf(Int)),
            (Float, 3) => format!("({a} / {:?})", self.rng.u32(11..99) as f32 / 10.0),
            (Float, 4) => format!("({a} * {:?})", self.rng.u32(1..19) as f32 / 10.0),
            (Float, _) => format!("({a} {} {b})", self.pick(&["+", "-"])),
            (_, 2) => format!("({a} / (({b} & 15{u}) + 1{u}))"),
            (_, 3) => {
                format!("(({a} & 4095{u}) {} {}u)", self.pick(&["<<", ">>"]), self.rng.u8(..9))
            }
            (_, 4) => format!("({a} {} {b})", self.pick(&["&", "|", "^"])),
            _ if self.is_wgsl => format!("(({a} % 1000) {} ({b} % 1000))", self.pick(&["+", "*"])),
            _ => format!("({a} {} {b})", self.pick(&["+", "-", "*"])),
        }
    }
}
