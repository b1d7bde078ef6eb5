//! The distinct structs of a set of shaders. Two that Rust would spell alike are one.

use std::collections::{BTreeMap, HashMap};

use crate::relayout::Fit;
use bumpalo::Bump;
use heck::ToUpperCamelCase;
use stridewise_core::layout::{
    Component, Kind, Language, Layout, Matrix, Member, Placement, RuleSet,
};
use stridewise_reflect::{Block, BlockKind, Shader};

use super::names::{self, FieldName};
use super::pointers::{Pointers, Target};

pub(super) struct Struct<'a> {
    pub shape: Shape,
    /// Its layout under each rule set that it derives.
    pub layouts: BTreeMap<RuleSet, &'a Layout<'a>>,
    /// The shaders that declare it.
    pub shaders: Vec<&'a Shader>,
    /// The first block that it stands for, if any does.
    pub block: Option<&'a Block<'a>>,
    pub has_mirror: bool,
}

/// All that makes two structs the same.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) struct Shape {
    /// The name that it gets unless another struct wants that too.
    pub name: String,
    pub fields: Vec<Field>,
}

#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) struct Field {
    pub name: FieldName,
    pub element: Element,
    /// Outermost first.
    pub dimensions: Vec<Option<u64>>,
    pub placement: Placement,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Element {
    Scalar(Component),
    Vector(Component, u64),
    Matrix(Matrix),
    /// The index of an earlier struct.
    Struct(usize),
    /// The index of a [`Pointer`].
    Pointer(usize),
}

/// The parameters of a `stridewise::Pointer`.
pub(super) struct Pointer {
    pub element: Element,
    /// Outermost first.
    pub dimensions: Vec<Option<u64>>,
    pub rules: RuleSet,
    pub align: u64,
}

impl Struct<'_> {
    pub fn language(&self) -> Language {
        self.shaders[0].language()
    }

    pub fn inner_structs(&self) -> impl Iterator<Item = usize> {
        self.shape.fields.iter().filter_map(|field| match field.element {
            Element::Struct(index) => Some(index),
            _ => None,
        })
    }
}

pub(super) struct Structs<'a> {
    all: Vec<Struct<'a>>,
    indices: HashMap<Shape, usize>,
    pointers: Pointers<'a>,
}

impl<'a> Structs<'a> {
    pub fn new(arena: &'a Bump) -> Self {
        Self { all: Vec::new(), indices: HashMap::new(), pointers: Pointers::new(arena) }
    }

    pub fn add_block(&mut self, shader: &'a Shader, block: &'a Block<'a>, fit: Fit<'a>) -> usize {
        let unnamed = match (block.kind, block.binding) {
            (BlockKind::PushConstant, _) => "PushConstants".to_owned(),
            (_, Some(binding)) => format!("Set{}Binding{binding}", block.set.unwrap_or(0)),
            (_, None) => "Block".to_owned(),
        };
        let name = [block.name, block.variable.unwrap_or("")].into_iter().find_map(names::of_type);
        let name = name.unwrap_or(unnamed);
        let layout = wrapped_namesake(fit.layout, &name).unwrap_or(fit.layout);
        let index = self.add(shader, name, layout, fit.rules);
        self.all[index].block.get_or_insert(block);
        index
    }

    /// A bare value needs no struct. Nor does a block that is only a runtime array, unless its
    /// elements are pointers, which may lead back to it.
    fn pointer(&mut self, Target { shader, block, is_bare, fit, .. }: Target<'a>) -> Pointer {
        let (element, dimensions) = match fit.layout.members() {
            [only @ Member { offset: 0, placement: Placement::NATURAL, .. }]
                if is_bare
                    || (only.layout.runtime_array().is_some() && only.pointee.is_empty()) =>
            {
                let owner = names::of_type(block.name).unwrap_or_else(|| "Block".to_owned());
                let name = names::of_fields(&[*only]).remove(0);
                let field = self.field(shader, &owner, only, name, fit.rules);
                (field.element, field.dimensions)
            }
            _ => (Element::Struct(self.add_block(shader, block, fit)), Vec::new()),
        };
        Pointer { element, dimensions, rules: fit.rules, align: 1 }
    }

    fn add(
        &mut self,
        shader: &'a Shader,
        name: String,
        layout: &'a Layout<'a>,
        rules: RuleSet,
    ) -> usize {
        let members = layout.members();
        let fields = members.iter().zip(names::of_fields(members));
        let fields = fields.map(|(member, field)| self.field(shader, &name, member, field, rules));
        let shape = Shape { fields: fields.collect(), name };
        let index = *self.indices.entry(shape).or_insert_with_key(|shape| {
            self.all.push(Struct {
                shape: shape.clone(),
                layouts: BTreeMap::new(),
                shaders: Vec::new(),
                block: None,
                has_mirror: true,
            });
            self.all.len() - 1
        });
        let known = &mut self.all[index];
        known.layouts.insert(rules, layout);
        known.has_mirror &= !uses_tail_padding(layout);
        if known.shaders.last().is_none_or(|last| !std::ptr::eq(*last, shader)) {
            known.shaders.push(shader);
        }
        index
    }

    fn field(
        &mut self,
        shader: &'a Shader,
        owner: &str,
        member: &Member<'a>,
        name: FieldName,
        rules: RuleSet,
    ) -> Field {
        let (mut layout, mut dimensions) = (member.layout, Vec::new());
        let element = loop {
            match layout.kind {
                Kind::Array { element, len, .. } => {
                    dimensions.push(len);
                    layout = element;
                }
                Kind::Scalar(component) => {
                    let pointer = self.pointers.add(shader, member);
                    break pointer.map_or(Element::Scalar(component), Element::Pointer);
                }
                Kind::Vector { component, len } => break Element::Vector(component, len),
                Kind::Matrix { matrix, .. } => break Element::Matrix(matrix),
                Kind::Struct { name: written, .. } => {
                    let inner = names::of_type(written)
                        .unwrap_or_else(|| format!("{owner}{}", name.plain.to_upper_camel_case()));
                    break Element::Struct(self.add(shader, inner, layout, rules));
                }
            }
        };
        Field { name, element, dimensions, placement: member.placement }
    }

    /// Each struct comes after those that it holds.
    pub fn finish(mut self) -> (Vec<Struct<'a>>, Vec<Pointer>) {
        let mut pointers = Vec::new();
        while let Some(&target) = self.pointers.targets.get(pointers.len()) {
            pointers.push(self.pointer(target));
        }
        for (pointer, target) in pointers.iter_mut().zip(&self.pointers.targets) {
            pointer.align = target.align;
        }
        for index in 0..self.all.len() {
            let has_parts = self.all[index].inner_structs().all(|inner| self.all[inner].has_mirror);
            self.all[index].has_mirror &= has_parts;
        }
        (self.all, pointers)
    }
}

/// The struct that is all of a block's bytes and wants the block's name, as in HLSL's
/// `cbuffer ubo { UBO ubo; }`. It stands for the block, which would otherwise need a number.
fn wrapped_namesake<'a>(block: &Layout<'a>, wanted: &str) -> Option<&'a Layout<'a>> {
    let &[Member { offset: 0, layout, .. }] = block.members() else { return None };
    let Kind::Struct { name, .. } = layout.kind else { return None };
    let is_whole = layout.size == block.size && layout.padded_size() == block.padded_size();
    (is_whole && names::of_type(name)? == wanted).then_some(layout)
}

/// Whether a member starts in the tail padding of the one before, which `repr(C)` cannot express.
fn uses_tail_padding(layout: &Layout<'_>) -> bool {
    layout.members().windows(2).any(|pair| {
        let before = pair[0].layout;
        let padded = match before.kind {
            Kind::Array { len: Some(len), stride, .. } => len * stride,
            Kind::Matrix { matrix, stride } => matrix.stored_vectors().0 * stride,
            Kind::Struct { .. } => before.padded_size(),
            _ => before.size,
        };
        pair[1].offset < pair[0].offset + padded
    })
}
