//! Seeded layouts, as the derive would make them, and the declarations that they become.

use bumpalo::Bump;
use stridewise_core::compare::{Declared, Subject, sentences};
use stridewise_core::layout::{Kind, Layout, Member, Placement, RuleSet, StructBuilder};
use stridewise_reflect::Shader;
use stridewise_tools::declare::{Buffer, Declarations};
use testkit::{Generator, Options, Struct, Type};

/// Field names that Rust allows and some shading language does not.
const AWKWARD_NAMES: [&str; 24] = [
    "input", "output", "sample", "filter", "half", "active", "target", "type", "point", "line",
    "vector", "matrix", "texture", "buffer", "set", "shared", "smooth", "mat3", "float4", "0",
    "gl_id", "a__b", "register", "default",
];

/// One kind of block in one language.
pub struct Suite {
    pub name: &'static str,
    pub start: fn() -> Declarations,
    pub rules: RuleSet,
    pub is_uniform: bool,
    pub options: Options,
}

/// Blocks that are declared together, bound from 0 on.
pub struct Batch<'a> {
    pub source: String,
    layouts: Vec<&'a Layout<'a>>,
    rules: RuleSet,
}

impl Suite {
    /// Draws until `count` blocks are declared. Those that the language cannot express are left out.
    pub fn batch<'a>(&self, arena: &'a Bump, seed: u64, count: u32) -> Batch<'a> {
        let runtime_arrays = self.options.runtime_arrays && !self.is_uniform;
        let generator = Generator::new(seed, Options { runtime_arrays, ..self.options.clone() });
        let mut builder = Builder { arena, rules: self.rules, generator, blocks: 0 };
        let (mut declarations, mut layouts) = ((self.start)(), Vec::new());
        while let binding = layouts.len() as u32
            && binding < count
        {
            assert!(builder.blocks < 20 * count, "{}: nearly every block is refused", self.name);
            let layout = builder.block();
            let buffer = if self.is_uniform {
                Buffer::Uniform { set: 1, binding }
            } else {
                Buffer::Storage { set: 1, binding }
            };
            let variable = format!("block{binding}");
            if let Ok(more) = declarations.clone().block_with(self.rules, layout, &variable, buffer)
            {
                declarations = more;
                layouts.push(layout);
            }
        }
        Batch { source: declarations.to_string(), layouts, rules: self.rules }
    }
}

impl Batch<'_> {
    /// Holds each block against what came back.
    pub fn verdicts(&self, shader: &Shader) -> Vec<Result<(), String>> {
        let verdict = |(binding, ours): (u32, &&Layout<'_>)| {
            let block = shader.block((1, binding)).map_err(|error| error.to_string())?;
            // A sized type in a structured buffer comes back as an array of it.
            let theirs = match block.layout.members() {
                [only @ Member { name: "", .. }] if ours.runtime_array().is_none() => {
                    let stride = self.rules.stride(ours).map_err(|error| error.to_string())?;
                    if only.layout.runtime_array().map(|array| array.stride()) != Some(stride) {
                        return Err(format!("binding {binding} does not have stride {stride}"));
                    }
                    only.layout.innermost()
                }
                _ => block.layout,
            };
            let declared = Declared {
                layout: theirs,
                rules: None,
                ..shader.find((1, binding)).map_err(|error| error.to_string())?[0]
            };
            sentences(&Subject::new(self.rules, ours), &[declared]).pop().map_or(Ok(()), Err)
        };
        (0..).zip(&self.layouts).map(verdict).collect()
    }
}

struct Builder<'a> {
    arena: &'a Bump,
    rules: RuleSet,
    generator: Generator,
    blocks: u32,
}

impl<'a> Builder<'a> {
    fn block(&mut self) -> &'a Layout<'a> {
        self.blocks += 1;
        let block = self.generator.block();
        self.arena.alloc(self.structure(&block))
    }

    fn structure(&mut self, declared: &Struct) -> Layout<'a> {
        let mut builder = StructBuilder::new(self.rules);
        let mut members: Vec<Member<'a>> = Vec::new();
        for (name, ty) in &declared.fields {
            let layout = self.any(ty);
            let awkward = AWKWARD_NAMES.get(self.generator.below(200) as usize);
            let name = match awkward.filter(|name| members.iter().all(|other| other.name != **name))
            {
                Some(awkward) => awkward,
                // The members of all cbuffers share one scope.
                None => &*self.arena.alloc_str(&format!("{name}_{}", self.blocks)),
            };
            let placement = self.placement(layout, builder);
            let offset = builder.place(layout, placement).expect("the placement is legal");
            members.push(Member { offset, placement, ..Member::new(name, layout) });
        }
        let name = self.arena.alloc_str(&declared.name);
        builder.finish(name, self.arena.alloc_slice_copy(&members)).expect("it has a member")
    }

    /// Now and then, an attribute that moves a field.
    fn placement(&mut self, layout: &Layout<'_>, mut builder: StructBuilder) -> Placement {
        let natural = Placement::NATURAL;
        match self.generator.below(24) {
            0 => Placement { align: Some(16 << self.generator.below(2)), ..natural },
            1 if !matches!(layout.kind, Kind::Array { len: None, .. }) => {
                Placement { size: Some(layout.size + 4 * self.generator.below(6)), ..natural }
            }
            2 => {
                let offset = builder.place(layout, natural).expect("the type is legal");
                Placement { offset: Some(offset + 32), ..natural }
            }
            _ => natural,
        }
    }

    fn any(&mut self, ty: &Type) -> &'a Layout<'a> {
        let rules = self.rules;
        let layout = match ty {
            Type::Scalar(component) => rules.scalar(*component),
            Type::Vector(component, len) => rules.vector(*component, *len),
            Type::Matrix(matrix) => rules.matrix(*matrix),
            Type::Array(element, Some(len)) => rules.array(self.any(element), *len),
            Type::Array(element, None) => rules.runtime_array(self.any(element)),
            Type::Struct(inner) => Ok(self.structure(inner)),
        };
        self.arena.alloc(layout.expect("the generator draws valid types"))
    }
}
