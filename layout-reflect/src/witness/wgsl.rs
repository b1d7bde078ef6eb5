//! Gives naga's WGSL front end one block, spelled from its types and attributes alone.

use std::collections::HashMap;
use std::fmt::Write;
use std::ptr;

use naga::Handle;
use stridewise_core::layout::{Kind, Language, Layout, Member, RuntimeArray};

use super::{Judge, OTHER_TYPE, Witness, agree};

pub(super) fn judge(block: &Layout<'_>) -> Result<Witness, String> {
    let mut speller =
        Speller { source: "enable f16, wgpu_int16;\n".to_owned(), structs: HashMap::new() };
    let ty = speller.name_of(block);
    let source = format!("{}@group(0) @binding(0) var<storage> b: {ty};", speller.source);
    let module = naga::front::wgsl::parse_str(&source)
        .map_err(|error| format!("naga refuses the block's declarations: {error}"))?;
    let (_, variable) = module.global_variables.iter().next().ok_or(OTHER_TYPE)?;
    let judge = Judge(&module);
    compare(&judge, block.type_name(Language::Wgsl).as_str(), block, variable.ty)?;
    let theirs = judge.members(variable.ty)?;
    let runtime_array = match theirs.last().filter(|_| block.runtime_array().is_some()) {
        Some(last) => RuntimeArray::new(last.offset.into(), judge.array(last.ty)?.2),
        None => None,
    };
    Ok(Witness::agreeing(block, theirs, runtime_array))
}

/// Its names are generated, since modules may each have a struct of one name.
struct Speller<'a> {
    source: String,
    structs: HashMap<*const [Member<'a>], String>,
}

impl<'a> Speller<'a> {
    fn name_of(&mut self, layout: &Layout<'a>) -> String {
        match layout.kind {
            Kind::Array { element, len: Some(len), .. } => {
                format!("array<{}, {len}>", self.name_of(element))
            }
            Kind::Array { element, len: None, .. } => format!("array<{}>", self.name_of(element)),
            Kind::Struct { members, .. } => {
                if let Some(name) = self.structs.get(&ptr::from_ref(members)) {
                    return name.clone();
                }
                let mut text = String::new();
                for (index, member) in members.iter().enumerate() {
                    text.extend(member.placement.align.map(|align| format!("@align({align}) ")));
                    text.extend(member.placement.size.map(|size| format!("@size({size}) ")));
                    _ = write!(text, "m{index}: {}, ", self.name_of(member.layout));
                }
                let name = format!("T{}", self.structs.len());
                _ = writeln!(self.source, "struct {name} {{ {text}}}");
                self.structs.insert(members, name.clone());
                name
            }
            _ => layout.type_name(Language::Wgsl).to_string(),
        }
    }
}

fn compare(
    judge: &Judge<'_>,
    path: &str,
    ours: &Layout<'_>,
    ty: Handle<naga::Type>,
) -> Result<(), String> {
    if let Kind::Array { element, stride, .. } = ours.kind {
        let (base, _, theirs) = judge.array(ty)?;
        agree(path, "stride", stride, theirs)?;
        return compare(judge, &format!("{path}[]"), element, base);
    }
    if ours.members().is_empty() {
        return Ok(());
    }
    ours.members().iter().zip(judge.members(ty)?).try_for_each(|(ours, theirs)| {
        let path = format!("{path}.{}", ours.name);
        agree(&path, "offset", ours.offset, theirs.offset.into())?;
        compare(judge, &path, ours.layout, theirs.ty)
    })
}
