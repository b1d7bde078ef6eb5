//! Writes the GLSL, WGSL, HLSL or Slang declarations of Rust types.
//!
//! Each type is laid out again by the language's own rules, and declared only if that gives the
//! offsets and strides that Rust writes. Anything else is an error that names the field.

mod glsl;
mod hlsl;
mod names;
mod padding;
mod wgsl;

use std::collections::{BTreeSet, HashMap, HashSet};
use std::fmt;

use bumpalo::Bump;
use stridewise_core::layout::{Component, Kind, Language, Layout, Member, RuleSet};
use stridewise_core::{Gpu, Rules, layout_of};

use crate::relayout::Misfit;
use stridewise_reflect::Error;

/// How a block is bound.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[allow(missing_docs, reason = "`set` is the descriptor set, bind group or register space")]
pub enum Buffer {
    /// A uniform or constant buffer.
    Uniform { set: u32, binding: u32 },
    /// A storage or structured buffer that the shader may write.
    Storage { set: u32, binding: u32 },
    /// One that it only reads.
    ReadOnlyStorage { set: u32, binding: u32 },
    /// Push constants, which WGSL calls immediates.
    PushConstants,
}

impl Buffer {
    fn is_storage(self) -> bool {
        matches!(self, Self::Storage { .. } | Self::ReadOnlyStorage { .. })
    }
}

/// Shader source that grows by one type at a time. `to_string` gives the text, to be included in
/// a shader or put in front of one. A struct that several types hold is declared once.
#[derive(Clone, Debug)]
pub struct Declarations {
    language: Language,
    /// The extensions that the types need.
    directives: BTreeSet<&'static str>,
    items: Vec<String>,
    /// The name that each struct got, by its own name and its members' text.
    structs: HashMap<(String, String), String>,
    globals: HashSet<String>,
}

impl Declarations {
    /// GLSL, without a `#version` line.
    pub fn glsl() -> Self {
        // Every GLSL entry point has this name.
        Self { globals: HashSet::from(["main".to_owned()]), ..Self::new(Language::Glsl) }
    }

    /// WGSL.
    pub fn wgsl() -> Self {
        Self::new(Language::Wgsl)
    }

    /// HLSL, for DXC.
    pub fn hlsl() -> Self {
        Self::new(Language::Hlsl)
    }

    /// Slang.
    pub fn slang() -> Self {
        Self::new(Language::Slang)
    }

    fn new(language: Language) -> Self {
        let (directives, items, structs, globals) = Default::default();
        Self { language, directives, items, structs, globals }
    }

    /// Adds the struct `T` and those that it holds, for a block that you write with the rules `R`.
    pub fn structure<R: Rules, T: Gpu<R> + ?Sized>(self) -> Result<Self, Error> {
        self.structure_with(R::RULE_SET, layout_of::<R, T>())
    }

    /// Adds a buffer of `T` that the shader calls `variable`, and the structs that it holds.
    pub fn block<R: Rules, T: Gpu<R> + ?Sized>(
        self,
        variable: &str,
        buffer: Buffer,
    ) -> Result<Self, Error> {
        self.block_with(R::RULE_SET, layout_of::<R, T>(), variable, buffer)
    }

    /// As [`structure`](Self::structure), for a layout that is only known at run time.
    pub fn structure_with(mut self, rules: RuleSet, layout: &Layout<'_>) -> Result<Self, Error> {
        let arena = &Bump::new();
        let result = match (self.language, layout.kind) {
            (Language::Glsl, Kind::Struct { .. }) => {
                glsl::structure(&mut self, arena, rules, layout)
            }
            (Language::Wgsl, Kind::Struct { .. }) => {
                wgsl::structure(&mut self, arena, rules, layout)
            }
            (_, Kind::Struct { .. }) => hlsl::structure(&mut self, arena, rules, layout),
            _ => Err(Misfit::new("it is not a struct; declare it as a block")),
        };
        self.or_refusal(layout, result)
    }

    /// As [`block`](Self::block), for a layout that is only known at run time.
    pub fn block_with(
        mut self,
        rules: RuleSet,
        layout: &Layout<'_>,
        variable: &str,
        buffer: Buffer,
    ) -> Result<Self, Error> {
        let result = self.add_block(rules, layout, variable, buffer);
        self.or_refusal(layout, result)
    }

    fn add_block(
        &mut self,
        rules: RuleSet,
        layout: &Layout<'_>,
        variable: &str,
        buffer: Buffer,
    ) -> Result<(), Misfit> {
        if layout.runtime_array().is_some() && !buffer.is_storage() {
            return Err(Misfit::new("only a storage buffer can hold a runtime array"));
        }
        if names::identifier(variable, self.language)? != variable {
            return Err(Misfit::new(format!("a variable cannot be named `{variable}`")));
        }
        self.claim(variable)?;
        let (arena, block) = (&Bump::new(), Block { rules, layout, variable, buffer });
        let text = match self.language {
            Language::Glsl => glsl::block(self, arena, block),
            Language::Wgsl => wgsl::block(self, arena, block),
            Language::Hlsl | Language::Slang => hlsl::block(self, arena, block),
        }?;
        self.items.push(text);
        Ok(())
    }

    fn or_refusal(self, layout: &Layout<'_>, result: Result<(), Misfit>) -> Result<Self, Error> {
        let Err(Misfit { path, reason }) = result else { return Ok(self) };
        let (name, language) = (layout.type_name(self.language), names::of(self.language));
        let dot = if path.is_empty() { "" } else { "." };
        Err(Error::new(format!("`{name}{dot}{path}` cannot be declared in {language}: {reason}")))
    }

    /// Takes a global name that cannot be changed.
    fn claim(&mut self, name: &str) -> Result<(), Misfit> {
        match self.globals.insert(name.to_owned()) {
            true => Ok(()),
            false => Err(Misfit::new(format!("the name `{name}` is already declared"))),
        }
    }

    /// Takes a global name, with a number after it if need be.
    fn claim_like(&mut self, name: &str) -> String {
        let (mut free, mut number) = (name.to_owned(), 1);
        while !self.globals.insert(free.clone()) {
            number += 1;
            free = format!("{name}{number}");
        }
        free
    }

    /// One indented line for each member, which `spell` gets with its index and its legal name.
    fn members(
        &mut self,
        of: &Layout<'_>,
        mut spell: impl FnMut(&mut Self, usize, &Member<'_>, &str) -> Result<String, Misfit>,
    ) -> Result<String, Misfit> {
        let (mut lines, mut taken) = (String::new(), HashSet::new());
        for (index, member) in of.members().iter().enumerate() {
            let line = names::identifier(member.name, self.language).and_then(|name| {
                match taken.insert(name.clone()) {
                    true => spell(self, index, member, &name),
                    false => Err(Misfit::new(format!("another field is also spelled `{name}`"))),
                }
            });
            lines += &format!("    {}\n", line.map_err(|misfit| misfit.inside(member))?);
        }
        Ok(lines)
    }

    /// Declares a struct unless it is there already, and returns the name that it has.
    fn add_struct(&mut self, name: &str, members: String) -> Result<String, Misfit> {
        let key = (names::identifier(name, self.language)?, members);
        if let Some(known) = self.structs.get(&key) {
            return Ok(known.clone());
        }
        let name = self.claim_like(&key.0);
        let end = if self.language == Language::Wgsl { "" } else { ";" };
        self.items.push(format!("struct {name} {{\n{}}}{end}", key.1));
        self.structs.insert(key, name.clone());
        Ok(name)
    }
}

impl fmt::Display for Declarations {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(formatter, "// Generated by stridewise. Change the Rust types rather than this.")?;
        self.directives.iter().try_for_each(|directive| writeln!(formatter, "{directive}"))?;
        self.items.iter().try_for_each(|item| writeln!(formatter, "\n{item}"))
    }
}

#[derive(Clone, Copy)]
struct Block<'a> {
    rules: RuleSet,
    layout: &'a Layout<'a>,
    variable: &'a str,
    buffer: Buffer,
}

impl<'a> Block<'a> {
    fn is_struct(&self) -> bool {
        matches!(self.layout.kind, Kind::Struct { .. })
    }

    /// The type, or a struct around it whose one member has the variable's name.
    fn as_struct(&self, arena: &'a Bump) -> Result<&'a Layout<'a>, Misfit> {
        if self.is_struct() {
            return Ok(self.layout);
        }
        let name = arena.alloc_str(&format!("{}_block", self.variable.trim_end_matches('_')));
        let member = arena.alloc([Member::new(self.variable, self.layout)]);
        Ok(arena.alloc(self.rules.structure(name, member)?))
    }
}

/// A struct that stands alone must also keep its stride, since users make arrays of it.
fn as_element<'a>(
    arena: &'a Bump,
    rules: RuleSet,
    layout: &'a Layout<'a>,
) -> Result<&'a Layout<'a>, Misfit> {
    if layout.runtime_array().is_some() {
        return Err(Misfit::new("it ends in a runtime array; declare it as a block"));
    }
    Ok(arena.alloc(rules.runtime_array(layout)?))
}

/// `[2][3]`, as GLSL and HLSL write it after a name.
fn dimensions(layout: &Layout<'_>) -> String {
    match layout.kind {
        Kind::Array { element, len: Some(len), .. } => format!("[{len}]{}", dimensions(element)),
        Kind::Array { element, len: None, .. } => format!("[]{}", dimensions(element)),
        _ => String::new(),
    }
}

/// The type of the numbers in anything but a struct.
fn component(layout: &Layout<'_>) -> Option<Component> {
    match layout.innermost().kind {
        Kind::Scalar(component) | Kind::Vector { component, .. } => Some(component),
        Kind::Matrix { matrix, .. } => Some(matrix.component),
        Kind::Array { .. } | Kind::Struct { .. } => None,
    }
}

/// Refuses a member of a fitted struct that needs a qualifier where the language has none.
fn require_natural(member: &Member<'_>, place: &str) -> Result<(), Misfit> {
    let need = match (member.placement.offset, member.placement.size) {
        (Some(offset), _) => format!("offset {offset}"),
        (_, Some(size)) => format!("padding to {size} bytes"),
        _ => return Ok(()),
    };
    Err(Misfit::new(format!(
        "it needs {need}, which cannot be written {place}; fill the gap with a field instead"
    )))
}

/// A scalar, vector or matrix. A device address is a plain 64-bit integer to the shader.
fn builtin_name(layout: &Layout<'_>, language: Language) -> String {
    match layout.kind {
        Kind::Scalar(Component::Address) => "uint64_t".to_owned(),
        _ => layout.type_name(language).to_string(),
    }
}
