//! What a shader's code does with its resources, judged from the names in it. Where names cannot
//! tell, indexing is taken to be the less predictable, and the order of use is put in doubt.

use std::collections::{HashMap, HashSet};

use super::syntax::{Function, Type, Unit};
use crate::Indexing;
use crate::source::Fault;
use crate::source::{Kind, Token};

const NON_UNIFORM: &str = "nonuniformEXT";

/// Resources are known by their index among the unit's variables.
pub(super) struct Usage {
    /// The resources that `main` reaches, by first use, which is how glslang orders its variables.
    pub order: Vec<usize>,
    /// Why `order` may not be glslang's.
    pub doubt: Option<Fault>,
    /// For each resource in `order`.
    indexing: HashMap<usize, Indexing>,
    /// Whether `nonuniformEXT` stands anywhere but in an array's index, and so may bear on any.
    has_loose_non_uniform: bool,
}

struct Scan<'u, 's> {
    unit: &'u Unit<'s>,
    /// The names that stand for a resource: its variable, or the members of a block without one.
    resources: HashMap<&'s str, usize>,
    constants: HashSet<&'s str>,
    usage: Usage,
}

impl Usage {
    /// `functions` are those that `main` may call.
    pub fn new<'s>(unit: &Unit<'s>, functions: &[&Function<'s>]) -> Self {
        let (order, doubt, indexing) = Default::default();
        let has_loose_non_uniform =
            unit.variables.iter().any(|variable| variable.qualifiers.is_non_uniform)
                || unit.functions.iter().any(|function| function.is_non_uniform);
        let usage = Self { order, doubt, indexing, has_loose_non_uniform };
        let mut scan = Scan { unit, resources: HashMap::new(), constants: HashSet::new(), usage };
        scan.name_globals();
        let initializers = unit.variables.iter().map(|variable| variable.initializer);
        initializers.for_each(|tokens| scan.code(&[], tokens, false));
        let mut overloads: HashMap<&str, usize> = HashMap::new();
        functions.iter().for_each(|function| *overloads.entry(function.name).or_default() += 1);
        for function in functions {
            scan.code(function.parameters, function.body, overloads[function.name] > 1);
        }
        scan.doubt_implicit_sizes();
        scan.usage
    }

    pub fn indexing(&self, resource: usize) -> Indexing {
        match self.indexing.get(&resource) {
            Some(Indexing::Dynamic) if self.has_loose_non_uniform => Indexing::NonUniform,
            known => known.copied().unwrap_or(Indexing::Constant),
        }
    }
}

impl<'s> Scan<'_, 's> {
    fn name_globals(&mut self) {
        for (at, variable) in self.unit.variables.iter().enumerate() {
            match variable.block.map(|block| &self.unit.blocks[block]) {
                Some(block) if block.kind == crate::BlockKind::BufferReference => {}
                Some(block) if block.variable.is_none() => {
                    let members = self.unit.structs[block.members].members.iter().flatten();
                    self.resources.extend(members.map(|member| (member.name.text, at)));
                }
                _ if variable.qualifiers.is_resource() => {
                    _ = self.resources.insert(variable.name.text, at)
                }
                _ if variable.qualifiers.storage == "const" => {
                    _ = self.constants.insert(variable.name.text)
                }
                _ => {}
            }
        }
    }

    fn code(&mut self, parameters: &'s [Token<'s>], tokens: &'s [Token<'s>], is_overloaded: bool) {
        self.usage.has_loose_non_uniform |= parameters.iter().any(|token| token.is(NON_UNIFORM));
        let (parameters, locals) = (declared_names(parameters), declared_names(tokens));
        let (mut index_end, mut loop_step) = (0, 0..0);
        for (at, token) in tokens.iter().enumerate() {
            let is_field = at > 0 && tokens[at - 1].is(".");
            if !token.is_word() || is_field || parameters.contains(token.text) {
                continue;
            }
            let after = &tokens[at + 1..];
            let Some(&resource) = self.resources.get(token.text) else {
                self.usage.has_loose_non_uniform |= token.is(NON_UNIFORM) && at >= index_end;
                if token.is("for") {
                    let head = bracketed(after, "(");
                    let step = head.iter().rposition(|token| token.is(";")).unwrap_or(0);
                    loop_step = at + 2 + step..at + 2 + head.len();
                }
                continue;
            };
            if self.is_constant_length(resource, token.text, after) {
                continue;
            }
            let mut indexing = Indexing::Constant;
            if let Ok(Type::Array(_)) = self.unit.variables[resource].ty {
                let index = bracketed(after, "[");
                indexing =
                    self.judge(index, &|name| parameters.contains(name) || locals.contains(name));
                index_end = index_end.max(at + 2 + index.len());
            }
            if !self.usage.indexing.contains_key(&resource) {
                self.usage.order.push(resource);
                let doubts = [
                    (locals.contains(token.text), "is also the name of a local variable"),
                    (is_overloaded, "is first used in an overloaded function"),
                    (loop_step.contains(&at), "is first used in the step of a loop"),
                ];
                if let Some((_, cause)) = doubts.into_iter().find(|(is_so, _)| *is_so) {
                    self.doubt(token, cause);
                }
            }
            let known = self.usage.indexing.entry(resource).or_insert(indexing);
            *known = indexing.max(*known);
        }
    }

    /// An empty `index` is a whole array that is passed on, to be indexed out of sight.
    fn judge(&self, index: &[Token<'_>], is_local: &dyn Fn(&str) -> bool) -> Indexing {
        let is_constant = |token: &Token<'_>| {
            !token.is_word()
                || Type::numeric(token.text).is_some()
                || (self.constants.contains(token.text) && !is_local(token.text))
        };
        if index.iter().any(|token| token.is(NON_UNIFORM)) {
            Indexing::NonUniform
        } else if !index.is_empty() && index.iter().all(is_constant) {
            Indexing::Constant
        } else {
            Indexing::Dynamic
        }
    }

    /// `.length()` of anything but a runtime array is folded away, and is no use of the resource.
    fn is_constant_length(
        &self,
        resource: usize,
        name: &'s str,
        mut after: &'s [Token<'s>],
    ) -> bool {
        let (mut last_name, mut is_indexed) = (name, false);
        loop {
            match after {
                [dot, length, open, ..] if dot.is(".") && length.is("length") && open.is("(") => {
                    break;
                }
                [dot, field, rest @ ..] if dot.is(".") => {
                    (last_name, is_indexed, after) = (field.text, false, rest)
                }
                [open, ..] if open.is("[") => {
                    (is_indexed, after) = (true, &after[open.link as usize + 1..])
                }
                _ => return false,
            }
        }
        let block =
            self.unit.variables[resource].block.map(|block| self.unit.blocks[block].members);
        let last = block.and_then(|block| self.unit.structs[block].members.as_ref().ok()?.last());
        is_indexed
            || !last.is_some_and(|last| {
                last.name.is(last_name)
                    && matches!(last.ty, Type::Array(array) if array.len.is_none())
            })
    }

    fn doubt_implicit_sizes(&mut self) {
        let variables = &self.unit.variables;
        let sized_by_use = self.usage.order.iter().find(|&&resource| {
            matches!(variables[resource].ty, Ok(Type::Array(array)) if array.len.is_none())
                && self.usage.indexing(resource) == Indexing::Constant
        });
        if let Some(&resource) = sized_by_use {
            self.doubt(
                variables[resource].name,
                "has only constant indices, so glslang gives it a length",
            );
        }
    }

    fn doubt(&mut self, name: &Token<'_>, cause: &str) {
        self.usage.doubt.get_or_insert_with(|| {
            fault!(
                name, "Metal's indices cannot be told from this source: {name} {cause}";
                "give the compiled SPIR-V instead"
            )
        });
    }
}

/// What is inside the bracket that `tokens` starts with, if it starts with `open`.
fn bracketed<'s>(tokens: &'s [Token<'s>], open: &str) -> &'s [Token<'s>] {
    match tokens.first() {
        Some(first) if first.is(open) => &tokens[1..first.link as usize],
        _ => &[],
    }
}

/// The names that follow a type, or a comma in the same declaration.
fn declared_names<'s>(tokens: &'s [Token<'s>]) -> HashSet<&'s str> {
    let mut names = HashSet::new();
    let (mut depth, mut declaration_depth) = (0_isize, None);
    for pair in tokens.windows(2) {
        let (before, token) = (&pair[0], &pair[1]);
        depth += isize::from(before.kind == Kind::Open) - isize::from(before.kind == Kind::Close);
        if before.is(";") || declaration_depth > Some(depth) {
            declaration_depth = None;
        }
        let follows_type = before.is("]")
            || (before.is_word() && !matches!(before.text, "return" | "else" | "do" | "case"));
        if token.is_word() && (follows_type || (before.is(",") && declaration_depth == Some(depth)))
        {
            names.insert(token.text);
            declaration_depth = Some(depth);
        }
    }
    names
}

/// The functions that `main` may call, in source order.
pub(super) fn reachable<'u, 's>(unit: &'u Unit<'s>) -> Vec<&'u Function<'s>> {
    let mut by_name: HashMap<&str, Vec<&Function<'s>>> = HashMap::new();
    for function in &unit.functions {
        by_name.entry(function.name).or_default().push(function);
    }
    let words = |tokens: &'s [Token<'s>]| {
        tokens.iter().map(|token| token.text).filter(|name| by_name.contains_key(name))
    };
    let mut pending: Vec<&str> =
        unit.variables.iter().flat_map(|variable| words(variable.initializer)).collect();
    pending.push("main");
    let mut reached = HashSet::new();
    while let Some(name) = pending.pop() {
        if reached.insert(name) {
            pending.extend(
                by_name.get(name).into_iter().flatten().flat_map(|function| words(function.body)),
            );
        }
    }
    unit.functions.iter().filter(|function| reached.contains(function.name)).collect()
}
