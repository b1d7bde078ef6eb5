//! Rust names for a shader's structs, members and constants.

use std::collections::{BTreeMap, HashSet};
use std::path::Path;

use heck::{ToShoutySnakeCase, ToSnakeCase, ToUpperCamelCase};
use stridewise_core::compare::folded;
use stridewise_core::layout::{Member, RuleSet};

use super::model::Struct;

/// The keywords of every edition that `r#` makes usable.
const KEYWORDS: &str = "abstract as async await become box break const continue do dyn else enum \
    extern false final fn for gen if impl in let loop macro match mod move mut override priv pub \
    ref return static struct trait true try type typeof unsafe unsized use virtual where while yield";

/// The keywords that it does not.
const PATH_KEYWORDS: [&str; 3] = ["crate", "self", "super"];

/// The generated file is included in the user's module, where it must not hide these.
const PRELUDE: &str = "AsMut AsRef Box Clone Copy Debug Default Drop Eq Err Extend Fn FnMut FnOnce \
    From Future Into Iterator None Ok Option Ord PartialEq PartialOrd Result Self Send Sized Some \
    String Sync ToOwned ToString TryFrom TryInto Vec Std140 Std430 Scalar Cbuffer Metal";

#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) struct FieldName {
    /// Without any `r#`.
    pub plain: String,
    /// The shader's name, where the comparison would not take `plain` for it.
    pub rename: Option<String>,
}

impl FieldName {
    /// The name that the derive records.
    pub fn in_layout(&self) -> &str {
        self.rename.as_ref().unwrap_or(&self.plain)
    }

    pub fn identifier(&self) -> String {
        let is_keyword = KEYWORDS.split(' ').any(|keyword| keyword == self.plain);
        format!("{}{}", if is_keyword { "r#" } else { "" }, self.plain)
    }
}

/// Rust warns of many identifiers beyond ASCII.
fn ascii(name: &str) -> String {
    name.replace(|c: char| !c.is_ascii_alphanumeric(), "_")
}

fn starts_with_letter(name: &str) -> bool {
    name.starts_with(|c: char| c.is_ascii_alphabetic())
}

/// `None` if nothing of the name is usable.
pub(super) fn of_type(name: &str) -> Option<String> {
    // rust-gpu names a struct by its whole path.
    let own = name.rsplit_once("::").filter(|_| !name.contains('<')).map_or(name, |(_, own)| own);
    let name = ascii(own).to_upper_camel_case();
    let is_taken = PRELUDE.split(' ').any(|taken| taken == name);
    starts_with_letter(&name).then(|| if is_taken { name + "Data" } else { name })
}

pub(super) fn of_fields(members: &[Member<'_>]) -> Vec<FieldName> {
    let mut taken = HashSet::new();
    let name = |(index, member): (usize, &Member<'_>)| {
        let wanted = match ascii(member.name).to_snake_case() {
            name if PATH_KEYWORDS.contains(&name.as_str()) => name + "_",
            name if starts_with_letter(&name) => name,
            name if !name.is_empty() => format!("_{name}"),
            _ if members.len() == 1 => "data".to_owned(),
            _ => format!("field_{index}"),
        };
        // An underscore needs no `rename`. The index is free at once, however many members clash.
        let stem = wanted.trim_end_matches('_');
        let numbered = (index..).map(|number| format!("{stem}_{number}"));
        let mut candidates = [wanted.clone(), format!("{stem}_")].into_iter().chain(numbered);
        let plain = candidates.find(|name| taken.insert(name.clone())).unwrap_or_default();
        let is_same = member.name.is_empty() || folded(member.name) == folded(&plain);
        FieldName { rename: (!is_same).then(|| member.name.to_owned()), plain }
    };
    members.iter().enumerate().map(name).collect()
}

/// Structs that want one name all get their shader's name in front. If one of them kept it, a new
/// shader could silently change which struct the name means.
pub(super) fn of_structs(structs: &[Struct<'_>]) -> Vec<String> {
    let mut rivals: BTreeMap<&str, Vec<usize>> = BTreeMap::new();
    for (index, item) in structs.iter().enumerate() {
        rivals.entry(&item.shape.name).or_default().push(index);
    }
    let mut names = vec![String::new(); structs.len()];
    for indices in rivals.values() {
        let at = |detail| indices.iter().map(move |&index| qualified(&structs[index], detail));
        let distinct = |&detail: &Detail| at(detail).collect::<HashSet<_>>().len();
        // Of equals, `max_by_key` takes the last: the shortest names.
        let details = [Detail::FolderAndStage, Detail::Stage, Detail::File, Detail::None];
        let detail = details.into_iter().max_by_key(distinct).unwrap_or(Detail::None);
        for (&index, name) in indices.iter().zip(at(detail)) {
            names[index] = name;
        }
    }

    // A struct also takes the names of its mirrors. Those that kept their own name choose first.
    let mut order: Vec<usize> = (0..structs.len()).collect();
    order.sort_by_key(|&index| names[index] != structs[index].shape.name);
    let mut taken = HashSet::new();
    let mut next_numbers: BTreeMap<String, usize> = BTreeMap::new();
    for index in order {
        let wanted = names[index].clone();
        let number = next_numbers.entry(wanted.clone()).or_insert(2);
        while with_mirrors(&names[index]).any(|name| taken.contains(&name)) {
            names[index] = format!("{wanted}{number}");
            *number += 1;
        }
        taken.extend(with_mirrors(&names[index]));
    }
    names
}

fn with_mirrors(name: &str) -> impl Iterator<Item = String> {
    let suffixes = RuleSet::ALL.map(RuleSet::derive_name).into_iter().chain([""]);
    suffixes.map(move |suffix| format!("{name}{suffix}"))
}

#[derive(Clone, Copy)]
enum Detail {
    None,
    File,
    Stage,
    FolderAndStage,
}

fn qualified(item: &Struct<'_>, detail: Detail) -> String {
    let path = Path::new(item.shaders[0].name());
    let prefix = match detail {
        Detail::None => return item.shape.name.clone(),
        Detail::File => of_shader(path, false).split('.').next().unwrap_or_default().to_owned(),
        Detail::Stage => of_shader(path, false),
        Detail::FolderAndStage => of_shader(path, true),
    };
    let name = format!("{prefix} {}", item.shape.name);
    of_type(&name).or_else(|| of_type(&format!("Shader {name}"))).unwrap_or_default()
}

/// The words that go in front of a name to tell its shader: `sky.vert`, or `day sky.vert`.
pub(super) fn of_shader(path: &Path, with_folder: bool) -> String {
    let text = |part: Option<&std::ffi::OsStr>| part.unwrap_or_default().display().to_string();
    let file = text(path.file_name());
    let file = file.trim_end_matches(".spv").trim_end_matches(".glsl");
    if with_folder {
        format!("{} {file}", text(path.parent().and_then(Path::file_name)))
    } else {
        file.to_owned()
    }
}

/// `None` if nothing of the name is usable.
pub(super) fn of_constant(name: &str) -> Option<String> {
    let name = ascii(name).to_shouty_snake_case();
    starts_with_letter(&name).then_some(name)
}

/// The name that a constant wants, and the words that tell its shader.
pub(super) struct Wish {
    pub name: String,
    pub prefix: String,
}

/// As with structs, constants that want one name all get their shader's name in front.
pub(super) fn of_constants<'w>(wishes: impl Iterator<Item = &'w Wish>) -> Vec<String> {
    let (mut rivals, mut names) = (BTreeMap::<&str, Vec<_>>::new(), Vec::new());
    for Wish { name, prefix } in wishes {
        rivals.entry(name).or_default().push((names.len(), prefix));
        names.push(name.clone());
    }
    let mut order = Vec::new();
    for (name, rivals) in &rivals {
        for &(index, prefix) in rivals {
            if rivals.len() > 1 {
                let prefixed = of_constant(&format!("{prefix} {name}"));
                let prefixed = prefixed.or_else(|| of_constant(&format!("shader {prefix} {name}")));
                names[index] = prefixed.unwrap_or_default();
            }
            order.push(index);
        }
    }
    // Those that kept their own name choose first.
    order.sort_by_key(|&index| !rivals.contains_key(names[index].as_str()));
    let mut taken = HashSet::new();
    for (rank, index) in order.into_iter().enumerate() {
        let wanted = names[index].clone();
        let numbered = (rank..).map(|number| format!("{wanted}_{number}"));
        let mut candidates = [wanted.clone()].into_iter().chain(numbered);
        names[index] = candidates.find(|name| taken.insert(name.clone())).unwrap_or_default();
    }
    names
}
