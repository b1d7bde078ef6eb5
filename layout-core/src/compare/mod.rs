//! The one comparison of a Rust type with a shader's block. The derive runs it during const
//! evaluation; build scripts and engines run it at run time.

mod hints;
mod walk;
mod wording;

use core::fmt;

use crate::Message;
use crate::layout::{Language, Layout, Origin, RuleSet};

/// A block, or a struct inside one, as a shader declares it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Declared<'a> {
    /// The members and their offsets.
    pub layout: &'a Layout<'a>,
    /// The rule set that the source names or defaults to. SPIR-V declares none.
    pub rules: Option<RuleSet>,
    /// The language to word messages in.
    pub language: Language,
    /// Where the declaration starts.
    pub origin: Origin<'a>,
}

/// The first difference between a Rust type and a shader's block.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Mismatch {
    /// The index of the Rust struct's member that holds the difference, if one does.
    pub member: Option<usize>,
    /// The place, both sides' values, and the fix.
    pub message: Message,
}

impl fmt::Display for Mismatch {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.message.fmt(formatter)
    }
}

impl core::error::Error for Mismatch {}

/// Holds a Rust type, laid out under each rule set that it derives, against a shader.
///
/// `declared` has more than one entry when the shader lays one struct out in several ways. Each
/// derived rule set that the shader names must then match one of them. Where the shader names
/// none, one derived rule set must match.
#[allow(clippy::result_large_err, reason = "const evaluation cannot box")]
pub const fn compare(
    derived: &[(RuleSet, &Layout<'_>)],
    declared: &[Declared<'_>],
) -> Result<(), Mismatch> {
    let mut is_matched = false;
    let mut closest: Option<Mismatch> = None;
    let mut hosts = derived;
    while let [(rules, host), rest @ ..] = hosts {
        match compare_under(*rules, host, declared) {
            None => {}
            Some(Ok(())) => is_matched = true,
            Some(Err(mismatch)) if declared[0].rules.is_some() => return Err(mismatch),
            Some(Err(mismatch)) => closest = Some(further(closest, mismatch)),
        }
        hosts = rest;
    }
    match closest {
        _ if is_matched => Ok(()),
        Some(mismatch) => Err(mismatch),
        None => Err(Mismatch { member: None, message: wording::wrong_rules(derived, declared) }),
    }
}

/// `None` if no declaration can have these rules.
const fn compare_under(
    rules: RuleSet,
    host: &Layout<'_>,
    mut declared: &[Declared<'_>],
) -> Option<Result<(), Mismatch>> {
    let mut closest = None;
    while let [candidate, rest @ ..] = declared {
        if !matches!(candidate.rules, Some(named) if !named.is(rules)) {
            match walk::first_difference(rules, host, candidate) {
                Some(mismatch) => closest = Some(further(closest, mismatch)),
                None => return Some(Ok(())),
            }
        }
        declared = rest;
    }
    match closest {
        Some(mismatch) => Some(Err(mismatch)),
        None => None,
    }
}

/// The attempt that agreed for longer is the one that the user meant.
const fn further(best: Option<Mismatch>, next: Mismatch) -> Mismatch {
    match (best, next.member) {
        (Some(Mismatch { member: Some(reached), .. }), Some(member)) if member > reached => next,
        (Some(best), _) => best,
        (None, _) => next,
    }
}
