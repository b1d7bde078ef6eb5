//! What the derive says of a struct and its fields, and the placing of them.

use super::model::{Fault, Field, Fields, Footprint, Problem, Raiser, Shape, Struct};
use super::{by_rules, encase, in_place};
use crate::layout::{Align, Placement, RuleSet};

/// A field at `host_offset` in the Rust struct.
pub const fn field(name: &'static str, shape: &'static Shape, host_offset: usize) -> Field {
    Field {
        name,
        shape,
        host_offset,
        offset: 0,
        gap: 0,
        is_verbatim: false,
        is_packed: false,
        source: 0,
        is_flattened: false,
        placement: Placement::NATURAL,
        means_array: false,
        regrouped: None,
        reserve: 0,
        encase_wish: Footprint { size: 0, align: 0 },
        encase_offset: 0,
    }
}

macro_rules! setters {
    ($($(#[$doc:meta])+ $name:ident($this:ident $(, $argument:ident: $type:ty)*) $body:block)+) => {$(
        $(#[$doc])+
        pub const fn $name(self $(, $argument: $type)*) -> Self {
            let mut $this = self;
            $body
            $this
        }
    )+};
}

impl Field {
    setters! {
        /// `#[layout(offset = …)]`.
        offset(field, offset: u64) { field.placement.offset = Some(offset) }
        /// `#[layout(align = …)]`.
        align(field, align: u64) { field.placement.align = Some(align) }
        /// `#[layout(size = …)]`.
        size(field, size: u64) { field.placement.size = Some(size) }
        /// `#[layout(relaxed)]` on the struct.
        relaxed(field) { field.placement.relaxed = true }
        /// `#[layout(array)]`.
        array(field) { field.means_array = true }
        /// `#[layout(flatten)]`.
        flatten(field) { field.is_flattened = true }
        /// encase's attributes, each 0 where it is not given.
        encase(field, align: u64, size: u64) { field.encase_wish = Footprint { size, align } }
        /// If it is a plain array, it stands for something of this alignment that has no stride
        /// between its numbers.
        regrouped(field, align: u64) {
            field.regrouped = if let Ok(align) = Align::new(align) { Some(align) } else { None }
        }
        /// `padding` fields of `size` bytes follow it, and the shader has `room` for so many.
        reserve(field, size: usize, room: u64) {
            field.reserve = if (size as u64) < room { size as u64 } else { room }
        }
    }
}

impl Struct {
    /// A concrete struct with a mirror. `is_pod` must be true only of a `bytemuck::Pod`.
    pub const fn new(
        name: &'static str,
        rules: RuleSet,
        host_size: usize,
        (is_pod, is_castable): (bool, bool),
    ) -> Self {
        Self {
            name,
            rules,
            host_size: Some(host_size),
            exact: None,
            shader_align: None,
            names_shader: false,
            is_compared_by_bytes: false,
            is_pod,
            is_castable,
            is_for_encase: false,
            skips: false,
            hides_from_encase: false,
            is_packed: false,
            is_generic: false,
            is_newtype: false,
            has_mirror: true,
            holds_pointer: false,
            lists_targets: false,
        }
    }

    setters! {
        /// Its size and its fields' offsets in Rust are not known.
        may_be_unsized(owner) { owner.host_size = None }
        /// It has `skip` or `padding` fields, so that numbers alone cannot make a value.
        skips(owner) { owner.skips = true }
        /// `#[layout(exact)]`.
        exact(owner, is_exact: bool) { owner.exact = Some(is_exact) }
        /// It has a derive that casts it to bytes.
        castable(owner) { owner.is_castable = true }
        /// encase may write it, and with it any fields that we skip.
        for_encase(owner, hides_fields: bool) {
            (owner.is_for_encase, owner.hides_from_encase) = (true, hides_fields)
        }
        /// A shader check settles what its plain arrays mean.
        names_shader(owner) { owner.names_shader = true }
        /// That shader has these rules for it, and this alignment.
        shader_align(owner, align: u64) { owner.shader_align = Some(align) }
        /// `#[layout(compare = "bytes")]`.
        by_bytes(owner) { owner.is_compared_by_bytes = true }
        /// `#[repr(packed)]`.
        packed(owner) { owner.is_packed = true }
        /// Another struct's mirror holds it as plain bytes.
        no_mirror(owner) { owner.has_mirror = false }
        /// It has type or const parameters: no mirror can hold it, and no derive verifies it.
        generic(owner) { owner.is_generic = true }
        /// It gives `Gpu::TARGETS`.
        lists_targets(owner) { owner.lists_targets = true }
        /// A tuple struct around one field, which is laid out as that field alone.
        newtype(owner) { owner.is_newtype = true }
    }

    /// [`place`](Self::place), where no field is flattened.
    pub const fn place_own<const N: usize>(self, given: [Field; N]) -> Fields<[Field; N]> {
        self.place(given)
    }

    /// Assigns the offsets. `N` counts each field of a flattened struct.
    pub const fn place<const GIVEN: usize, const N: usize>(
        mut self,
        given: [Field; GIVEN],
    ) -> Fields<[Field; N]> {
        let mut list = [given[0]; N];
        let listed = self.list(&given, &mut list);
        let encase =
            if self.is_for_encase { encase::place(&self, &given, &mut list) } else { None };
        let extent = match listed {
            Err(fault) => Err(fault),
            Ok(()) if self.is_in_place() => in_place::place(&self, &mut list),
            Ok(()) => by_rules::place(&self, &mut list),
        };
        let extent = match extent {
            Ok(extent) if extent.size > isize::MAX as u64 - extent.align.get() => {
                Err(self.own(Fault::of(Problem::TooLarge(extent.size))))
            }
            Ok(extent) => Ok(extent),
            Err(fault) => Err(self.own(fault)),
        };
        Fields { owner: self, extent, encase, list }
    }

    const fn list(&mut self, given: &[Field], list: &mut [Field]) -> Result<(), Fault> {
        let (mut source, mut index, mut result) = (0, 0, Ok(()));
        while source < given.len() {
            let outer = &given[source];
            self.holds_pointer |= outer.shape.holds_pointer;
            let mut inner = match outer.shape.own_fields() {
                Some(fields) if outer.is_flattened => &fields.list,
                _ => core::slice::from_ref(outer),
            };
            if outer.is_flattened {
                result = match (outer.shape.fault, outer.shape.own_fields()) {
                    (Some(fault @ Fault { raiser: Raiser::Derive | Raiser::Inside, .. }), _) => {
                        Err(fault.inside(index))
                    }
                    (_, None) => Err(Fault::at(index, Problem::NotAStruct)),
                    _ => result,
                };
            }
            if let (Some(fields), true) = (outer.shape.own_fields(), outer.is_flattened) {
                self.skips |= fields.owner.skips;
                self.hides_from_encase |= fields.owner.hides_from_encase;
                if fields.owner.host_size.is_none() {
                    self.host_size = None;
                }
            }
            while let [next, rest @ ..] = inner {
                let field = &mut list[index];
                *field = *next;
                field.source = source;
                field.is_packed |= self.is_packed;
                if outer.is_flattened {
                    field.host_offset += outer.host_offset;
                    field.placement.relaxed |= outer.placement.relaxed;
                    (field.is_flattened, field.is_verbatim) = (true, false);
                }
                (inner, index) = (rest, index + 1);
            }
            if outer.is_flattened {
                list[index - 1].reserve += outer.reserve;
            }
            source += 1;
        }
        result
    }

    /// Says who reports a fault of this struct.
    const fn own(&self, fault: Fault) -> Fault {
        let is_only_doubt = matches!(fault.problem, Problem::Ambiguous)
            || matches!(fault.raiser, Raiser::UseUnlessCast);
        let raiser = match fault.raiser {
            Raiser::Inside => Raiser::Inside,
            _ if is_only_doubt && self.is_cast() && !self.is_in_place() => Raiser::UseUnlessCast,
            _ if self.is_generic => Raiser::Use,
            _ => Raiser::Derive,
        };
        Fault { raiser, ..fault }
    }
}

impl Shape {
    /// How many members it gives to a struct that flattens it.
    pub const fn flattened_len(&self) -> usize {
        if let Some(fields) = self.own_fields() { fields.list.len() } else { 1 }
    }
}

impl Fields {
    /// For the types that are no struct.
    pub(crate) const NONE: &'static Self = &Fields {
        owner: Struct::new("", RuleSet::Std430, 0, (false, false)),
        extent: Err(Fault::of(Problem::NotAStruct)),
        encase: None,
        list: [],
    };

    pub(crate) const fn is_of_a_struct(&self) -> bool {
        !self.list.is_empty()
    }
}
