//! The conditions that a shader tests and nobody set, and whether they bear on a block.

use std::collections::HashSet;
use std::sync::OnceLock;

use stridewise_core::compare::Declared;
use stridewise_core::layout::{Kind, Layout};

use crate::source::Test;
use crate::{Error, Inputs, Selector, Shader};

/// The most conditions that one question reads the shader again for, and the tokens of them all.
const MOST_READINGS: usize = 64;
const MOST_TOKENS: usize = 8 << 20;
/// Text that holds one of these may bear on a block without naming it.
const GENERAL: [&str; 8] =
    ["const", "alias", "define", "undef", "#include", "#import", "layout", "extension"];

pub(crate) struct Condition {
    name: String,
    tests: Vec<Test>,
    /// A define that was given, that the shader never names, and that nearly spells this one.
    misspelling: Option<String>,
    /// The shader with this condition set, if that changes any block or struct.
    flipped: OnceLock<Option<Shader>>,
}

impl Condition {
    pub fn new(name: String, tests: Vec<Test>, strays: &[&str]) -> Self {
        let misspelling =
            strays.iter().find(|given| nearly_spells(given, &name)).map(|&given| given.to_owned());
        Self { name, tests, misspelling, flipped: OnceLock::new() }
    }

    /// A quick look at the text that it governs, which errs towards yes.
    fn may_bear_on(&self, names: &HashSet<&str>) -> bool {
        self.tests.iter().any(|test| match &test.text {
            _ if !test.owner.is_empty() => names.contains(test.owner.as_str()),
            Some(text) => GENERAL.iter().chain(names).any(|word| text.contains(word)),
            None => true,
        })
    }

    fn misspelling_error(&self, shader: &Shader) -> Option<Error> {
        let (given, name) = (self.misspelling.as_ref()?, &self.name);
        let message = format!(
            "`{given}` is defined, but the shader never uses it, and tests `{name}`, which is not"
        );
        let help = format!(
            "correct the spelling; if `{name}` is meant to be unset, add the define `!{name}`"
        );
        Some(Error::new(message).in_file(shader.name()).with_help(help))
    }
}

/// Names such as `UV_A` and `UV_B`, or `TAPS_8` and `TAPS_9`, are a series and not a slip.
pub(crate) fn nearly_spells(given: &str, tested: &str) -> bool {
    let stem = |name: &str| {
        let name = name.trim_end_matches(|letter: char| letter.is_ascii_digit());
        name.rsplit_once('_')
            .filter(|(_, last)| last.len() <= 1)
            .map_or(name, |(stem, _)| stem)
            .to_owned()
    };
    let (ours, theirs) = (given.to_uppercase(), tested.to_uppercase());
    let allowed = [5, 12].iter().filter(|&&least| tested.len() >= least).count();
    given != tested
        && given.len().abs_diff(tested.len()) <= 2
        && stem(given) != stem(tested)
        && strsim::osa_distance(&ours, &theirs) <= allowed
}

impl Shader {
    /// The conditions that the shader tests, that nobody set, and each of which would change the
    /// block or struct that `selector` means. The shader is read again with each likely one set.
    pub fn conditions_of<'s>(&self, selector: impl Into<Selector<'s>>) -> Vec<&str> {
        self.deciding(selector.into(), &|_| true).map(|condition| condition.name.as_str()).collect()
    }

    /// An error for each define that the shader never uses, and that nearly spells an unset
    /// condition of it. With each is whether that condition would change a block.
    #[doc(hidden)]
    pub fn misspelt_defines(&self) -> Vec<(Error, bool)> {
        let judge = |condition: &Condition| {
            let error = condition.misspelling_error(self)?;
            let moves_bytes = self.flipped(condition).is_some_and(|other| {
                let mut pairs = self.blocks().iter().zip(other.blocks());
                self.blocks().len() != other.blocks().len()
                    || pairs.any(|(ours, theirs)| !is_same(ours.layout, theirs.layout))
            });
            Some((error, moves_bytes))
        };
        self.conditions().iter().filter_map(judge).take(MOST_READINGS).collect()
    }

    /// The sentence that follows a difference from the block, or nothing.
    #[doc(hidden)]
    pub fn remark(&self, selector: Selector<'_>) -> String {
        let variant = self.variant().map(|name| format!("This is under the variant `{name}`."));
        let conditions = match &self.conditions_of(selector)[..] {
            [] => None,
            [only] => {
                Some(format!("`{only}` is not defined, and defining it would change the block."))
            }
            names => Some(format!(
                "`{}` are not defined, and defining one would change the block.",
                names.join("`, `")
            )),
        };
        variant.into_iter().chain(conditions).collect::<Vec<_>>().join(" ")
    }

    /// A check against the wrong branch would pass while the shader reads other bytes.
    pub(crate) fn check_spelling(&self, selector: Selector<'_>) -> Result<(), Error> {
        let mut slips = self.deciding(selector, &|condition| condition.misspelling.is_some());
        slips.find_map(|condition| condition.misspelling_error(self)).map_or(Ok(()), Err)
    }

    /// Refuses a define that nearly spells a condition, where setting that `changes` an answer.
    #[doc(hidden)]
    pub fn check_slips(&self, changes: &dyn Fn(&Self) -> bool) -> Result<(), Error> {
        let slips = self.conditions().iter().filter(|condition| condition.misspelling.is_some());
        let mut slips = slips.take(self.most_readings());
        let slip = slips.find(|it| self.inputs_under(it).is_some_and(|other| changes(&other)));
        slip.and_then(|condition| condition.misspelling_error(self)).map_or(Ok(()), Err)
    }

    /// A condition that nobody set, and under which the shader's inputs pass `test`.
    #[doc(hidden)]
    pub fn condition_where(&self, test: &dyn Fn(&Inputs<'_>) -> bool) -> Option<&str> {
        let passes = |shader: Self| shader.inputs().is_ok_and(test);
        let mut conditions = self.conditions().iter().take(self.most_readings());
        Some(&conditions.find(|condition| self.inputs_under(condition).is_some_and(passes))?.name)
    }

    fn inputs_under(&self, condition: &Condition) -> Option<Self> {
        self.read_again(|reader| reader.define(&condition.name, 1).with_inputs()).ok()
    }

    /// The help for a block that is not there, if a condition would declare it.
    pub(crate) fn condition_that_declares(&self, selector: Selector<'_>) -> Option<&str> {
        let Selector::Name(name) = selector else { return None };
        let names_it = |test: &Test| test.text.as_ref().is_some_and(|text| text.contains(name));
        let likely =
            self.conditions().iter().filter(|condition| condition.tests.iter().any(names_it));
        let mut likely = likely.take(self.most_readings());
        Some(
            &likely
                .find(|condition| {
                    self.flipped(condition).is_some_and(|shader| shader.declares(selector))
                })?
                .name,
        )
    }

    fn deciding<'a>(
        &'a self,
        selector: Selector<'_>,
        is_asked: &dyn Fn(&Condition) -> bool,
    ) -> std::vec::IntoIter<&'a Condition> {
        let asked: Vec<_> =
            self.conditions().iter().filter(|condition| is_asked(condition)).collect();
        let Some(found) = (!asked.is_empty()).then(|| self.lookup(selector).ok()).flatten() else {
            return Vec::new().into_iter();
        };
        let mut names = HashSet::new();
        found.iter().for_each(|declared| add_struct_names(declared.layout, &mut names));
        names.extend(self.only_block(selector).ok().flatten().and_then(|block| block.variable));
        names.remove("");
        let changes = |condition: &&Condition| {
            let other = self.flipped(condition).and_then(|shader| shader.lookup(selector).ok());
            // A condition may only put the struct in an array, at the size that it had to have anyway.
            let is_alike = |(one, other): (&Declared<'_>, &Declared<'_>)| {
                (one.stride == other.stride || one.step() == other.step())
                    && is_same(one.layout, other.layout)
            };
            other.is_some_and(|other| !other.is_empty() && !found.iter().zip(&other).all(is_alike))
        };
        let likely = asked.into_iter().filter(|condition| condition.may_bear_on(&names));
        likely.take(self.most_readings()).filter(changes).collect::<Vec<_>>().into_iter()
    }

    fn most_readings(&self) -> usize {
        (MOST_TOKENS / self.reading().tokens.max(1)).clamp(1, MOST_READINGS)
    }

    fn flipped<'a>(&self, condition: &'a Condition) -> Option<&'a Shader> {
        let read = || self.read_again(|reader| reader.define(&condition.name, 1)).ok();
        let differs = |other: &Self| {
            let (ours, theirs) = (self.module(), other.module());
            ours.blocks != theirs.blocks
                || ours.structs != theirs.structs
                || ours.refused != theirs.refused
        };
        condition.flipped.get_or_init(|| read().filter(differs)).as_ref()
    }
}

fn add_struct_names<'a>(layout: &Layout<'a>, names: &mut HashSet<&'a str>) {
    if let Kind::Struct { name, members } = layout.innermost().kind {
        names.insert(name);
        members.iter().for_each(|member| add_struct_names(member.layout, names));
    }
}

/// Equality of the bytes and their names, wherever they are declared.
pub(crate) fn is_same(one: &Layout<'_>, other: &Layout<'_>) -> bool {
    one.size == other.size
        && match (one.kind, other.kind) {
            (Kind::Struct { members: ours, .. }, Kind::Struct { members: theirs, .. }) => {
                ours.len() == theirs.len()
                    && ours.iter().zip(theirs).all(|(one, other)| {
                        (one.name, one.offset) == (other.name, other.offset)
                            && is_same(one.layout, other.layout)
                    })
            }
            (
                Kind::Array { element: ours, len, stride },
                Kind::Array { element: theirs, len: other_len, stride: other_stride },
            ) => (len, stride) == (other_len, other_stride) && is_same(ours, theirs),
            (ours, theirs) => ours == theirs,
        }
}
