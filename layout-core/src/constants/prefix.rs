//! Compares an enum's variants, or the flags of a `bitflags!` type, with a shader's constants.

use crate::Message;
use crate::compare::is_same_name;
use crate::message::is_same_text;

/// After the prefix, these name the number of variants.
const COUNTS: &[&str] = &["COUNT", "NUM", "MAX", "END"];

/// A variant or a flag.
#[derive(Clone, Copy)]
pub struct RustName {
    /// Empty for the unnamed flag `_`.
    pub name: &'static str,
    pub rename: Option<&'static str>,
    pub value: i128,
    /// The index of the only constant whose name could be its own, if the macro found one. A search
    /// for each variant would make const evaluation quadratic.
    pub candidate: Option<usize>,
}

/// A constant that has the prefix, or that a `rename` names.
pub struct ShaderConstant {
    pub name: &'static str,
    /// Its name without the prefix.
    pub stem: &'static str,
    /// Or why it is no integer.
    pub value: Result<i128, &'static str>,
    pub origin: &'static str,
    /// The index of a variant that has it as its candidate.
    pub suitor: Option<usize>,
}

/// One type and one shader.
pub struct Prefixed {
    pub type_name: &'static str,
    pub size: usize,
    pub is_flags: bool,
    pub ours: &'static [RustName],
    pub file: &'static str,
    pub prefix: &'static str,
    pub theirs: &'static [ShaderConstant],
    /// "the shader has `A`, `B`".
    pub choices: &'static str,
    pub ignored: &'static [&'static str],
}

type Lines = Message<8192>;

impl Prefixed {
    /// Fails the build if the variant at `index` differs from its constant. It takes `self`, since
    /// rustc would validate all that a borrow reaches, once for each variant.
    #[track_caller]
    pub const fn check_variant(self, index: usize) {
        let mut lines = Lines::new();
        self.compare(&self.ours[index], &mut lines);
        raise(&lines);
    }

    /// Fails the build if the shader has constants that Rust lacks. A derive does not see where
    /// flags are written, so their differences are reported here too.
    #[track_caller]
    pub const fn check_type(&self) {
        let (mut lines, mut ours, mut theirs) = (Lines::new(), self.ours, self.theirs);
        while let (true, [flag, rest @ ..]) = (self.is_flags, ours) {
            self.compare(flag, &mut lines);
            ours = rest;
        }
        // An empty prefix would claim every constant of the shader.
        while let (false, [constant, rest @ ..]) = (self.prefix.is_empty(), theirs) {
            self.look_for(constant, &mut lines);
            theirs = rest;
        }
        raise(&lines);
    }

    const fn compare(&self, ours: &RustName, lines: &mut Lines) {
        if ours.name.is_empty() || is_among(ours.name, self.ignored) {
            return;
        }
        let difference = match self.counterpart(ours) {
            Some(&ShaderConstant { value: Ok(value), .. }) if self.are_same(ours.value, value) => {
                return;
            }
            Some(&ShaderConstant { name, value: Ok(value), origin, .. }) => {
                message!("`", name, "` is ", value, " in ", origin, "; give both one value")
            }
            Some(&ShaderConstant { value: Err(reason), .. }) => message!(reason),
            None if self.is_flags && self.joins_their_flags(ours.value) => return,
            None => {
                let mut text = message!(self.file, " has no constant for it");
                if ours.rename.is_none() {
                    say!(text, " with the prefix `", self.prefix, "`");
                }
                say!(text, "; ", self.choices, "; declare it there, ");
                say!(text, if self.is_flags { "correct the name" } else { "use `rename`" });
                say!(text, ", or leave it out with `ignore = \"", ours.name, "\"`");
                text
            }
        };
        say!(*lines, "\n`", self.type_name, "::", ours.name, "` is ", ours.value);
        say!(*lines, " in Rust, but ", difference);
    }

    /// Passes over another name for a value that Rust has, and the number of variants.
    const fn look_for(&self, constant: &ShaderConstant, lines: &mut Lines) {
        let &ShaderConstant { name, stem, value: Ok(value), origin, suitor } = constant else {
            return;
        };
        if matches!(suitor, Some(index) if self.counterpart(&self.ours[index]).is_some()) {
            return;
        }
        let (mut ours, mut covered, mut greatest) = (self.ours, 0, i128::MIN);
        while let [one, rest @ ..] = ours {
            if !one.name.is_empty() && self.are_same(one.value, value) {
                return;
            } else if !one.name.is_empty() && self.bits(one.value) & !self.bits(value) == 0 {
                covered |= self.bits(one.value);
            }
            greatest = if one.value > greatest { one.value } else { greatest };
            ours = rest;
        }
        let is_explained = if self.is_flags {
            self.are_same(covered, value)
        } else {
            is_count(stem) && (value == greatest + 1 || value == self.ours.len() as i128)
        };
        if is_explained || is_among(name, self.ignored) || self.is_claimed(name) {
            return;
        }
        let part = if self.is_flags { "flag" } else { "variant" };
        say!(*lines, "\n`", name, "` is ", value, " in ", origin, ", but `", self.type_name);
        say!(*lines, "` has no ", part, " for it; add one, or leave it out with `ignore = \"");
        say!(*lines, name, "\"`");
    }

    /// A name that is spelled the same wins over one that differs in case or underscores.
    const fn counterpart(&self, ours: &RustName) -> Option<&ShaderConstant> {
        let (mut theirs, mut similar) = (self.theirs, None);
        if let Some(index) = ours.candidate {
            theirs = core::slice::from_ref(&theirs[index]);
        }
        while let [constant @ ShaderConstant { name, stem, .. }, rest @ ..] = theirs {
            if let Some(rename) = ours.rename {
                if is_same_text(rename, name) {
                    return Some(constant);
                }
            } else if is_same_text(ours.name, stem) || is_same_text(ours.name, name) {
                return Some(constant);
            } else if similar.is_none() && is_same_name(ours.name, stem) {
                similar = Some(constant);
            }
            theirs = rest;
        }
        similar
    }

    const fn is_claimed(&self, name: &str) -> bool {
        let mut ours = self.ours;
        while let [one, rest @ ..] = ours {
            if matches!(self.counterpart(one), Some(theirs) if is_same_text(theirs.name, name)) {
                return true;
            }
            ours = rest;
        }
        false
    }

    /// Whether `value` is no flag of its own, but none or several of the shader's.
    const fn joins_their_flags(&self, value: i128) -> bool {
        let (mut theirs, mut covered, bits) = (self.theirs, 0, self.bits(value));
        while let [constant, rest @ ..] = theirs {
            if let Ok(part) = constant.value
                && self.bits(part) != bits
                && self.bits(part) & !bits == 0
            {
                covered |= self.bits(part);
            }
            theirs = rest;
        }
        covered == bits
    }

    /// GLSL's `1 << 31` is a negative `int`, and has the bits of Rust's `1_u32 << 31`.
    const fn are_same(&self, ours: i128, theirs: i128) -> bool {
        let count = 1 << (8 * self.size);
        self.bits(ours) == self.bits(theirs) && -count / 2 <= theirs && theirs < count
    }

    const fn bits(&self, value: i128) -> i128 {
        value & ((1 << (8 * self.size)) - 1)
    }
}

const fn is_count(stem: &str) -> bool {
    let mut index = 0;
    while index < COUNTS.len() && !is_same_name(COUNTS[index], stem) {
        index += 1;
    }
    index < COUNTS.len()
}

const fn is_among(name: &str, mut names: &[&str]) -> bool {
    while let [first, rest @ ..] = names {
        if is_same_text(first, name) {
            return true;
        }
        names = rest;
    }
    false
}

#[track_caller]
const fn raise(lines: &Lines) {
    if let Some((_line_feed, text)) = lines.as_str().split_at_checked(1) {
        panic!("{}", text);
    }
}
