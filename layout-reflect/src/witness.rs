//! naga as a second witness to the offsets of a GLSL block.
//!
//! naga cannot parse most real shaders, so it is given one block at a time, spelled from the types
//! alone: no offset or stride of ours reaches it. Where it is wrong about a type or refuses it, it
//! gets a type that the GLSL specification lays out in the same way.

use std::collections::HashMap;
use std::fmt::Write;

use naga::front::glsl::{Frontend, Options};
use naga::{ArraySize, Handle, ShaderStage, StructMember, TypeInner};
use stridewise_core::compare::Declared;
use stridewise_core::layout::{
    Component, Kind, Language, Layout, Matrix, Placement, RuleSet, RuntimeArray,
};

use crate::{Error, Shader};

/// What naga says of a block, where it does not disagree.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Witness {
    /// naga gives the same offsets, lengths and strides at every depth. The numbers are its own.
    Agrees {
        /// The name and offset of each outermost member.
        members: Vec<(String, u64)>,
        /// The offset and stride of the runtime array.
        runtime_array: Option<RuntimeArray>,
    },
    /// naga cannot judge the block, for this reason.
    CannotJudge(&'static str),
}

impl Shader {
    /// Holds a block, or a struct inside one, from [`Shader::find`] against naga's reflection of
    /// the same declarations. A disagreement is an error.
    pub fn ask_naga(&self, declared: &Declared<'_>) -> Result<Witness, Error> {
        let rules = match (self.language(), declared.rules) {
            (Language::Glsl, Some(rules @ (RuleSet::Std140 | RuleSet::Std430))) => rules,
            (Language::Glsl, Some(_)) => {
                return Ok(Witness::CannotJudge("naga has no scalar layout"));
            }
            _ => return Ok(Witness::CannotJudge("the shader is not GLSL source")),
        };
        let source = match Speller::new(rules).shader(declared.layout) {
            Ok(source) => source,
            Err(reason) => return Ok(Witness::CannotJudge(reason)),
        };
        judge(&source, rules, declared).map_err(|message| {
            Error::new(message)
                .at_origin(declared.origin)
                .with_help("one of the two has a bug: please report the block to stridewise")
        })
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
        // naga multiplies sizes in 32 bits, unchecked, and by several times their own size.
        if block.min_binding_size().map_or(true, |size| size > 1 << 27) {
            return Err("naga's sizes have 32 bits");
        }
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

fn judge(source: &str, rules: RuleSet, declared: &Declared<'_>) -> Result<Witness, String> {
    let block = declared.layout;
    let module = Frontend::default()
        .parse(&Options::from(ShaderStage::Compute), source)
        .map_err(|errors| format!("naga refuses the block's declarations: {errors}"))?;
    let (_, variable) = module.global_variables.iter().next().ok_or(OTHER_TYPE)?;
    let judge = Judge { module: &module, rules };
    let name = block.type_name(Language::Glsl).to_string();
    let mut theirs = judge.members(variable.ty)?;
    let mut runtime_array = None;
    if block.runtime_array().is_some() {
        judge.compare_members(&name, block, variable.ty)?;
        let last = theirs.last().ok_or(OTHER_TYPE)?;
        runtime_array = RuntimeArray::new(last.offset.into(), judge.array(last.ty)?.2);
    } else {
        let (whole, _, size) = judge.array(theirs[0].ty)?;
        judge.compare_members(&name, block, whole)?;
        agree(&name, "size", block.padded_size(), size)?;
        theirs = judge.members(whole)?;
    }
    let members = block.members().iter().zip(theirs);
    let members = members.map(|(ours, theirs)| (ours.name.to_owned(), theirs.offset.into()));
    Ok(Witness::Agrees { members: members.collect(), runtime_array })
}

const OTHER_TYPE: &str = "naga reads another type than it was given";

struct Judge<'m> {
    module: &'m naga::Module,
    rules: RuleSet,
}

impl<'m> Judge<'m> {
    fn members(&self, ty: Handle<naga::Type>) -> Result<&'m [StructMember], &'static str> {
        match &self.module.types[ty].inner {
            TypeInner::Struct { members, .. } => Ok(members),
            _ => Err(OTHER_TYPE),
        }
    }

    /// The element, the length or zero, and the stride.
    fn array(
        &self,
        ty: Handle<naga::Type>,
    ) -> Result<(Handle<naga::Type>, u64, u64), &'static str> {
        let TypeInner::Array { base, size, stride } = self.module.types[ty].inner else {
            return Err(OTHER_TYPE);
        };
        let len = if let ArraySize::Constant(len) = size { len.get() } else { 0 };
        Ok((base, len.into(), stride.into()))
    }

    fn compare_members(
        &self,
        path: &str,
        ours: &Layout<'_>,
        ty: Handle<naga::Type>,
    ) -> Result<(), String> {
        ours.members().iter().zip(self.members(ty)?).try_for_each(|(ours, theirs)| {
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
        let (mut base, their_len, their_stride) = self.array(ty)?;
        agree(path, "length", len, their_len)?;
        match ours.kind {
            Kind::Array { element, stride, .. } => {
                agree(path, "stride", stride, their_stride)?;
                if spelled_len(element, self.rules).is_some() {
                    base = self.members(base)?[0].ty;
                }
                self.compare(&format!("{path}[]"), element, base)
            }
            Kind::Matrix { stride, .. } => agree(path, "matrix stride", stride, their_stride),
            _ => self.compare_members(path, ours, base),
        }
    }
}

fn agree(path: &str, what: &str, ours: u64, theirs: u64) -> Result<(), String> {
    match ours == theirs {
        true => Ok(()),
        false => Err(format!("`{path}` has {what} {ours} in stridewise, but {theirs} in naga")),
    }
}
