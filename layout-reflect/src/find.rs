//! Finds the block or struct that a user names.

use stridewise_core::compare::{Declared, Usage};
use stridewise_core::layout::{Kind, Language, Layout, Member, RuleSet};

use crate::selector::{Identity, is_path_to};
use crate::{Block, BlockKind, Error, Selector, Shader};

impl Shader {
    /// The block that `selector` means. The error for an unknown one lists those there are.
    pub fn block<'s>(&self, selector: impl Into<Selector<'s>>) -> Result<&Block<'_>, Error> {
        let selector = selector.into();
        self.variant_for(selector)?.only_block(selector)?.ok_or_else(|| self.not_found(selector))
    }

    /// Whether `selector` means a block, a refused block, or a struct.
    pub fn declares<'s>(&self, selector: impl Into<Selector<'s>>) -> bool {
        !self.lookup(selector.into()).is_ok_and(|found| found.is_empty())
    }

    /// As [`declares`](Self::declares), less the structs that no block holds.
    #[doc(hidden)]
    pub fn declares_in_a_block(&self, selector: Selector<'_>) -> bool {
        !self.declarations(selector).is_ok_and(|found| found.is_empty())
    }

    /// Each layout that the shader gives to a block or a struct. A struct of GLSL that no block
    /// holds has that of std430.
    pub fn find<'s>(&self, selector: impl Into<Selector<'s>>) -> Result<Vec<Declared<'_>>, Error> {
        let selector = selector.into();
        self.variant_for(selector)?.find_under(RuleSet::Std430, selector)
    }

    /// As [`find`](Self::find), where a struct of GLSL that no block holds takes `rules`.
    #[doc(hidden)]
    pub fn find_under(
        &self,
        rules: RuleSet,
        selector: Selector<'_>,
    ) -> Result<Vec<Declared<'_>>, Error> {
        let found = self.found(self.lookup_under(rules, selector)?, selector)?;
        self.check_spelling(selector)?;
        let holders = self.blocks().iter().chain(self.structs().flatten());
        holders
            .filter(|block| found.iter().any(|declared| block.holds(declared.layout)))
            .try_for_each(|block| self.check_backends_agree(block))?;
        found.iter().try_for_each(|declared| self.check_language_is_known(declared.layout))?;
        Ok(found)
    }

    /// As [`find`](Self::find), to be shown rather than relied on: matrices of an unknown language
    /// are not refused.
    #[doc(hidden)]
    pub fn find_as_read(&self, selector: Selector<'_>) -> Result<Vec<Declared<'_>>, Error> {
        self.found(self.variant_for(selector)?.lookup(selector)?, selector)
    }

    fn found<'a>(
        &self,
        found: Vec<Declared<'a>>,
        selector: Selector<'_>,
    ) -> Result<Vec<Declared<'a>>, Error> {
        if found.is_empty() { Err(self.not_found(selector)) } else { Ok(found) }
    }

    /// Nothing, if there is no such block or struct.
    pub(crate) fn lookup(&self, selector: Selector<'_>) -> Result<Vec<Declared<'_>>, Error> {
        self.lookup_under(RuleSet::Std430, selector)
    }

    fn lookup_under(
        &self,
        rules: RuleSet,
        selector: Selector<'_>,
    ) -> Result<Vec<Declared<'_>>, Error> {
        let found = self.declarations(selector)?;
        let (Selector::Name(name), true) = (selector, found.is_empty()) else { return Ok(found) };
        let mut free = Vec::new();
        for (_, layouts) in self.module().structs.iter().filter(|(known, _)| *known == name) {
            let layouts = layouts.as_ref().map_err(Error::clone)?;
            let block =
                layouts.iter().find(|block| block.rules == Some(rules)).unwrap_or(&layouts[0]);
            free.push(Declared { usage: Usage::Unknown, ..self.declared_block(block) });
        }
        self.refuse_namesakes(name, &free).map(|()| free)
    }

    pub(crate) fn declared_block<'a>(&self, block: &Block<'a>) -> Declared<'a> {
        let Block { layout, rules, stride, origin, .. } = *block;
        let usage = self.usage(block);
        Declared { layout, rules, stride, usage, language: self.language(), origin }
    }

    /// Immediates are set rather than bound, and wgpu asks only for the bytes of their members.
    fn usage(&self, block: &Block<'_>) -> Usage {
        let is_bound_whole = self.language() == Language::Wgsl || self.module().is_for_opengl;
        if is_bound_whole && block.kind != BlockKind::PushConstant {
            Usage::Whole
        } else {
            Usage::Members
        }
    }

    fn declarations(&self, selector: Selector<'_>) -> Result<Vec<Declared<'_>>, Error> {
        let mut found = Vec::new();
        if let Some(block) = self.only_block(selector)? {
            let Block { layout, rules, .. } = *block;
            found.push(self.declared_block(block));
            // Outside GLSL source, a buffer often is a wrapper that its author never wrote.
            if let [only] = layout.members()
                && only.offset == 0
                && is_one_struct_or_all_elements(only)
                && (rules.is_none() || self.language() != Language::Glsl)
            {
                found.extend(self.declared_struct(block, only));
            }
        }
        // A `ConstantBuffer<T>` is a block named `T`, as a buffer of WGSL is, and other blocks may hold that struct too.
        if let Selector::Name(name) = selector
            && !name.is_empty()
            && found.first().is_none_or(|block| {
                (block.rules.is_none() || self.language() == Language::Wgsl)
                    && is_named(block.layout, name)
            })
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
        let Some((first, others)) = found.split_first() else { return Ok(()) };
        let is_another = |other: &&Declared<'_>| {
            full_name(other) != full_name(first)
                || (self.language() == Language::Wgsl && other.layout != first.layout)
        };
        let (one, other, help) = match others.iter().find(is_another) {
            None => return Ok(()),
            Some(other) if self.language() == Language::Wgsl => (
                format!("the struct at {}", first.origin),
                format!("the one at {}", other.origin),
                "name the file that declares it as the shader",
            ),
            Some(other) => (
                format!("`{}`", full_name(first)),
                format!("`{}`", full_name(other)),
                "give the whole name",
            ),
        };
        Err(Error::new(format!("`{name}` may be {one} or {other}"))
            .in_file(self.name())
            .with_help(help))
    }

    /// One Rust type would be transposed in one of the two blocks.
    fn refuse_mixed_orders<'a>(
        &self,
        name: &str,
        found: impl Iterator<Item = &'a Declared<'a>>,
    ) -> Result<(), Error> {
        let mut seen = Vec::new();
        for declared in found {
            let orders = matrix_orders(declared.layout);
            let Some((_, known)) = seen.iter().find(|(rules, _)| *rules == declared.rules) else {
                seen.push((declared.rules, orders));
                continue;
            };
            if *known != orders {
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
            usage: self.usage(block),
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
    pub(crate) fn only_block(&self, selector: Selector<'_>) -> Result<Option<&Block<'_>>, Error> {
        let blocks = self.matching_blocks(selector)?;
        match blocks.split_first() {
            Some((first, others)) if others.iter().any(|other| other.layout != first.layout) => {
                Err(self.ambiguous(selector))
            }
            _ => Ok(blocks.first().copied()),
        }
    }

    fn matching_blocks(&self, selector: Selector<'_>) -> Result<Vec<&Block<'_>>, Error> {
        let ranked: Vec<_> = (self.identities())
            .filter_map(|(identity, block)| Some((identity.rank(selector)?, block)))
            .collect();
        let best = ranked.iter().map(|(rank, _)| *rank).min();
        let matching = ranked.into_iter().filter(|(rank, _)| Some(*rank) == best);
        matching.map(|(_, block)| block.map_err(Error::clone)).collect()
    }

    fn not_found(&self, selector: Selector<'_>) -> Error {
        const MOST_NAMES: usize = 24;
        let module = self.module();
        if let (Selector::Binding { .. }, Some(cause)) = (selector, &module.unbound) {
            return cause.clone();
        }
        let structs =
            module.structs.iter().filter(|_| self.is_header()).map(|(name, _)| format!("`{name}`"));
        let mut known: Vec<String> =
            self.identities().map(|(identity, _)| identity.describe()).chain(structs).collect();
        if known.len() > MOST_NAMES {
            let more = format!("and {} more", known.len() - MOST_NAMES);
            known.splice(MOST_NAMES.., [more]);
        }
        let known = if known.is_empty() { "none".to_owned() } else { known.join(", ") };
        let error = Error::new(format!("there is no block {selector}; the shader has {known}"))
            .in_file(self.name());
        match (self.condition_that_declares(selector), module.unresolved.first()) {
            (Some(condition), _) => {
                error.with_help(format!("it is declared only where `{condition}` is defined"))
            }
            (None, Some(gap)) => {
                error.with_help(format!("it may be in what could not be read: {gap}"))
            }
            (None, None) => error,
        }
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
