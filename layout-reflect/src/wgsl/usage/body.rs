//! One pass over the tokens of a function.
#![cfg_attr(not(feature = "resources"), allow(dead_code))]

use std::collections::{HashMap, HashSet};

use crate::source::{Cursor, Fault, Kind, Token};
use crate::wgsl::predeclared;
use crate::wgsl::program::{Meaning, Program};
use crate::wgsl::syntax::{Attributes, Body, DeclarationId, UnitId};

/// Where a texture, sampler or pointer comes from.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(in crate::wgsl) enum Handle {
    Global(DeclarationId),
    Parameter(usize),
}

/// How much a value may differ between invocations. Where names cannot tell, it is the most.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(in crate::wgsl) enum Variation {
    Constant,
    Uniform,
    NonUniform,
}

#[derive(Default)]
pub(in crate::wgsl) struct Function {
    /// The variables, functions and overrides that it names, each once, in order.
    pub mentions: Vec<DeclarationId>,
    /// Each call that passes a handle, with its arguments.
    pub calls: Vec<(DeclarationId, Vec<Option<Handle>>)>,
    /// Each texture with its sampler.
    pub samplings: Vec<(Handle, Handle)>,
    /// The indices of variables that may be binding arrays.
    pub indices: Vec<(DeclarationId, Variation)>,
    pub(super) measured: Vec<Option<DeclarationId>>,
    /// The first name that could not be followed.
    pub(super) unresolved: Option<Fault>,
}

#[derive(Clone, Copy)]
struct Local {
    handle: Option<Handle>,
    variation: Variation,
}

/// An expression whose names are being weighed, up to the token at which `end` tokens are left.
struct Open<'s> {
    end: usize,
    variation: Variation,
    purpose: Purpose<'s>,
}

enum Purpose<'s> {
    Index(DeclarationId),
    /// A local is in scope only after its initializer.
    Declare {
        keyword: &'s str,
        name: &'s str,
        handle: Option<Handle>,
    },
}

struct Scan<'p, 'l, 's> {
    program: &'p mut Program<'l, 's>,
    unit: UnitId,
    function: Function,
    mentioned: HashSet<DeclarationId>,
    /// For each name, the locals that have it, innermost last.
    locals: HashMap<&'s str, Vec<Local>>,
    /// Where each open scope ends, and the names that it declares.
    scopes: Vec<(usize, Vec<&'s str>)>,
    open: Vec<Open<'s>>,
}

impl Function {
    pub(super) fn scan(program: &mut Program<'_, '_>, id: DeclarationId) -> Self {
        let declaration = program.declarations[id];
        let Body::Function { parameters, statements } = declaration.body else {
            return Self::default();
        };
        let function = Self { unresolved: program.check_is_certain(id).err(), ..Self::default() };
        let (mentioned, locals, scopes, open) = Default::default();
        let mut scan =
            Scan { program, unit: declaration.unit, function, mentioned, locals, scopes, open };
        scan.parameters(parameters);
        scan.statements(Cursor(statements));
        scan.function
    }
}

impl<'s> Scan<'_, '_, 's> {
    fn parameters(&mut self, mut cursor: Cursor<'s>) {
        let mut index = 0;
        while !cursor.is_at_close() {
            let builtin = Attributes::parse(&mut cursor).arguments_of("builtin");
            let is_uniform = builtin
                .is_some_and(|name| matches!(name.peek().text, "workgroup_id" | "num_workgroups"));
            let variation = if is_uniform { Variation::Uniform } else { Variation::NonUniform };
            let local = Local { handle: Some(Handle::Parameter(index)), variation };
            self.locals.insert(cursor.peek().text, vec![local]);
            while !cursor.is_at_close() && !cursor.eat(",") {
                self.check_is_decided(cursor.peek());
                cursor.skip();
            }
            index += 1;
        }
    }

    /// The last token is the closing brace, which is not passed.
    fn statements(&mut self, mut cursor: Cursor<'s>) {
        while cursor.0.len() > 1 {
            let left = cursor.0.len();
            self.close(left);
            let token = &cursor.0[0];
            match token.kind {
                Kind::Word | Kind::String => self.word(&mut cursor),
                Kind::Open if token.text.as_bytes()[0] == b'{' => {
                    self.scopes.push((left - token.link as usize, Vec::new()));
                    cursor.advance();
                }
                Kind::Symbol if token.text.as_bytes()[0] == b'@' && cursor.0[1].is_word() => {
                    Attributes::parse(&mut cursor);
                }
                Kind::Symbol if token.text.as_bytes()[0] == b'.' && cursor.0[1].is_word() => {
                    cursor.0 = &cursor.0[2..]
                }
                Kind::Undecided => self.check_is_decided(cursor.advance()),
                _ => cursor.0 = &cursor.0[1..],
            }
        }
        self.close(0);
    }

    fn check_is_decided(&mut self, token: &Token<'_>) {
        if token.kind == Kind::Undecided {
            self.function.unresolved.get_or_insert_with(|| token.unset());
        }
    }

    /// Ends the expressions and scopes that reach no further.
    fn close(&mut self, left: usize) {
        while let Some(Open { variation, purpose, .. }) = self.open.pop_if(|open| open.end >= left)
        {
            if let Some(outer) = self.open.last_mut() {
                outer.variation = outer.variation.max(variation);
            }
            match purpose {
                Purpose::Index(array) => self.function.indices.push((array, variation)),
                Purpose::Declare { keyword, name, handle } => {
                    let variation = match keyword {
                        "const" => Variation::Constant,
                        "let" => variation.max(Variation::Uniform),
                        _ => Variation::NonUniform,
                    };
                    self.locals.entry(name).or_default().push(Local { handle, variation });
                    self.scopes.last_mut().into_iter().for_each(|scope| scope.1.push(name));
                }
            }
        }
        while let Some((_, names)) = self.scopes.pop_if(|scope| scope.0 >= left) {
            for name in names {
                self.locals.get_mut(name).and_then(Vec::pop);
            }
        }
    }

    fn word(&mut self, cursor: &mut Cursor<'s>) {
        let word = cursor.peek().text;
        match word.as_bytes() {
            b"let" | b"var" | b"const" => self.declare(cursor),
            b"for" => {
                cursor.advance();
                // What its header declares lasts through its body.
                let mut after = *cursor;
                if after.peek().is("(") {
                    after.skip();
                    if after.peek().is("{") {
                        self.scopes.push((after.0.len() - after.peek().link as usize, Vec::new()));
                    }
                }
            }
            _ if predeclared::is_keyword(word) => _ = cursor.advance(),
            _ => {
                // The name may open an index, which it is not part of.
                let around = self.open.len().checked_sub(1);
                let variation = self.name(cursor);
                if let Some(open) = around.map(|at| &mut self.open[at]) {
                    open.variation = open.variation.max(variation);
                }
            }
        }
    }

    fn declare(&mut self, cursor: &mut Cursor<'s>) {
        let keyword = cursor.advance().text;
        if cursor.peek().is("<") {
            cursor.skip();
        }
        if !cursor.peek().is_word() {
            return;
        }
        let name = cursor.advance().text;
        let (mut end, mut handle) = (*cursor, None);
        while !end.is_at_close()
            && !matches!(end.peek().text.as_bytes(), b";" | b"let" | b"var" | b"const")
        {
            if end.eat("=") {
                handle = self.handle(end).filter(|_| keyword == "let");
            } else {
                end.skip();
            }
        }
        let purpose = Purpose::Declare { keyword, name, handle };
        self.open.push(Open { end: end.0.len(), variation: Variation::Constant, purpose });
    }

    fn local(&self, cursor: Cursor<'s>) -> Option<Local> {
        self.locals.get(cursor.peek().text)?.last().copied().filter(|_| !cursor.ahead(1).is("::"))
    }

    fn name(&mut self, cursor: &mut Cursor<'s>) -> Variation {
        if let Some(local) = self.local(*cursor) {
            cursor.advance();
            return local.variation;
        }
        let (meaning, name) = self.program.resolve(self.unit, cursor);
        match meaning {
            Ok(Meaning::Declared(id)) => return self.global(id, *cursor),
            Ok(Meaning::Define) => {}
            Ok(Meaning::Unknown) if predeclared::is_known(name.text) => {
                return self.built_in(name.text, *cursor);
            }
            Ok(Meaning::Unknown) if self.program.defines.0.contains_key(name.text) => {}
            // The role in `coop_mat8x8<f32, A>`, or the format of a texture.
            Ok(Meaning::Unknown) if cursor.peek().is(">") && cursor.is_at_close() => {}
            Ok(Meaning::Unknown) => {
                _ = self
                    .function
                    .unresolved
                    .get_or_insert_with(|| self.program.unknown(self.unit, name))
            }
            Err(fault) => _ = self.function.unresolved.get_or_insert(fault),
        }
        Variation::Constant
    }

    fn global(&mut self, id: DeclarationId, after: Cursor<'s>) -> Variation {
        let body = self.program.declarations[id].body;
        if matches!(body, Body::Var { .. } | Body::Function { .. } | Body::Override { .. })
            && self.mentioned.insert(id)
        {
            self.function.mentions.push(id);
        }
        match body {
            Body::Function { .. } => {
                let arguments = self.arguments(after);
                if arguments.iter().any(Option::is_some) {
                    self.function.calls.push((id, arguments));
                }
                Variation::NonUniform
            }
            Body::Var { space, access, .. } => {
                if after.peek().is("[") {
                    let end = after.0.len() - after.peek().link as usize;
                    self.open.push(Open {
                        end,
                        variation: Variation::Constant,
                        purpose: Purpose::Index(id),
                    });
                }
                match (space, access) {
                    ("uniform" | "immediate" | "push_constant" | "", _)
                    | ("storage", "" | "read") => Variation::Uniform,
                    _ => Variation::NonUniform,
                }
            }
            Body::Override { .. } => Variation::Uniform,
            _ => Variation::Constant,
        }
    }

    fn built_in(&mut self, name: &str, after: Cursor<'s>) -> Variation {
        if name == "arrayLength" {
            let arguments = self.arguments(after);
            self.function.measured.push(match arguments[..] {
                [Some(Handle::Global(variable))] => Some(variable),
                _ => None,
            });
        } else if name.starts_with("textureSample") || name.starts_with("textureGather") {
            // Only a gather of colours has an argument before its texture.
            let arguments = self.arguments(after);
            let pair = arguments.windows(2).take(2).find_map(|pair| pair[0].zip(pair[1]));
            self.function.samplings.extend(pair);
        }
        let families = ["atomic", "subgroup", "quad", "dpd", "fwidth", "rayQuery"];
        if families.iter().any(|family| name.starts_with(family)) {
            Variation::NonUniform
        } else {
            Variation::Constant
        }
    }

    /// The handle that each argument of the call at the cursor starts with.
    fn arguments(&mut self, mut call: Cursor<'s>) -> Vec<Option<Handle>> {
        let mut handles = Vec::new();
        if call.peek().is("(") {
            let mut cursor = call.skip();
            while !cursor.is_at_close() {
                handles.push(self.handle(cursor));
                while !cursor.is_at_close() && !cursor.eat(",") {
                    cursor.skip();
                }
            }
        }
        handles
    }

    /// A parameter, texture, sampler or pointer to a variable that the expression starts with.
    fn handle(&mut self, mut cursor: Cursor<'s>) -> Option<Handle> {
        let mut is_pointer = false;
        while let b"(" | b"&" | b"*" = cursor.peek().text.as_bytes() {
            is_pointer |= cursor.advance().is("&");
        }
        if !cursor.peek().is_word() {
            return None;
        } else if let Some(local) = self.local(cursor) {
            return local.handle;
        }
        let Ok(Meaning::Declared(id)) = self.program.resolve(self.unit, &mut cursor).0 else {
            return None;
        };
        let is_handle = matches!(self.program.declarations[id].body, Body::Var { space, .. } if is_pointer || space.is_empty());
        is_handle.then_some(Handle::Global(id))
    }
}
