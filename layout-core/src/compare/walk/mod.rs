//! Walks two layouts in step, and notes each cause for which they differ.
//!
//! This file compares two members. `in_order` pairs the members of two structs by name, and
//! `by_bytes` lets either side group and name them as it likes.

mod by_bytes;
mod in_order;
mod progress;
mod unpaired;

use self::progress::Progress;
use super::cores::{Cores, Strides};
use super::difference::{Difference, Differences, Path, Problem, Setting, Step};
use super::numbers;
use super::sides::{Declared, Subject, Usage, Writer};
use crate::layout::{Kind, Layout, Member};

/// What two structs must have in common.
#[derive(Clone, Copy)]
pub(super) enum Mode {
    /// Every member, by name.
    Names,
    /// `compare = "bytes"`: every number of theirs.
    Bytes,
    /// Two stages: what both declare. Stages that split push constants may reuse a name.
    Stages { may_reuse_names: bool },
}

pub(super) struct Walk<'w, 's, 'a> {
    subject: &'w Subject<'a>,
    declared: &'w Declared<'a>,
    mode: Mode,
    setting: Setting<'a>,
    found: &'w mut Differences<'s, 'a>,
    /// The member of the outermost struct that the walk is in.
    member: Option<usize>,
    /// Counts every difference, also those that `found` knows already.
    noted: usize,
}

/// A member of each side, and the way to them.
#[derive(Clone, Copy)]
struct Pair<'p, 'a> {
    step: &'p Step<'p, 'a>,
    ours: &'p Member<'a>,
    theirs: &'p Member<'a>,
}

impl<'w, 's, 'a> Walk<'w, 's, 'a> {
    pub const fn new(
        subject: &'w Subject<'a>,
        declared: &'w Declared<'a>,
        mode: Mode,
        remark: &'a str,
        found: &'w mut Differences<'s, 'a>,
    ) -> Self {
        let setting = Setting {
            rules: subject.rules,
            writer: subject.writer,
            language: declared.language,
            is_by_bytes: matches!(mode, Mode::Bytes),
            is_exact_implied: subject.is_exact_implied,
            is_for_encase: subject.encase_size.is_some(),
            is_use_unknown: matches!(declared.usage, Usage::Unknown),
            remark,
        };
        Self { subject, declared, mode, setting, found, member: None, noted: 0 }
    }

    /// Notes that the rule set is wrong, with an `example` of what that does.
    pub const fn note_rules(&mut self, problem: Problem<'a>, example: Option<Difference<'a>>) {
        let ours = &Member::new("", self.subject.layout);
        let theirs =
            &Member { origin: self.declared.origin, ..Member::new("", self.declared.layout) };
        let name = if let Kind::Struct { name, .. } = ours.layout.kind { name } else { "value" };
        self.note(
            Pair { step: &Step { parent: None, name, dimensions: 0 }, ours, theirs },
            problem,
        );
        if let Some(example) = example {
            self.found.push(Difference { is_sequel: true, is_example: true, ..example });
        }
    }

    /// Leaves out each difference that a wrong rule set explains.
    pub const fn ignore_placement(&mut self) {
        self.found.ignores_placement = true;
    }

    pub const fn run(&mut self) {
        let (Declared { layout, origin, .. }, stride) = (*self.declared, self.declared.step());
        let ours = &Member::new("", self.subject.layout);
        let whole = &Member { origin, ..Member::new("", layout) };
        // A bare `Vec<T>` or `Mat4` stands for a block of that one member.
        let (name, theirs) = match (ours.layout.kind, layout.members()) {
            (Kind::Struct { name, .. }, _) => (name, whole),
            (_, [only @ Member { offset: 0, name, .. }]) => {
                (if name.is_empty() { self.subject.name } else { *name }, only)
            }
            _ => (self.subject.name, whole),
        };
        let step = &Step { parent: None, name, dimensions: 0 };
        let pair = Pair { step, ours, theirs };
        let progress = match (self.mode, ours.layout.kind) {
            (Mode::Names, Kind::Struct { .. }) => {
                self.structs(pair, if let Some(stride) = stride { stride } else { u64::MAX })
            }
            (Mode::Names, _) => Progress::after(ours.layout, self.types(pair)),
            _ => Progress::after(ours.layout, self.by_bytes(Pair { theirs: whole, ..pair })),
        };
        self.member = None;
        if ours.layout.runtime_array().is_none() && !matches!(self.mode, Mode::Stages { .. }) {
            self.sizes(Pair { theirs: whole, ..pair }, &progress);
        }
        self.found.ignores_placement = false;
    }

    /// Each way of writing the struct must give the array's stride, or enough bytes to bind.
    const fn sizes(&mut self, pair: Pair<'_, 'a>, progress: &Progress<'a>) {
        let Subject { rules, layout, memory_size, encase_size, writer, .. } = *self.subject;
        let own_size = match (self.declared.step(), rules.stride(layout)) {
            (Some(_), Ok(stride)) => stride,
            _ => layout.padded_size(),
        };
        let mut sizes: &[(Writer, Option<u64>)] = &[
            (Writer::Memory, memory_size),
            (Writer::Encase, encase_size),
            (Writer::Rules, if self.subject.is_only_cast { None } else { Some(own_size) }),
        ];
        let noted = self.noted;
        while let [(next, size), rest @ ..] = sizes {
            sizes = rest;
            let Some(ours) = *size else { continue };
            if self.noted != noted || (progress.has_differences && *next as u8 != writer as u8) {
                continue;
            }
            self.setting.writer = *next;
            if let Some(theirs) = self.declared.step() {
                self.element_stride(pair, Strides { of: layout, ours, theirs }, progress);
            } else if matches!(self.declared.usage, Usage::Whole)
                && let Some(tail) = progress.end(ours, pair.theirs.layout, *next)
                && tail.offset < pair.theirs.layout.size
            {
                self.note_as(pair, Problem::Size { ours, tail }, progress.has_differences);
            }
        }
    }

    /// Compares all but the offsets of two members, and returns whether they agree.
    const fn types(&mut self, pair: Pair<'_, 'a>) -> bool {
        match (pair.ours.layout.kind, pair.theirs.layout.kind) {
            (Kind::Scalar(a), Kind::Scalar(b)) if a as u8 == b as u8 => return true,
            (Kind::Vector { component: a, len: m }, Kind::Vector { component: b, len: n })
                if a as u8 == b as u8 && m == n =>
            {
                return true;
            }
            _ => {}
        }
        let noted = self.noted;
        let cores = Cores::of(pair.ours.layout, pair.theirs.layout);
        let mut uneven = cores.uneven;
        match (cores.ours.kind, cores.theirs.kind) {
            (Kind::Struct { .. }, Kind::Struct { .. }) => self.inner_structs(pair, &cores),
            (
                Kind::Matrix { matrix: a, stride: ours },
                Kind::Matrix { matrix: b, stride: theirs },
            ) if a.component as u8 == b.component as u8 && numbers::is_same_order(a, b) => {
                if ours != theirs {
                    uneven = Some(Strides { of: cores.ours, ours, theirs });
                }
            }
            // Two structs are held to their names, so their arrays are not regrouped.
            _ if is_struct(cores.ours.innermost()) && is_struct(cores.theirs.innermost()) => {
                self.note(pair, Problem::Type);
                if !is_struct(cores.ours) && !is_struct(cores.theirs) {
                    self.inner_structs(pair, &cores.innermost());
                }
            }
            _ if numbers::are_same(cores.ours, cores.theirs) => {}
            _ => self.note(pair, Problem::Type),
        }
        if self.noted == noted
            && let Some(strides) = uneven
        {
            self.uneven(pair, strides);
        }
        self.noted == noted
    }

    const fn inner_structs(&mut self, pair: Pair<'_, 'a>, cores: &Cores<'a>) {
        let inside = Pair {
            step: &Step { dimensions: cores.dimensions, ..*pair.step },
            ours: &Member { layout: cores.ours, ..*pair.ours },
            theirs: &Member { layout: cores.theirs, ..*pair.theirs },
        };
        let Some(strides) = cores.array else {
            self.structs(inside, cores.theirs.size);
            return;
        };
        let progress = self.structs(inside, strides.theirs);
        self.element_stride(Pair { step: pair.step, ..inside }, strides, &progress);
    }

    /// The strides of two structs whose members have been walked.
    const fn element_stride(
        &mut self,
        pair: Pair<'_, 'a>,
        Strides { of, ours, theirs }: Strides<'a>,
        progress: &Progress<'a>,
    ) {
        if let Some(tail) = progress.end(ours, pair.theirs.layout, self.setting.writer)
            && tail.offset != theirs
            && !(progress.may_reserve && progress.has_differences && tail.offset < theirs)
        {
            let problem = Problem::Stride { of, ours, theirs, tail: Some(tail) };
            self.note_as(pair, problem, progress.has_differences);
        }
    }

    const fn uneven(&mut self, pair: Pair<'_, 'a>, Strides { of, ours, theirs }: Strides<'a>) {
        let tail = match of.kind {
            Kind::Array { element, .. } if is_struct(element) => {
                Progress::after(element, true).end(ours, element, self.setting.writer)
            }
            _ => None,
        };
        self.note(pair, Problem::Stride { of, ours, theirs, tail });
    }

    /// Whether `types` would find nothing.
    const fn would_agree(&self, pair: Pair<'_, 'a>) -> bool {
        let mut nowhere = Differences::new(&mut []);
        Walk::new(self.subject, self.declared, self.mode, "", &mut nowhere).types(pair)
    }

    const fn note(&mut self, pair: Pair<'_, 'a>, problem: Problem<'a>) {
        self.note_as(pair, problem, false);
    }

    const fn note_as(&mut self, pair: Pair<'_, 'a>, problem: Problem<'a>, is_sequel: bool) {
        self.noted += 1;
        self.found.push(Difference {
            problem,
            path: Path::to(pair.step),
            member: self.member,
            ours: *pair.ours,
            theirs: *pair.theirs,
            is_sequel,
            is_example: false,
            setting: self.setting,
        });
    }
}

const fn is_struct(layout: &Layout<'_>) -> bool {
    matches!(layout.kind, Kind::Struct { .. })
}
