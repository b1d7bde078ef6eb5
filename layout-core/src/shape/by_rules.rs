//! Places a struct's fields by its rule set.

use super::model::{Extent, Fault, Field, Problem, Struct};
use super::plain::AsVectors;
use crate::layout::{Align, Layout, LayoutError, Placement, RuleSet, StructBuilder};

/// The struct as it would be if all its plain arrays were vectors. Offsets only grow with
/// alignments, so if this reading moves nothing, no mixture of the two does.
struct OtherReading {
    builder: StructBuilder,
    /// The last field that can be read both ways, and the one of them that aligns most strictly.
    latest: usize,
    strictest: (usize, Align),
}

pub(super) const fn place(owner: &Struct, list: &mut [Field]) -> Result<Extent, Fault> {
    if owner.is_newtype {
        return place_alone(owner, &mut list[0]);
    }
    let rules = owner.rules;
    let follows_encase = owner.is_for_encase && matches!(rules, RuleSet::Std430 | RuleSet::Std140);
    let is_settled = owner.names_shader || (owner.is_for_encase && rules.is(RuleSet::Std430));
    let (mut builder, mut other) = (StructBuilder::new(rules), None::<OtherReading>);
    let (mut index, mut end) = (0, 0);
    while index < list.len() {
        let field = &mut list[index];
        if let Some(fault) = field.shape.fault {
            return Err(fault.inside(index));
        }
        if follows_encase {
            follow_encase(field, &mut builder);
        }
        if field.regrouped.is_some() {
            follow_shader(field);
        }
        let (layout, before) = (field.layout(), builder);
        field.offset = match builder.place(layout, field.placement) {
            Ok(offset) => offset,
            Err(error @ LayoutError::RuntimeArrayNotLast) => {
                return Err(Fault::at(index - 1, Problem::Layout(error)));
            }
            Err(error) => return Err(Fault::at(index, Problem::Layout(error))),
        };
        field.gap = (field.offset - end) as usize;
        end = field.offset + layout.size;
        if field.reserve > 0 && layout.runtime_array().is_none() {
            builder.skip_to(end + field.reserve);
        }

        if !is_settled {
            let is_open = !field.means_array && field.regrouped.is_none();
            let reading =
                if is_open { field.shape.as_vectors(rules) } else { AsVectors::Impossible };
            let reading = match reading {
                AsVectors::Impossible => *layout,
                AsVectors::Differs => return Err(Fault::at(index, Problem::Ambiguous)),
                AsVectors::SameBytes(vectors) => {
                    other = Some(OtherReading::with(other, before, index, vectors.align));
                    vectors
                }
            };
            if let Some(other) = &mut other
                && !matches!(other.builder.place(&reading, field.placement), Ok(at) if at == field.offset)
            {
                return Err(Fault::at(other.latest, Problem::Ambiguous));
            }
        }
        index += 1;
    }
    let (size, align) = attempt!(extent(&builder));
    if let Some(other) = other {
        let (other_size, other_align) = attempt!(extent(&other.builder));
        // A struct with a runtime array cannot be nested, so its alignment does not count.
        let is_nestable = list[index - 1].layout().runtime_array().is_none();
        if is_nestable && other_align.get() != align.get() {
            return Err(Fault::at(other.strictest.0, Problem::Ambiguous));
        }
        if other_size != size {
            return Err(Fault::at(other.latest, Problem::Ambiguous));
        }
    }
    Ok(Extent { size, align, wider_align: None })
}

impl OtherReading {
    const fn with(known: Option<Self>, builder: StructBuilder, index: usize, align: Align) -> Self {
        match known {
            Some(known) if known.strictest.1.get() >= align.get() => {
                Self { latest: index, ..known }
            }
            Some(known) => Self { latest: index, strictest: (index, align), ..known },
            None => Self { builder, latest: index, strictest: (index, align) },
        }
    }
}

const fn extent(builder: &StructBuilder) -> Result<(u64, Align), Fault> {
    match builder.extent() {
        Ok(extent) => Ok(extent),
        Err(error) => Err(Fault::of(Problem::Layout(error))),
    }
}

/// A newtype is its field, which may even be a struct with a runtime array.
const fn place_alone(owner: &Struct, field: &mut Field) -> Result<Extent, Fault> {
    if let Some(fault) = field.shape.fault {
        return Err(fault.inside(0));
    }
    follow_shader(field);
    let Layout { size, align, .. } = *field.layout();
    let is_ambiguous = match field.shape.as_vectors(owner.rules) {
        AsVectors::SameBytes(other) => other.size != size || other.align.get() != align.get(),
        reading => matches!(reading, AsVectors::Differs),
    };
    if is_ambiguous && !field.means_array && !owner.names_shader {
        return Err(Fault::at(0, Problem::Ambiguous));
    }
    Ok(Extent { size, align, wider_align: None })
}

/// encase's attributes count as ours, and a flattened struct starts where encase starts it.
const fn follow_encase(field: &mut Field, builder: &mut StructBuilder) {
    let Placement { align, size, .. } = &mut field.placement;
    if align.is_none() && field.encase_wish.align != 0 {
        *align = Some(field.encase_wish.align);
    }
    if size.is_none() && field.encase_wish.size != 0 {
        *size = Some(field.encase_wish.size);
    }
    if field.placement.offset.is_none() {
        builder.skip_to(field.encase_offset);
    }
}

/// Gives a field what its counterpart in the shader has, where its own type leaves that open.
const fn follow_shader(field: &mut Field) {
    let shape = field.shape;
    if let Some(align) = field.regrouped
        && !field.means_array
        && (shape.is_plain || shape.wider_align.is_some())
    {
        field.is_verbatim = shape.is_plain && !shape.host.coincides && shape.can_be_verbatim();
        if field.placement.align.is_none() && align.get() > field.layout().align.get() {
            field.placement.align = Some(align.get());
        }
    }
}
