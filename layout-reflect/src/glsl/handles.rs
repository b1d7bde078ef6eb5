//! What a shader's code does with its textures and samplers, in any function that they are passed
//! to. Resources are known by their index among the unit's variables.

use std::collections::{HashMap, HashSet};

use super::syntax::{Function, Type, Unit};
use crate::Error;
use crate::model::handles::{self, Calls, Handle, Use};
use crate::source::{Kind, Token};

#[derive(Default)]
pub(super) struct Handles {
    /// Each texture with a sampler that samples it, sorted.
    pub samplings: Vec<(usize, usize)>,
    /// The textures and samplers that a shadow sampler is constructed from.
    pub compared: HashSet<usize>,
    /// The samplers that sample without comparing.
    pub plain: HashSet<usize>,
    /// The images that an `imageAtomic…` function is given.
    pub atomic: HashSet<usize>,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Role {
    Constructed { is_shadow: bool, samples: bool },
    Atomic,
}

/// A handle, and the keyword of its type.
type Typed<'s> = (Handle, &'s str);

/// Those arguments of a call that are handles.
type Arguments<'s> = Vec<Option<Typed<'s>>>;

struct Scan<'u, 's> {
    variables: HashMap<&'s str, Typed<'s>>,
    functions: &'u [&'u Function<'s>],
    /// For each function, the type and name of each parameter that a resource can be passed to.
    parameters: Vec<Vec<Option<[&'s str; 2]>>>,
    /// By the callee's name, each with its caller.
    calls: HashMap<&'s str, Vec<(u32, Arguments<'s>)>>,
    uses: Vec<Use<Handle, Role>>,
}

impl Handles {
    /// `functions` are those that `main` may call.
    pub fn new<'s>(unit: &Unit<'s>, functions: &[&Function<'s>]) -> Result<Self, Error> {
        let variables = (0..).zip(&unit.variables).filter_map(|(at, variable)| {
            let keyword = keyword(*variable.ty.as_ref().ok()?)?;
            Some((variable.name.text, (Handle::Variable(at), keyword)))
        });
        let variables: HashMap<_, _> = variables.collect();
        let mut found = Self::default();
        if variables.is_empty() {
            return Ok(found);
        }
        let keywords = variables.values().map(|&(_, keyword)| keyword).collect();
        let mut scan = Scan {
            variables,
            functions,
            parameters: functions.iter().map(|function| parameters(function, &keywords)).collect(),
            calls: functions.iter().map(|function| (function.name, Vec::new())).collect(),
            uses: Vec::new(),
        };
        for (number, function) in (0..).zip(functions) {
            scan.code(number, function.body);
        }
        // These run in no function, so they get a number that none has.
        unit.variables.iter().for_each(|variable| scan.code(u32::MAX, variable.initializer));

        for Use { role, handles, .. } in handles::resolve(std::mem::take(&mut scan.uses), &scan)? {
            let [image, sampler] = handles.map(|at| at as usize);
            let Role::Constructed { is_shadow, samples } = role else {
                found.atomic.insert(image);
                continue;
            };
            if is_shadow {
                found.compared.extend([image, sampler]);
            }
            if samples {
                found.samplings.push((image, sampler));
                found.plain.extend((!is_shadow).then_some(sampler));
            }
        }
        found.samplings.sort_unstable();
        found.samplings.dedup();
        Ok(found)
    }
}

impl<'s> Scan<'_, 's> {
    fn code(&mut self, function: u32, tokens: &'s [Token<'s>]) {
        let own = self.parameters.get(function as usize).into_iter().flatten().enumerate();
        let own: HashMap<&str, Typed<'s>> = own
            .filter_map(|(index, declared)| {
                declared.map(|[ty, name]| (name, (Handle::Parameter { function, index }, ty)))
            })
            .collect();
        let handle = |argument: &'s [Token<'s>]| {
            let name = argument.iter().find(|token| !is_wrapping(token))?.text;
            own.get(name).or(self.variables.get(name)).copied()
        };
        for (at, pair) in tokens.windows(2).enumerate() {
            if !(pair[0].is_word() && pair[1].is("(")) {
                continue;
            }
            let (callee, given) = (pair[0].text, arguments(&tokens[at + 1..]).map(handle));
            if let Some(calls) = self.calls.get_mut(callee) {
                let given: Vec<_> = given.collect();
                if given.iter().any(Option::is_some) {
                    calls.push((function, given));
                }
            } else if callee.starts_with("imageAtomic") {
                let image = given.take(1).flatten().map(|(image, _)| [image; 2]);
                self.uses.extend(image.map(|handles| Use {
                    function,
                    role: Role::Atomic,
                    handles,
                }));
            } else if callee.contains("sampler")
                && let [Some((image, _)), Some((sampler, _))] = given.collect::<Vec<_>>()[..]
            {
                // A constructor such as `sampler2D(image, sampler)` stands where it is used.
                let user = tokens[..at].iter().rfind(|token| !is_wrapping(token));
                let samples = !user.is_some_and(|user| ignores_sampler(user.text));
                let role = Role::Constructed { is_shadow: callee.ends_with("Shadow"), samples };
                self.uses.push(Use { function, role, handles: [image, sampler] });
            }
        }
    }
}

impl<'s> Calls for Scan<'_, 's> {
    type Call = Arguments<'s>;

    fn to(&self, function: u32) -> &[(u32, Self::Call)] {
        &self.calls[self.functions[function as usize].name]
    }

    /// Overloads are told apart by their number of parameters and by their opaque types.
    fn argument(
        &self,
        call: &Self::Call,
        function: u32,
        index: usize,
        work: &mut usize,
    ) -> Vec<Handle> {
        *work += call.len();
        let parameters = &self.parameters[function as usize];
        let fits = |(given, declared): (&Option<Typed<'_>>, &Option<[&str; 2]>)| {
            declared.is_none_or(|[ty, _]| given.is_some_and(|(_, given)| given == ty))
        };
        if call.len() != parameters.len() || !call.iter().zip(parameters).all(fits) {
            return Vec::new();
        }
        call[index].map(|(handle, _)| handle).into_iter().collect()
    }
}

fn keyword(ty: Type<'_>) -> Option<&str> {
    match ty {
        Type::Array(array) => keyword(array.element),
        Type::Other(keyword) => Some(keyword.text),
        _ => None,
    }
}

fn is_wrapping(token: &Token<'_>) -> bool {
    token.is("(") || token.is("nonuniformEXT")
}

fn ignores_sampler(function: &str) -> bool {
    function.starts_with("texelFetch")
        || function.starts_with("sparseTexelFetch")
        || matches!(function, "textureSize" | "textureQueryLevels" | "textureSamples")
}

fn parameters<'s>(function: &Function<'s>, keywords: &HashSet<&str>) -> Vec<Option<[&'s str; 2]>> {
    let declared = |tokens: &'s [Token<'s>]| {
        let mut words = outermost(tokens).map(|(_, token)| token).filter(|token| token.is_word());
        let ty = words.find(|word| keywords.contains(word.text))?;
        Some([ty.text, words.next().map_or("", |name| name.text)])
    };
    arguments(function.parameters).map(declared).collect()
}

/// What the commas divide, inside the bracket that `tokens` starts with.
fn arguments<'s>(tokens: &'s [Token<'s>]) -> impl Iterator<Item = &'s [Token<'s>]> {
    let inside = &tokens[1..tokens[0].link as usize];
    let commas = outermost(inside).filter(|(_, token)| token.is(",")).map(|(at, _)| at);
    let mut start = 0;
    commas
        .chain([inside.len()])
        .map(move |end| &inside[std::mem::replace(&mut start, end + 1)..end])
}

/// The tokens that are in no bracket, with their positions.
fn outermost<'s>(tokens: &'s [Token<'s>]) -> impl Iterator<Item = (usize, &'s Token<'s>)> {
    let mut next = 0;
    std::iter::from_fn(move || {
        let (at, token) = (next, tokens.get(next)?);
        next += 1 + if token.kind == Kind::Open { token.link as usize } else { 0 };
        Some((at, token))
    })
}
