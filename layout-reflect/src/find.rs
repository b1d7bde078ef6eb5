//! Finds the block that a user names, and holds a Rust type against it.

use std::collections::BTreeMap;
use std::fmt;

use stridewise_core::compare::{Declared, Subject, sentences};
use stridewise_core::layout::{Kind, Language, Layout, Member, RuleSet};
use stridewise_core::{Gpu, Rules};

use crate::{Block, Error, Shader};

/// Which block of a shader is meant. A `&str` converts to a name, and `(set, binding)` to a binding.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Selector<'a> {
    /// The name of a block's type or of its variable.
    Name(&'a str),
    /// Where the block is bound.
    Binding {
        /// The descriptor set or bind group.
        set: u32,
        /// The binding within it.
        binding: u32,
    },
}

impl<'a> From<&'a str> for Selector<'a> {
    fn from(name: &'a str) -> Self {
        Self::Name(name)
    }
}

impl From<(u32, u32)> for Selector<'_> {
    fn from((set, binding): (u32, u32)) -> Self {
        Self::Binding { set, binding }
    }
}

/// What follows "a block" in a message: ``named `Lights` `` or `at set 0 binding 1`.
impl fmt::Display for Selector<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Name(name) => write!(formatter, "named `{name}`"),
            Self::Binding { set, binding } => write!(formatter, "at set {set} binding {binding}"),
        }
    }
}

/// What a block can be selected by.
#[derive(Clone, Copy)]
struct Identity<'a> {
    name: &'a str,
    variable: Option<&'a str>,
    set: Option<u32>,
    binding: Option<u32>,
}

impl Identity<'_> {
    /// Lower is better: a type's name wins over another block's variable.
    fn rank(&self, selector: Selector<'_>) -> Option<u8> {
        match selector {
            Selector::Name("") => None,
            Selector::Name(name) if self.name == name => Some(0),
            Selector::Name(name) if self.variable == Some(name) => Some(1),
            Selector::Name(name) => is_path_to(self.name, name).then_some(2),
            Selector::Binding { set, binding } => {
                (self.set.unwrap_or(0) == set && self.binding == Some(binding)).then_some(0)
            }
        }
    }

    fn describe(&self) -> String {
        let name =
            [self.name, self.variable.unwrap_or("")].into_iter().find(|name| !name.is_empty());
        match (name, self.binding) {
            (Some(name), _) => format!("`{name}`"),
            (None, Some(binding)) => format!("set {} binding {binding}", self.set.unwrap_or(0)),
            (None, None) => "one without a name or binding".to_owned(),
        }
    }
}

impl Shader {
    /// The block that `selector` means. The error for an unknown one lists those there are.
    pub fn block<'s>(&self, selector: impl Into<Selector<'s>>) -> Result<&Block<'_>, Error> {
        let selector = selector.into();
        self.only_block(selector)?.ok_or_else(|| self.not_found(selector))
    }

    /// Whether `selector` means a block, a refused block, or a struct inside a block.
    pub fn declares<'s>(&self, selector: impl Into<Selector<'s>>) -> bool {
        !self.declarations(selector.into()).is_ok_and(|found| found.is_empty())
    }

    /// Each layout that the shader gives to a block, or to a struct inside its blocks.
    pub fn find<'s>(&self, selector: impl Into<Selector<'s>>) -> Result<Vec<Declared<'_>>, Error> {
        let found = self.find_as_read(selector.into())?;
        found.iter().try_for_each(|declared| self.check_language_is_known(declared.layout))?;
        Ok(found)
    }

    /// As [`find`](Self::find), to be shown rather than relied on: matrices of an unknown language
    /// are not refused.
    #[doc(hidden)]
    pub fn find_as_read(&self, selector: Selector<'_>) -> Result<Vec<Declared<'_>>, Error> {
        let found = self.declarations(selector)?;
        if found.is_empty() {
            return Err(self.not_found(selector));
        }
        Ok(found)
    }

    /// Holds a derived type against a block, with the derive's own comparison and wording.
    pub fn check<'s, R: Rules, T: Gpu<R> + ?Sized>(
        &self,
        selector: impl Into<Selector<'s>>,
    ) -> Result<(), Error> {
        verdict(stridewise_core::__private::differences::<R, T>(&self.find(selector)?))
    }

    /// As [`check`](Self::check), for a layout that comes from the calculator.
    pub fn check_layout<'s>(
        &self,
        rules: RuleSet,
        layout: &Layout<'_>,
        selector: impl Into<Selector<'s>>,
    ) -> Result<(), Error> {
        verdict(sentences(&Subject::new(rules, layout), &self.find(selector)?))
    }

    fn declarations(&self, selector: Selector<'_>) -> Result<Vec<Declared<'_>>, Error> {
        let mut found = Vec::new();
        if let Some(block) = self.only_block(selector)? {
            let Block { layout, rules, stride, origin, .. } = *block;
            found.push(Declared { layout, rules, stride, language: self.language(), origin });
            // Outside GLSL source, a buffer often is a wrapper that its author never wrote.
            if let [only] = layout.members()
                && only.offset == 0
                && is_one_struct_or_all_elements(only)
                && (rules.is_none() || self.language() != Language::Glsl)
            {
                found.extend(self.declared_struct(block, only));
            }
        }
        // A `ConstantBuffer<T>` is a block named `T`, and other blocks may hold that struct too.
        if let Selector::Name(name) = selector
            && !name.is_empty()
            && found
                .first()
                .is_none_or(|block| block.rules.is_none() && is_named(block.layout, name))
        {
            let known = found.len();
            for block in self.blocks() {
                self.collect_structs(block, block.layout, name, &mut found);
            }
            self.refuse_namesakes(name, &found[known..])?;
            self.refuse_mixed_orders(name, found.iter().take(1).chain(&found[known..]))?;
        }
        Ok(found)
    }

    fn collect_structs<'a>(
        &self,
        block: &Block<'a>,
        within: &Layout<'a>,
        wanted: &str,
        found: &mut Vec<Declared<'a>>,
    ) {
        for member in within.members() {
            let inner = member.layout.innermost();
            if !is_named(inner, wanted) {
                self.collect_structs(block, inner, wanted, found);
            } else if let Some(new) = self.declared_struct(block, member) {
                match found
                    .iter_mut()
                    .find(|known| known.rules == new.rules && known.layout == new.layout)
                {
                    Some(known) if known.stride.is_none() => known.stride = new.stride,
                    Some(known) if new.stride.is_none() || known.stride == new.stride => {}
                    _ => found.push(new),
                }
            }
        }
    }

    /// Structs of several modules may end in one name.
    fn refuse_namesakes(&self, name: &str, found: &[Declared<'_>]) -> Result<(), Error> {
        let full_name = |declared: &Declared<'_>| declared.layout.type_name(self.language());
        let mut names = found.iter().map(full_name);
        let Some(first) = names.next() else { return Ok(()) };
        match names.find(|other| *other != first) {
            Some(other) => Err(Error::new(format!("`{name}` may be `{first}` or `{other}`"))
                .in_file(self.name())
                .with_help("give the whole name")),
            None => Ok(()),
        }
    }

    /// One Rust type would be transposed in one of the two blocks.
    fn refuse_mixed_orders<'a>(
        &self,
        name: &str,
        found: impl Iterator<Item = &'a Declared<'a>>,
    ) -> Result<(), Error> {
        let mut seen = BTreeMap::new();
        for declared in found {
            let orders = matrix_orders(declared.layout);
            if *seen.entry(declared.rules).or_insert_with(|| orders.clone()) != orders {
                return Err(Error::new(format!(
                    "`{name}` is row-major in one block and column-major in another"
                ))
                .in_file(self.name())
                .with_help(
                    "write a Rust struct for each order, and check the blocks that hold them",
                ));
            }
        }
        Ok(())
    }

    /// The struct that `member` is, or is an array of.
    fn declared_struct<'a>(&self, block: &Block<'a>, member: &Member<'a>) -> Option<Declared<'a>> {
        let (mut layout, mut innermost_stride) = (member.layout, None);
        while let Kind::Array { element, stride, .. } = layout.kind {
            (layout, innermost_stride) = (element, Some(stride));
        }
        let origin = layout.members().first()?.origin;
        Some(Declared {
            layout,
            rules: block.rules,
            stride: innermost_stride,
            language: self.language(),
            origin,
        })
    }

    fn identities(&self) -> impl Iterator<Item = (Identity<'_>, Result<&Block<'_>, &Error>)> {
        let read = self.blocks().iter().map(|block| {
            let Block { name, variable, set, binding, .. } = *block;
            (Identity { name, variable, set, binding }, Ok(block))
        });
        let refused = self.refused().iter().map(|block| {
            let crate::RefusedBlock { name, variable, set, binding, ref error } = *block;
            (Identity { name, variable, set, binding }, Err(error))
        });
        read.chain(refused)
    }

    /// Several blocks may match, as long as they have one layout.
    fn only_block(&self, selector: Selector<'_>) -> Result<Option<&Block<'_>>, Error> {
        let blocks = self.matching_blocks(selector)?;
        match blocks.split_first() {
            Some((first, others)) if others.iter().any(|other| other.layout != first.layout) => {
                Err(self.ambiguous(selector))
            }
            _ => Ok(blocks.first().copied()),
        }
    }

    fn matching_blocks(&self, selector: Selector<'_>) -> Result<Vec<&Block<'_>>, Error> {
        let best = self.identities().filter_map(|(identity, _)| identity.rank(selector)).min();
        self.identities()
            .filter(|(identity, _)| best.is_some() && identity.rank(selector) == best)
            .map(|(_, block)| block.map_err(Error::clone))
            .collect()
    }

    fn not_found(&self, selector: Selector<'_>) -> Error {
        let known: Vec<String> =
            self.identities().map(|(identity, _)| identity.describe()).collect();
        let known = if known.is_empty() { "none".to_owned() } else { known.join(", ") };
        Error::new(format!("there is no block {selector}; the shader has {known}"))
            .in_file(self.name())
    }

    fn ambiguous(&self, selector: Selector<'_>) -> Error {
        let (subject, other_way) = match selector {
            Selector::Name(name) => {
                (format!("are named `{name}`"), "its variable, or its set and binding")
            }
            Selector::Binding { set, binding } => {
                (format!("share set {set} binding {binding}"), "name")
            }
        };
        Error::new(format!("several blocks with different layouts {subject}"))
            .in_file(self.name())
            .with_help(format!("choose one by {other_way}"))
    }
}

/// One error, with a line for each difference.
fn verdict(differences: Vec<String>) -> Result<(), Error> {
    if differences.is_empty() { Ok(()) } else { Err(Error::new(differences.join("\n"))) }
}

/// A constant buffer around one struct, or a structured buffer's nameless array of them.
fn is_one_struct_or_all_elements(only: &Member<'_>) -> bool {
    match only.layout.kind {
        Kind::Array { element, len: None, .. } => {
            only.name.is_empty() && !element.members().is_empty()
        }
        kind => matches!(kind, Kind::Struct { .. }),
    }
}

fn matrix_orders(layout: &Layout<'_>) -> Vec<bool> {
    match layout.innermost().kind {
        Kind::Matrix { matrix, .. } => vec![matrix.row_major],
        _ => layout
            .innermost()
            .members()
            .iter()
            .flat_map(|member| matrix_orders(member.layout))
            .collect(),
    }
}

fn is_named(layout: &Layout<'_>, wanted: &str) -> bool {
    matches!(layout.kind, Kind::Struct { name, .. } if name == wanted || is_path_to(name, wanted))
}

/// rust-gpu names a struct by its whole path, and WESL's modules qualify names in the same way.
fn is_path_to(path: &str, name: &str) -> bool {
    path.strip_suffix(name).is_some_and(|module| module.ends_with("::") && !module.contains('<'))
}
