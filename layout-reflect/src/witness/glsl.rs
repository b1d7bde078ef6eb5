//! Gives naga's GLSL front end one block. Where naga is wrong about a type or refuses it, it gets a
//! type that the GLSL specification lays out in the same way.

use std::collections::HashMap;
use std::fmt::Write;

use naga::front::glsl::{Frontend, Options};
use naga::{Handle, ShaderStage};
use stridewise_core::layout::{
    Component, Kind, Language, Layout, Matrix, Placement, RuleSet, RuntimeArray,
};

use super::{Judge, OTHER_TYPE, Witness, agree};

pub(super) fn judge(block: &Layout<'_>, rules: RuleSet) -> Result<Witness, String> {
    match Speller::new(rules).shader(block) {
        Ok(source) => judge_source(&source, rules, block),
        Err(reason) => Ok(Witness::CannotJudge(reason)),
    }
}

/// The length of the array that naga is given for a type, if it is given one. Zero stands for `[]`.
fn spelled_len(layout: &Layout<'_>, rules: RuleSet) -> Option<u64> {
    match layout.kind {
        Kind::Array { len, .. } => Some(len.unwrap_or(0)),
        // naga rounds the alignment of an array up to 16, but forgets to for a struct.
        Kind::Struct { .. } if rules == RuleSet::Std140 => Some(1),
        // naga refuses these in std140 and in any struct. Rule 5 makes them arrays of vectors.
        Kind::Matrix { matrix, .. } => {
            let (count, len) = matrix.stored_vectors();
            (len == 2 || matrix.component == Component::F16).then_some(count)
        }
        _ => None,
    }
}

/// Text, or why naga cannot judge.
type Spelled = Result<String, &'static str>;

/// Writes the shader for naga. Its names are generated, since naga reserves more than glslang.
struct Speller {
    rules: RuleSet,
    source: String,
    /// The name of each struct, by its members.
    structs: HashMap<String, String>,
}

impl Speller {
    fn new(rules: RuleSet) -> Self {
        Self { rules, source: "#version 450\n".to_owned(), structs: HashMap::new() }
    }

    fn shader(mut self, block: &Layout<'_>) -> Spelled {
        // The stride of an array of a sized struct shows its padded size too.
        let members = match block.runtime_array() {
            Some(_) => self.members(block)?,
            None => format!("{} whole[1];", self.element(block)?),
        };
        let (source, rules) = (self.source, self.rules.name());
        Ok(format!(
            "{source}layout({rules}, binding = 0) buffer B {{ {members} }} b;\nvoid main() {{}}"
        ))
    }

    fn members(&mut self, layout: &Layout<'_>) -> Spelled {
        let mut text = String::new();
        for (index, member) in layout.members().iter().enumerate() {
            if member.placement != Placement::NATURAL {
                return Err("naga has no `offset` or `align` qualifier");
            }
            text += &self.member(member.layout, index)?;
        }
        Ok(text)
    }

    fn member(&mut self, layout: &Layout<'_>, index: usize) -> Spelled {
        let element = self.element(layout)?;
        Ok(match spelled_len(layout, self.rules) {
            None => format!("{element} m{index}; "),
            Some(0) => format!("{element} m{index}[]; "),
            Some(len) => format!("{element} m{index}[{len}]; "),
        })
    }

    /// The type's name, less the one dimension of `spelled_len`.
    fn element(&mut self, layout: &Layout<'_>) -> Spelled {
        let members = match layout.kind {
            Kind::Scalar(component) => return self.numeric(component, 1, 1),
            Kind::Vector { component, len } => return self.numeric(component, 1, len),
            Kind::Matrix { matrix, .. } => {
                let (count, len) = matrix.stored_vectors();
                let is_array = spelled_len(layout, self.rules).is_some();
                return self.numeric(matrix.component, if is_array { 1 } else { count }, len);
            }
            // naga reverses `a[2][3]`, so each inner dimension goes in a struct of its own.
            Kind::Array { element, .. } => match spelled_len(element, self.rules) {
                Some(_) => self.member(element, 0)?,
                None => return self.element(element),
            },
            Kind::Struct { .. } => self.members(layout)?,
        };
        let name = format!("T{}", self.structs.len());
        let name = self.structs.entry(members).or_insert_with_key(|members| {
            _ = writeln!(self.source, "struct {name} {{ {members}}};");
            name
        });
        Ok(name.clone())
    }

    /// A float type of the same shape and component size, since naga's `bool` has one byte and it
    /// has no sized integers.
    fn numeric(&self, component: Component, columns: u64, rows: u64) -> Spelled {
        let component = match component {
            Component::I8 | Component::U8 => return Err("naga has no 8-bit types"),
            Component::I16 | Component::U16 | Component::F16 => Component::F16,
            Component::Bool | Component::I32 | Component::U32 | Component::F32 => Component::F32,
            Component::I64 | Component::U64 | Component::F64 | Component::Address => Component::F64,
        };
        let layout = match (columns, rows) {
            (1, 1) => self.rules.scalar(component),
            (1, _) => self.rules.vector(component, rows),
            _ => self.rules.matrix(Matrix { component, columns, rows, row_major: false }),
        };
        let layout = layout.map_err(|_| "the type is not one of GLSL's")?;
        Ok(layout.type_name(Language::Glsl).to_string())
    }
}

fn judge_source(source: &str, rules: RuleSet, block: &Layout<'_>) -> Result<Witness, String> {
    let module = Frontend::default()
        .parse(&Options::from(ShaderStage::Compute), source)
        .map_err(|errors| format!("naga refuses the block's declarations: {errors}"))?;
    let (_, variable) = module.global_variables.iter().next().ok_or(OTHER_TYPE)?;
    let judge = Comparison { naga: Judge(&module), rules };
    let name = block.type_name(Language::Glsl).to_string();
    let mut theirs = judge.naga.members(variable.ty)?;
    let mut runtime_array = None;
    if block.runtime_array().is_some() {
        judge.compare_members(&name, block, variable.ty)?;
        let last = theirs.last().ok_or(OTHER_TYPE)?;
        runtime_array = RuntimeArray::new(last.offset.into(), judge.naga.array(last.ty)?.2);
    } else {
        let (whole, _, size) = judge.naga.array(theirs[0].ty)?;
        judge.compare_members(&name, block, whole)?;
        agree(&name, "size", block.padded_size(), size)?;
        theirs = judge.naga.members(whole)?;
    }
    Ok(Witness::agreeing(block, theirs, runtime_array))
}

struct Comparison<'m> {
    naga: Judge<'m>,
    rules: RuleSet,
}

impl Comparison<'_> {
    fn compare_members(
        &self,
        path: &str,
        ours: &Layout<'_>,
        ty: Handle<naga::Type>,
    ) -> Result<(), String> {
        ours.members().iter().zip(self.naga.members(ty)?).try_for_each(|(ours, theirs)| {
            let path = format!("{path}.{}", ours.name);
            agree(&path, "offset", ours.offset, theirs.offset.into())?;
            self.compare(&path, ours.layout, theirs.ty)
        })
    }

    fn compare(&self, path: &str, ours: &Layout<'_>, ty: Handle<naga::Type>) -> Result<(), String> {
        let Some(len) = spelled_len(ours, self.rules) else {
            return match ours.kind {
                Kind::Struct { .. } => self.compare_members(path, ours, ty),
                _ => Ok(()),
            };
        };
        let (mut base, their_len, their_stride) = self.naga.array(ty)?;
        agree(path, "length", len, their_len)?;
        match ours.kind {
            Kind::Array { element, stride, .. } => {
                agree(path, "stride", stride, their_stride)?;
                if spelled_len(element, self.rules).is_some() {
                    base = self.naga.members(base)?[0].ty;
                }
                self.compare(&format!("{path}[]"), element, base)
            }
            Kind::Matrix { stride, .. } => agree(path, "matrix stride", stride, their_stride),
            _ => self.compare_members(path, ours, base),
        }
    }
}
