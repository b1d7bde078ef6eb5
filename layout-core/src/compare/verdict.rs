//! Chooses which of a type's derives is held against which of a shader's declarations.

use alloc::string::{String, ToString};
use alloc::vec;
use alloc::vec::Vec;

use super::difference::{Difference, Differences, Problem};
use super::fit::{follows, has_rules, rules_of};
use super::sides::{Declared, Subject, Writer};
use super::walk::{Mode, Walk};
use crate::layout::{Kind, Language, Layout, RuleSet};
use crate::message::is_same_text;

/// Holds a Rust type, as each of its derives lays it out, against one reading of a shader. `remark`
/// ends the wording of each difference. Returns a bit for each of `subjects` that matched.
///
/// `declared` has an entry for each way in which the shader lays the struct out, and some derive
/// must match each. The one exception is a block that only wraps the second entry: either will do.
pub const fn compare<'a>(
    subjects: &[Subject<'a>],
    declared: &[Declared<'a>],
    remark: &'a str,
    found: &mut Differences<'_, 'a>,
) -> u8 {
    let is_any_derived = is_any_derived(subjects, declared);
    let mut first_len = if wraps_second(declared) { 2 } else { 1 };
    let (mut matched, mut rest) = (0, declared);
    while let Some((choices, later)) = rest.split_at_checked(first_len) {
        let named = choices[0].rules;
        let own = match named {
            Some(rules) => position(subjects, rules),
            None => None,
        };
        match matching(subjects, own, choices) {
            Some(index) if own.is_some() || named.is_none() || is_any_derived => {
                matched |= 1 << index;
            }
            _ => {
                let is_second_use = if named.is_some() { is_any_derived } else { matched != 0 };
                explain(subjects, own, choices, (is_second_use, remark), found);
            }
        }
        (rest, first_len) = (later, 1);
    }
    matched
}

/// Whether [`compare`] finds no difference between the two.
pub(crate) const fn agrees<'a>(subject: &Subject<'a>, declared: &Declared<'a>) -> bool {
    !matches!(declared.rules, Some(named) if !named.is(subject.rules))
        && count(subject, declared).0 == 0
}

const fn is_any_derived(subjects: &[Subject<'_>], mut declared: &[Declared<'_>]) -> bool {
    while let [first, rest @ ..] = declared {
        if matches!(first.rules, Some(rules) if position(subjects, rules).is_some()) {
            return true;
        }
        declared = rest;
    }
    false
}

const fn position(mut subjects: &[Subject<'_>], rules: RuleSet) -> Option<usize> {
    while let [earlier @ .., last] = subjects {
        if last.rules.is(rules) {
            return Some(earlier.len());
        }
        subjects = earlier;
    }
    None
}

const fn wraps_second(declared: &[Declared<'_>]) -> bool {
    let [block, inner, ..] = declared else { return false };
    let [only] = block.layout.members() else { return false };
    match (only.layout.innermost().kind, inner.layout.kind) {
        (Kind::Struct { name: a, members: m }, Kind::Struct { name: b, members: n }) => {
            only.offset == 0 && is_same_text(a, b) && m.len() == n.len()
        }
        _ => false,
    }
}

/// The derive that matches: the shader's `own`, if there is one.
const fn matching<'a>(
    subjects: &[Subject<'a>],
    own: Option<usize>,
    choices: &[Declared<'a>],
) -> Option<usize> {
    let (mut index, end) = if let Some(own) = own { (own, own + 1) } else { (0, subjects.len()) };
    while index < end {
        let (subject, likelier) = (&subjects[index], likelier(&subjects[index], choices));
        if count(subject, &choices[likelier]).0 == 0
            || (choices.len() == 2 && count(subject, &choices[1 - likelier]).0 == 0)
        {
            return Some(index);
        }
        index += 1;
    }
    None
}

/// Whether a type stands for a wrapping block, or for the struct inside.
const fn likelier(subject: &Subject<'_>, choices: &[Declared<'_>]) -> usize {
    let is_wrapper = match (subject.layout.kind, subject.layout.members()) {
        (Kind::Struct { .. }, [only]) => !only.layout.innermost().members().is_empty(),
        (Kind::Struct { .. }, _) => false,
        _ => true,
    };
    if is_wrapper { 0 } else { choices.len() - 1 }
}

const fn mode(subject: &Subject<'_>) -> Mode {
    if subject.is_compared_by_bytes { Mode::Bytes } else { Mode::Names }
}

/// How many differences there are, and the first that another rule set could explain.
const fn count<'a>(
    subject: &Subject<'a>,
    declared: &Declared<'a>,
) -> (usize, Option<Difference<'a>>) {
    let mut found = Differences::new(&mut []);
    Walk::new(subject, declared, mode(subject), "", &mut found).run();
    (found.count(), found.first_misplaced)
}

/// Notes why no derive matches, for the one that comes closest.
const fn explain<'a>(
    subjects: &[Subject<'a>],
    own: Option<usize>,
    choices: &[Declared<'a>],
    (is_second_use, remark): (bool, &'a str),
    found: &mut Differences<'_, 'a>,
) {
    let declared = &choices[likelier(&subjects[0], choices)];
    let subject = &subjects[if let Some(own) = own { own } else { closest(subjects, declared) }];
    let example = count(subject, declared).1;
    let is_misplaced = example.is_some();
    let fitting = match declared.rules {
        Some(named) if own.is_none() && (is_misplaced || !is_second_use) => Some((named, false)),
        None if is_misplaced => other_rules(subject, declared),
        _ => None,
    };
    let problem = match fitting {
        Some((fitting, is_relaxed)) if position(subjects, fitting).is_none() => {
            Some((Problem::Rules { fitting, is_relaxed, is_second_use }, example))
        }
        _ => None,
    };
    // With the right derive it would be held to its memory, so that says what else to change.
    if let (Some((problem, _)), Some(layout), false) = (problem, subject.memory, is_second_use) {
        let cast = &Subject { layout, writer: Writer::Memory, is_only_cast: true, ..*subject };
        let mut walk = Walk::new(cast, declared, mode(cast), remark, found);
        walk.note_rules(problem, None);
        return walk.run();
    }
    let mut walk = Walk::new(subject, declared, mode(subject), remark, found);
    if let Some((problem, example)) = problem {
        walk.note_rules(problem, example);
        walk.ignore_placement();
    }
    walk.run();
}

const fn closest<'a>(subjects: &[Subject<'a>], declared: &Declared<'a>) -> usize {
    let (mut best, mut index) = ((0, usize::MAX), 0);
    while index < subjects.len() {
        let subject = &subjects[index];
        let distance =
            if follows(declared, subject.rules, false) { 0 } else { count(subject, declared).0 };
        if distance < best.1 {
            best = (index, distance);
        }
        index += 1;
    }
    best.0
}

/// The derive that would fit a SPIR-V module better, and whether it needs `relaxed`.
const fn other_rules(subject: &Subject<'_>, declared: &Declared<'_>) -> Option<(RuleSet, bool)> {
    let do_rules_place = match (subject.writer, subject.memory_size, declared.stride) {
        (Writer::Rules, ..) => true,
        // They still round the stride up when stridewise writes the struct.
        (Writer::Memory, Some(size), Some(stride)) => {
            size == stride
                && !matches!(subject.rules.stride(subject.layout), Ok(own) if own == size)
        }
        _ => false,
    };
    // Only DXC relaxes by default. Other compilers reach such offsets by scalar rules.
    let may_be_relaxed = matches!(declared.language, Language::Hlsl);
    if !do_rules_place
        || follows(declared, subject.rules, false)
        || (may_be_relaxed && follows(declared, subject.rules, true))
    {
        return None;
    }
    match (rules_of(declared, false), rules_of(declared, true)) {
        (Some(rules), _) => Some((rules, false)),
        (None, Some(rules)) if !follows(declared, subject.rules, true) => Some((rules, true)),
        _ => None,
    }
}

/// Runs a comparison twice: to count its differences, and then with room for them.
fn collect<'a>(compare: impl Fn(&mut Differences<'_, 'a>)) -> Vec<Difference<'a>> {
    const MOST: usize = 1024;
    let mut counted = Differences::new(&mut []);
    compare(&mut counted);
    let mut slots = vec![None; counted.count().min(MOST)];
    if !slots.is_empty() {
        compare(&mut Differences::new(&mut slots));
    }
    slots.into_iter().flatten().collect()
}

/// [`compare`] at run time, for one derive: the text of each cause. Where the shader also uses the
/// struct under other rules, that is another derive's to match, unless the struct may be cast.
pub fn sentences(subject: &Subject<'_>, declared: &[Declared<'_>]) -> Vec<String> {
    let is_own = |declared: &&Declared<'_>| has_rules(declared, subject.rules);
    let own: Vec<_> = declared.iter().filter(is_own).copied().collect();
    let takes_all = own.is_empty() || subject.memory_size.is_some() || wraps_second(declared);
    let declared = if takes_all { declared } else { &own };
    let sentence = |cause: &[Difference<'_>]| {
        let clauses = cause.iter().map(Difference::message).chain([cause[0].ending()]);
        clauses.map(|clause| clause.to_string()).collect()
    };
    let found = collect(|found| _ = compare(&[*subject], declared, "", found));
    found.chunk_by(|_, next| next.is_sequel).map(sentence).collect()
}

/// What two stages of a pipeline read differently, of the bytes that both declare.
pub fn between_stages<'a>(
    ours: &'a Layout<'a>,
    theirs: &Declared<'a>,
    may_reuse_names: bool,
) -> Vec<Difference<'a>> {
    let subject = Subject::new(RuleSet::Std430, ours);
    let mode = Mode::Stages { may_reuse_names };
    collect(|found| Walk::new(&subject, theirs, mode, "", found).run())
}
