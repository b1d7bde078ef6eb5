//! Random graphs of pointers, spelled in GLSL, Slang and Rust.

use stridewise_core::layout::{Language, RuleSet};
use testkit::{Component, Generator, Struct, Type};

/// A root struct and the targets that it may lead to.
#[derive(Clone)]
pub struct Case {
    pub root: Struct,
    pub targets: Vec<Target>,
}

#[derive(Clone)]
pub struct Target {
    /// The name of the pointer type. A field of that type is a struct of this name with no fields.
    pub pointer: String,
    /// A struct that starts with `uint tag`, or a bare number, vector or matrix.
    pub ty: Type,
    pub is_array: bool,
    pub rules: RuleSet,
    pub align: u64,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Change {
    Retype,
    Insert,
    Rules,
    Align,
}

const RULES: [RuleSet; 3] = [RuleSet::Std430, RuleSet::Scalar, RuleSet::Std140];

fn pick<T: Copy>(random: &mut Generator, choices: &[T]) -> T {
    choices[random.below(choices.len() as u64) as usize]
}

impl Case {
    pub fn draw(random: &mut Generator, index: usize) -> Self {
        let names: Vec<_> = (0..2 + random.below(5)).map(|n| format!("P{index}x{n}")).collect();
        let mut root = Struct { name: format!("Root{index}"), fields: Vec::new() };
        add_pointers(random, &mut root, &names);
        let target = |pointer: &String| {
            let mut item = random.block();
            let ty = match item.fields[0].1.innermost() {
                bare @ (Type::Scalar(_) | Type::Vector(..) | Type::Matrix(_))
                    if random.below(4) == 0 =>
                {
                    bare.clone()
                }
                _ => {
                    add_pointers(random, &mut item, &names);
                    item.fields.insert(0, ("tag".to_owned(), Type::Scalar(Component::U32)));
                    Type::Struct(item)
                }
            };
            let (rules, align) = (pick(random, &RULES), pick(random, &[8, 16, 16, 32]));
            Target { pointer: pointer.clone(), ty, is_array: random.below(2) == 0, rules, align }
        };
        Self { root, targets: names.iter().map(target).collect() }
    }

    /// Changes one target, and returns its index and what was done.
    pub fn change(&mut self, random: &mut Generator, language: Language) -> (usize, Change) {
        let index = random.below(self.targets.len() as u64) as usize;
        let target = &mut self.targets[index];
        let wish = pick(random, &[Change::Retype, Change::Insert, Change::Rules, Change::Align]);
        let change = match (wish, &mut target.ty) {
            (Change::Rules, _) => {
                let others: Vec<_> = RULES.into_iter().filter(|&it| it != target.rules).collect();
                target.rules = pick(random, &others);
                wish
            }
            (Change::Align, Type::Struct(_)) if language == Language::Glsl && !target.is_array => {
                target.align = 64;
                wish
            }
            (Change::Insert, Type::Struct(item)) => {
                item.fields.insert(1, ("extra".to_owned(), Type::Scalar(Component::U32)));
                wish
            }
            (_, Type::Struct(item)) => {
                item.fields[0].1 = Type::Scalar(Component::F32);
                Change::Retype
            }
            (_, bare) => {
                let is_float = *bare == Type::Scalar(Component::F32);
                *bare = Type::Scalar(if is_float { Component::I32 } else { Component::F32 });
                Change::Retype
            }
        };
        (index, change)
    }

    /// How many pointers lie between the root and a target, if any lead there.
    pub fn depth_of(&self, wanted: usize) -> Option<usize> {
        let mut level = vec![&self.root];
        for depth in 1..=self.targets.len() {
            let is_next = |target: &&Target| {
                level.iter().flat_map(|item| item.nested()).any(|it| it.name == target.pointer)
            };
            if is_next(&&self.targets[wanted]) {
                return Some(depth);
            }
            level = self.targets.iter().filter(is_next).filter_map(Target::structure).collect();
        }
        None
    }

    /// The declarations, and statements that read through each pointer to a single struct.
    pub fn glsl(&self, binding: usize) -> (String, String) {
        let (mut text, mut reads) = (String::new(), String::new());
        for Target { pointer, .. } in &self.targets {
            text += &format!("layout(buffer_reference) buffer {pointer};\n");
        }
        for target @ Target { pointer, ty, is_array, rules, align } in &self.targets {
            let members = match target.structure() {
                Some(item) if !is_array => {
                    text += &item.glsl_structs();
                    reads += &format!("sum += uint({pointer}(address).tag);\n");
                    item.fields.iter().map(|(name, ty)| ty.glsl_member(name)).collect()
                }
                _ => {
                    let holder = [(if *is_array { "v[]" } else { "v" }.to_owned(), ty.clone())];
                    text += &Struct { name: String::new(), fields: holder.to_vec() }.glsl_structs();
                    ty.glsl_member(&holder[0].0)
                }
            };
            text += &format!(
                "layout(buffer_reference, {}, buffer_reference_align = {align}) \
                 buffer {pointer} {{ {members} }};\n",
                rules.name()
            );
        }
        text += &self.root.glsl_block(&format!("layout(binding = {binding}) buffer"));
        (without_empty_structs(&text), reads)
    }

    /// The declarations, and a statement that keeps them in the module. slangc crashes on unused
    /// cycles under `-preserve-params`.
    pub fn slang(&self) -> (String, String) {
        let mut text = self.root.hlsl_structs();
        for target @ Target { pointer, ty, rules, .. } in &self.targets {
            text.extend(target.structure().map(Struct::hlsl_structs));
            let ty = ty.innermost_name(Language::Slang);
            text += &match rules {
                RuleSet::Scalar => format!("typealias {pointer} = {ty}*;\n"),
                _ => format!(
                    "typealias {pointer} = \
                     Ptr<{ty}, Access.ReadWrite, AddressSpace.Device, {}DataLayout>;\n",
                    rules.derive_name()
                ),
            };
        }
        let (name, (field, ty)) = (&self.root.name, &self.root.fields[0]);
        text += &format!("ConstantBuffer<{name}, Std430DataLayout> the{name};\n");
        let index = if matches!(ty, Type::Array(..)) { "[0]" } else { "" };
        (without_empty_structs(&text), format!("sum[0] += uint64_t(the{name}.{field}{index});\n"))
    }

    /// All but the root, which is checked against each shader in a module of its own.
    pub fn rust_targets(&self) -> String {
        let mut text = String::new();
        for target @ Target { pointer, ty, is_array, rules, align } in &self.targets {
            let rules = rules.derive_name();
            let derive = format!("#[derive({rules})] #[layout(no_mirror)]");
            for item in
                target.structure().iter().flat_map(|it| it.nested().into_iter().chain([*it]))
            {
                text.extend((!item.fields.is_empty()).then(|| format!("{derive} {}", item.rust())));
            }
            let scalar = |component| Type::Scalar(component).rust();
            let ty = match ty {
                Type::Vector(component, len) => format!("Vector<{}, {len}>", scalar(*component)),
                Type::Matrix(it) => {
                    format!("Matrix<{}, {}, {}>", scalar(it.component), it.columns, it.rows)
                }
                _ => ty.rust(),
            };
            let ty = if *is_array { format!("[{ty}]") } else { ty };
            text += &format!("pub type {pointer} = Pointer<{ty}, {rules}, {align}>;\n");
        }
        text.replace("half::f16", "F16")
    }
}

impl Target {
    pub fn structure(&self) -> Option<&Struct> {
        if let Type::Struct(item) = &self.ty { Some(item) } else { None }
    }
}

/// Puts one or two pointers, or arrays of them, in the struct or in a struct inside it.
fn add_pointers(random: &mut Generator, item: &mut Struct, names: &[String]) {
    for index in 0..=random.below(2) {
        let name = names[random.below(names.len() as u64) as usize].clone();
        let mut ty = Type::Struct(Struct { name, fields: Vec::new() });
        if random.below(4) == 0 {
            ty = Type::Array(Box::new(ty), Some(1 + random.below(3)));
        }
        let inner = item.fields.iter_mut().find_map(|(_, ty)| inner_struct(ty));
        let fields = match inner {
            Some(inner) if random.below(2) == 0 => &mut inner.fields,
            _ => &mut item.fields,
        };
        fields.insert(random.below(fields.len() as u64 + 1) as usize, (format!("to{index}"), ty));
    }
}

fn inner_struct(ty: &mut Type) -> Option<&mut Struct> {
    match ty {
        Type::Array(element, _) => inner_struct(element),
        Type::Struct(item) if !item.fields.is_empty() => Some(item),
        _ => None,
    }
}

fn without_empty_structs(text: &str) -> String {
    text.split_inclusive('\n').filter(|line| !line.ends_with("{ };\n")).collect()
}
