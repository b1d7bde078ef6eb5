//! Lays a type out again under other rules. The calculator, the Rust generator and the
//! declarations all rest on this.

use std::collections::HashMap;
use std::{fmt, ptr};

use bumpalo::Bump;
use stridewise_core::layout::{
    Kind, Language, Layout, LayoutError, Member, Placement, RuleSet, StructBuilder,
};

use stridewise_reflect::{Block, BlockKind};

/// What [`fit`] may use, besides explicit offsets and padding at a struct's end.
#[derive(Clone, Copy, Debug, Default)]
pub struct Means {
    /// The `align` and `size` qualifiers that the members already have.
    pub qualifiers: bool,
    /// The relaxed layout, in the structs where it saves explicit offsets.
    pub relaxed: bool,
    /// A padded struct around an element whose stride the rules cannot give. The bytes then agree,
    /// but the types no longer do.
    pub wrappers: bool,
}

/// A type with another's offsets and strides, and with the placements that make `rules` give them.
#[derive(Clone, Copy, Debug)]
pub struct Fit<'a> {
    /// The rules that `layout` follows.
    pub rules: RuleSet,
    /// The type, with its members in memory order.
    pub layout: &'a Layout<'a>,
    /// Whether some struct needs the relaxed layout.
    pub is_relaxed: bool,
    /// How many offsets and sizes had to be written out.
    pub explicit: usize,
}

/// Why a type cannot be laid out as asked.
#[derive(Clone, Debug)]
pub struct Misfit {
    /// The way to the member at fault, such as `lights.range`.
    pub path: String,
    /// What the rules have against it.
    pub reason: String,
}

impl Misfit {
    pub(crate) fn new(reason: impl Into<String>) -> Self {
        Self { path: String::new(), reason: reason.into() }
    }

    pub(crate) fn inside(mut self, member: &Member<'_>) -> Self {
        let dot = if self.path.is_empty() { "" } else { "." };
        self.path = format!("{}{dot}{}", member.name, self.path);
        self
    }
}

impl From<LayoutError> for Misfit {
    fn from(error: LayoutError) -> Self {
        Self::new(error.to_string())
    }
}

impl fmt::Display for Misfit {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.path.as_str() {
            "" => write!(formatter, "{}", self.reason),
            path => write!(formatter, "`{path}`: {}", self.reason),
        }
    }
}

/// The layout that the same declaration, qualifiers included, has under `rules`.
pub fn apply<'a>(
    arena: &'a Bump,
    layout: &Layout<'a>,
    rules: RuleSet,
) -> Result<&'a Layout<'a>, Misfit> {
    Walk::new(arena, rules, None).any(layout)
}

/// Reproduces the offsets and strides of `layout` under `rules`.
pub fn fit<'a>(
    arena: &'a Bump,
    layout: &Layout<'a>,
    rules: RuleSet,
    means: Means,
) -> Result<Fit<'a>, Misfit> {
    let mut walk = Walk::new(arena, rules, Some(means));
    let layout = walk.any(layout)?;
    Ok(Fit { rules, layout, is_relaxed: walk.is_relaxed, explicit: walk.explicit })
}

/// As [`fit`], and with the block's own stride if it has one.
pub fn fit_block<'a>(
    arena: &'a Bump,
    block: &Block<'a>,
    rules: RuleSet,
    means: Means,
) -> Result<Fit<'a>, Misfit> {
    let Some(stride) = block.stride else { return fit(arena, block.layout, rules, means) };
    let kind = Kind::Array { element: block.layout, len: None, stride };
    let array = fit(arena, &Layout { kind, ..*block.layout }, rules, means)?;
    Ok(Fit { layout: array.layout.innermost(), ..array })
}

/// The derives that reproduce a block, the likeliest first. A block that names its rules has only
/// that one.
pub fn derives<'a>(arena: &'a Bump, block: &Block<'a>) -> Vec<Fit<'a>> {
    use RuleSet::{Cbuffer, Metal, Scalar, Std140, Std430};
    let candidates = match block.kind {
        _ if block.rules.is_some() => block.rules.as_slice(),
        BlockKind::Uniform => &[Std140, Std430, Scalar, Cbuffer, Metal],
        BlockKind::BufferReference if block.stride.is_some() => {
            &[Scalar, Std430, Std140, Cbuffer, Metal]
        }
        _ => &[Std430, Std140, Scalar, Cbuffer, Metal],
    };
    let means = Means { qualifiers: true, relaxed: block.rules.is_none(), wrappers: false };
    let mut fits: Vec<_> =
        candidates.iter().filter_map(|&rules| fit_block(arena, block, rules, means).ok()).collect();
    fits.sort_by_key(|fit| fit.explicit);
    fits
}

/// The struct with its last member padded, so that it takes `size` bytes.
pub fn pad<'a>(
    arena: &'a Bump,
    layout: &Layout<'a>,
    rules: RuleSet,
    size: u64,
) -> Result<&'a Layout<'a>, LayoutError> {
    let (name, members) = match layout.kind {
        Kind::Struct { name, members } => (name, arena.alloc_slice_copy(members)),
        _ => ("", arena.alloc_slice_copy(&[Member::new("value", arena.alloc(*layout))])),
    };
    let last = members.last_mut().ok_or(LayoutError::EmptyStruct)?;
    last.placement.size = Some(size.saturating_sub(last.offset));
    Ok(arena.alloc(rules.structure(name, members)?))
}

struct Walk<'a> {
    arena: &'a Bump,
    rules: RuleSet,
    /// `None` lets the offsets fall where the rules put them.
    means: Option<Means>,
    is_relaxed: bool,
    explicit: usize,
    /// Each struct so far, and what it added to `explicit`. A struct that is used many times is
    /// laid out once, so the result is no larger than the input.
    structs: HashMap<(&'a str, *const [Member<'a>]), (Layout<'a>, usize)>,
}

impl<'a> Walk<'a> {
    fn new(arena: &'a Bump, rules: RuleSet, means: Option<Means>) -> Self {
        Self { arena, rules, means, is_relaxed: false, explicit: 0, structs: HashMap::new() }
    }

    fn any(&mut self, old: &Layout<'a>) -> Result<&'a Layout<'a>, Misfit> {
        let new = match old.kind {
            Kind::Scalar(component) => self.rules.scalar(component)?,
            Kind::Vector { component, len } => self.rules.vector(component, len)?,
            Kind::Matrix { matrix, stride } => {
                let (count, len) = matrix.stored_vectors();
                let vector = self.arena.alloc(self.rules.vector(matrix.component, len)?);
                let natural = self.rules.stride(vector)?;
                match self.means {
                    Some(means) if natural != stride && means.wrappers => {
                        self.array(vector, Some(count), stride)?
                    }
                    Some(_) if natural != stride => {
                        return Err(self.other_stride(old, stride, natural));
                    }
                    _ => self.rules.matrix(matrix)?,
                }
            }
            Kind::Array { element, len, stride } => {
                let element = self.any(element)?;
                self.array(element, len, stride)?
            }
            Kind::Struct { name, members } => self.structure(name, members)?,
        };
        Ok(self.arena.alloc(new))
    }

    fn array(
        &mut self,
        mut element: &'a Layout<'a>,
        len: Option<u64>,
        stride: u64,
    ) -> Result<Layout<'a>, Misfit> {
        let natural = self.rules.stride(element)?;
        if let Some(means) = self.means
            && natural != stride
        {
            let misfit = self.other_stride(&self.rules.runtime_array(element)?, stride, natural);
            if stride < natural || !(means.wrappers || matches!(element.kind, Kind::Struct { .. }))
            {
                return Err(misfit);
            }
            element = pad(self.arena, element, self.rules, stride)?;
            if self.rules.stride(element)? != stride {
                return Err(misfit);
            }
            self.explicit += 1;
        }
        Ok(match len {
            Some(len) => self.rules.array(element, len)?,
            None => self.rules.runtime_array(element)?,
        })
    }

    fn other_stride(&self, of: &Layout<'_>, wanted: u64, natural: u64) -> Misfit {
        let (of, rules) = (of.type_name(Language::Glsl), self.rules.name());
        Misfit::new(format!("the stride of {of} is {wanted}, but {natural} under {rules} rules"))
    }

    fn structure(&mut self, name: &'a str, old: &'a [Member<'a>]) -> Result<Layout<'a>, Misfit> {
        let (key, before) = ((name, ptr::from_ref(old)), self.explicit);
        if let Some(&(layout, explicit)) = self.structs.get(&key) {
            self.explicit += explicit;
            return Ok(layout);
        }
        let layout = self.new_structure(name, old)?;
        self.structs.insert(key, (layout, self.explicit - before));
        Ok(layout)
    }

    fn new_structure(&mut self, name: &'a str, old: &[Member<'a>]) -> Result<Layout<'a>, Misfit> {
        let in_memory = Member::memory_order(old).into_iter().map(|index| old[index]);
        let mut members = self.arena.alloc_slice_fill_iter(in_memory);
        for member in &mut *members {
            member.layout = self.any(member.layout).map_err(|misfit| misfit.inside(member))?;
        }
        let mut placed = self.place(members, false);
        let explicit = |members: &[Member<'_>]| {
            members.iter().filter(|member| member.placement.offset.is_some()).count()
        };
        if self.means.is_some_and(|means| means.relaxed)
            && matches!(self.rules, RuleSet::Std140 | RuleSet::Std430)
            && (placed.is_err() || explicit(members) > 0)
        {
            let relaxed = self.arena.alloc_slice_copy(members);
            if let Ok(builder) = self.place(relaxed, true)
                && (placed.is_err() || explicit(relaxed) < explicit(members))
            {
                (members, placed, self.is_relaxed) = (relaxed, Ok(builder), true);
            }
        }
        self.explicit += explicit(members);
        Ok(placed?.finish(name, members)?)
    }

    fn place(&self, members: &mut [Member<'a>], relaxed: bool) -> Result<StructBuilder, Misfit> {
        let mut builder = StructBuilder::new(self.rules);
        for member in members {
            if let Some(means) = self.means {
                let kept = if means.qualifiers { member.placement } else { Placement::NATURAL };
                member.placement = Placement { offset: None, relaxed, ..kept };
                if { builder }.place(member.layout, member.placement) != Ok(member.offset) {
                    member.placement.offset = Some(member.offset);
                }
            }
            member.offset = builder
                .place(member.layout, member.placement)
                .map_err(|error| Misfit::from(error).inside(member))?;
        }
        Ok(builder)
    }
}

#[cfg(test)]
mod tests {
    use stridewise_core::layout::Component;

    use super::*;

    /// Vulkan accepts `float[3]` with an `ArrayStride` of 8, though no compiler assigns it.
    #[test]
    fn a_stride_that_no_rules_give_needs_a_wrapper() {
        let arena = &Bump::new();
        let element = &RuleSet::Scalar.scalar(Component::F32).unwrap();
        let kind = Kind::Array { element, len: Some(3), stride: 8 };
        let array = Layout { size: 20, kind, ..*element };
        for rules in RuleSet::ALL {
            assert!(fit(arena, &array, rules, Means::default()).is_err());
        }

        let means = Means { wrappers: true, ..Means::default() };
        let wrapped = fit(arena, &array, RuleSet::Scalar, means).unwrap().layout;
        assert!(matches!(wrapped.kind, Kind::Array { len: Some(3), stride: 8, .. }));
        assert_eq!(wrapped.innermost().members()[0].placement.size, Some(8));
    }
}
