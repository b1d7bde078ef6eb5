//! Seeded random shaders: one plain module, or a graph of them with conditions.

use std::collections::BTreeSet;
use std::fmt::Write;

use fastrand::Rng;

use crate::compose::Defines;
use crate::expression::unsigned;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Dialect {
    Plain,
    Wesl,
    NagaOil,
}

pub struct Graph {
    /// Each module's path within the package `engine`, and its text. The last is the shader.
    pub modules: Vec<(String, String)>,
    pub defines: Defines,
}

const FLAGS: [&str; 4] = ["COAT", "SHADOWS", "FOG", "WIDE"];

#[derive(Clone, Copy, PartialEq)]
enum Sort {
    Constant,
    Type,
    Function,
}

struct Drawing<'r> {
    rng: &'r mut Rng,
    dialect: Dialect,
    /// The module and name of all that is declared so far. Modules share names on purpose.
    items: Vec<(Sort, String, String)>,
    module: String,
    imports: BTreeSet<String>,
    bindings: u32,
}

pub fn graph(rng: &mut Rng, dialect: Dialect) -> Graph {
    let mut defines = Defines::from([("COUNT".to_owned(), Some(rng.u32(1..6)))]);
    defines.extend(FLAGS.iter().filter(|_| rng.bool()).map(|&flag| (flag.to_owned(), None)));
    let count = if dialect == Dialect::Plain { 1 } else { rng.usize(2..7) };
    let (items, module, imports) = Default::default();
    let mut drawing = Drawing { rng, dialect, items, module, imports, bindings: 0 };
    Graph {
        modules: (0..count).map(|index| drawing.module(index, index + 1 == count)).collect(),
        defines,
    }
}

impl Drawing<'_> {
    fn module(&mut self, index: usize, is_shader: bool) -> (String, String) {
        self.module = format!("{}part{index}x", self.pick(&["", "lib::", "lib::deep::"]));
        let mut declarations: Vec<_> =
            (0..self.rng.u8(2..9)).map(|at| self.declaration(at)).collect();
        declarations.push(self.buffer(is_shader));
        self.rng.shuffle(&mut declarations);
        let head = match self.dialect {
            Dialect::NagaOil if !is_shader => {
                format!("#define_import_path engine::{}\n", self.module)
            }
            _ => String::new(),
        };
        let imports: String = std::mem::take(&mut self.imports).into_iter().collect();
        let enable = if self.dialect == Dialect::Plain { "enable f16;\n" } else { "" };
        (self.module.clone(), format!("{head}{imports}{enable}{}", declarations.concat()))
    }

    fn declaration(&mut self, at: u8) -> String {
        // naga_oil refuses names that end in a digit, and has no aliases across modules.
        let letter = char::from(b'a' + at);
        let (sort, name, text) = match self.rng.u32(..6) {
            0 | 1 => {
                let name = format!("N_{letter}");
                let text = self
                    .maybe_twice(&mut |this| format!("const {name}: u32 = {};\n", this.number()));
                (Sort::Constant, name, text)
            }
            2 if self.dialect != Dialect::NagaOil => {
                let name = format!("Alias_{letter}");
                (Sort::Type, name.clone(), format!("alias {name} = {};\n", self.ty(2)))
            }
            _ => {
                let name = format!("Struct_{letter}");
                let text = self
                    .maybe_twice(&mut |this| format!("struct {name} {{\n{}}}\n", this.members()));
                (Sort::Type, name, text)
            }
        };
        self.items.push((sort, self.module.clone(), name));
        text
    }

    /// A buffer, and a function that uses it and perhaps those of other modules.
    fn buffer(&mut self, is_shader: bool) -> String {
        let tail =
            if self.rng.bool() { format!("tail: array<{}>,", self.ty(1)) } else { String::new() };
        let (members, binding) = (self.members(), self.bindings);
        self.bindings += 1;
        let calls: String =
            (0..2).filter_map(|_| self.item(Sort::Function)).map(|name| name + "(); ").collect();
        self.items.push((Sort::Function, self.module.clone(), "touch".to_owned()));
        let stage = if is_shader { "@compute @workgroup_size(1) " } else { "" };
        format!(
            "struct Block {{\nfirst: u32,\n{members}{tail}}}\n\
             @group({}) @binding({binding}) var<storage, read_write> data: Block;\n\
             {stage}fn touch() {{ /* {{ /* data */ */ data.first = 1u; {calls}}}\n",
            self.rng.u32(..3),
        )
    }

    fn members(&mut self) -> String {
        let mut text = format!("always: {},\n", self.ty(2));
        for letter in ('a'..).take(self.rng.usize(..5)) {
            let member = self.maybe_twice(&mut |this| match this
                .rng
                .u32(..if this.dialect == Dialect::Plain { 12 } else { 40 })
            {
                0 => {
                    format!("@size(16 + 4 * ({} % 5)) m{letter}: vec3f,\n", this.number())
                }
                1 => {
                    format!("@align(8u << ({} % 3)) m{letter}: vec2<i32>,\n", this.number())
                }
                _ => format!("m{letter}: {}, // }} a: f32,\n", this.ty(2)),
            });
            text += &member;
        }
        text
    }

    /// What `draw` gives, or a chain of conditions that gives one of several.
    fn maybe_twice(&mut self, draw: &mut dyn FnMut(&mut Self) -> String) -> String {
        if self.dialect == Dialect::Plain || self.rng.u32(..3) > 0 {
            return draw(self);
        }
        let (mut text, [one, other]) = (String::new(), [self.pick(&FLAGS), self.pick(&FLAGS)]);
        let heads = if self.dialect == Dialect::Wesl {
            let test = self.pick(&["{a}", "!{a}", "{a} && !{b}", "({a} || {b}) && true"]);
            [
                format!("@if({}) ", test.replace("{a}", one).replace("{b}", other)),
                format!("@elif({other}) "),
                "@else ".to_owned(),
            ]
        } else {
            let test =
                self.pick(&["#ifdef {a}", "#ifndef {a}", "#if COUNT >= 3", "#if COUNT != 2"]);
            [
                test.replace("{a}", one) + "\n",
                format!("#else ifdef {other}\n"),
                "#else\n".to_owned(),
            ]
        };
        let skips_middle = self.rng.bool();
        for (_, head) in heads.iter().enumerate().filter(|(at, _)| *at != 1 || !skips_middle) {
            _ = write!(text, "{head}{}", draw(self));
        }
        text + if self.dialect == Dialect::Wesl { "" } else { "#endif\n" }
    }

    fn ty(&mut self, depth: u32) -> String {
        let number = self.pick(
            &["f32", "i32", "u32", "f16"][..if self.dialect == Dialect::Plain { 4 } else { 3 }],
        );
        let (columns, rows) = (self.rng.u32(2..5), self.rng.u32(2..5));
        match self.rng.u32(..if depth == 0 { 6 } else { 10 }) {
            0 => number.to_owned(),
            1 => format!("vec{rows}<{number}>"),
            2 => format!("vec{rows}{}", self.pick(&["f", "i", "u"])),
            3 => format!("mat{columns}x{rows}{}", self.pick(&["f", "<f32>"])),
            4 => "atomic<u32>".to_owned(),
            5..=7 => self.item(Sort::Type).unwrap_or_else(|| number.to_owned()),
            _ => {
                let len = match (self.dialect, self.rng.u32(..4)) {
                    (Dialect::Wesl, 0) => "constants::COUNT".to_owned(),
                    (Dialect::NagaOil, 0) => "#{COUNT}u".to_owned(),
                    _ => format!("{} % 4 + 1", self.number()),
                };
                format!("array<{}, {len}>", self.ty(depth - 1))
            }
        }
    }

    fn number(&mut self) -> String {
        let mut rng = self.rng.fork();
        let depth = rng.u32(..3);
        unsigned(&mut rng, depth, &mut |_| self.item(Sort::Constant))
    }

    /// Something declared earlier, as this module can name it.
    fn item(&mut self, sort: Sort) -> Option<String> {
        let candidates: Vec<_> = self.items.iter().filter(|item| item.0 == sort).collect();
        let (_, module, name) = self.rng.choice(candidates)?.clone();
        if module == self.module {
            return Some(name);
        }
        let last = module.rsplit("::").next()?;
        let root = match (self.dialect, self.rng.u32(..3)) {
            (Dialect::Wesl, 0) => "package".to_owned(),
            (Dialect::Wesl, 1) => vec!["super"; self.module.split("::").count()].join("::"),
            _ => "engine".to_owned(),
        };
        // Each spelling gets a name of its own, so that no name is imported twice.
        let alias = format!("{}_{last}", root.replace("::", "_"));
        let (import, used) = match self.rng.u32(..3) {
            0 => return Some(format!("{root}::{module}::{name}")),
            1 => (format!("{root}::{module} as {alias}"), format!("{alias}::{name}")),
            _ => (
                format!("{root}::{{{module}::{{{name} as {alias}_{name}}}}}"),
                format!("{alias}_{name}"),
            ),
        };
        let is_wesl = self.dialect == Dialect::Wesl;
        self.imports.insert(if is_wesl {
            format!("import {import};\n")
        } else {
            format!("#import {import}\n")
        });
        Some(used)
    }

    fn pick(&mut self, words: &[&'static str]) -> &'static str {
        words[self.rng.usize(..words.len())]
    }
}
