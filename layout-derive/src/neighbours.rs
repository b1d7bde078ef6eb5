//! Which other libraries may write a struct, going by its other derives and their attributes.

use std::cell::RefCell;
use std::fs;
use std::path::PathBuf;
use std::rc::Rc;
use std::time::SystemTime;

use proc_macro2::{Span, TokenStream};
use syn::{Attribute, LitInt, Meta};

use crate::spelling;
use crate::syntax::{Data, Item};

const CASTING_DERIVES: [&str; 8] = [
    "Pod",
    "NoUninit",
    "AnyBitPattern",
    "CheckedBitPattern",
    "IntoBytes",
    "AsBytes",
    "FromBytes",
    "BufferContents",
];

pub struct Neighbours {
    /// bytemuck, zerocopy or vulkano may cast it.
    pub casts: bool,
    /// encase may write it.
    pub has_encase: bool,
}

impl Neighbours {
    pub fn of(item: &Item) -> Self {
        let Data::Struct(fields) = &item.data else {
            return Self { casts: derives(item).iter().any(|name| casts(name)), has_encase: false };
        };
        let derives = derives(item);
        Self {
            casts: derives.iter().any(|name| casts(name)),
            has_encase: derives.iter().any(|name| name == "ShaderType")
                || fields.iter().any(|field| EncaseOptions::parse(&field.attrs).is_given),
        }
    }
}

/// Whether the item derives one of `names`.
pub fn derives_any(item: &Item, names: &[&str]) -> bool {
    derives(item).iter().any(|name| names.contains(&name.as_str()))
}

fn casts(derive: &str) -> bool {
    CASTING_DERIVES.contains(&derive)
}

/// The words of the item's `derive` attributes. rustc hands a derive only those that come after its
/// own, and no trait can be asked about without a dependency on its crate. So the others are read
/// from the source: around this derive's name, and before the struct's, which differ in a macro.
fn derives(item: &Item) -> Vec<String> {
    let later = lists(&item.attrs, "derive").flat_map(spelling::words).map(|word| word.to_string());
    let mut words: Vec<String> = later.collect();
    for span in [Span::call_site(), item.ident.span()] {
        words.extend(attributes_around(span).iter().flat_map(|text| derived_in(text)));
    }
    words
}

fn derived_in(attributes: &str) -> Vec<String> {
    let lists = attributes
        .split("derive")
        .skip(1)
        .filter_map(|after| after.trim_start().strip_prefix('(')?.split(')').next());
    let words = lists.flat_map(|list| list.split(|c: char| !c.is_alphanumeric() && c != '_'));
    words.map(str::to_owned).collect()
}

/// The code around `span` from the end of the item before, to the start of this item's body.
fn attributes_around(span: Span) -> Option<String> {
    if !proc_macro::is_available() {
        return None;
    }
    let span = span.unwrap();
    let lines = code_lines(span.local_file()?)?;
    let (before, line) = lines.split_at_checked(span.line().checked_sub(1)?)?;
    let (line, after) = line.split_first()?;
    let column = line.char_indices().nth(span.column().saturating_sub(1))?.0;
    let is_boundary = |c: char| matches!(c, '{' | '}' | ';');

    let mut pieces = Vec::new();
    for text in [&line[..column]].into_iter().chain(before.iter().rev().map(String::as_str)) {
        pieces.push(text.rsplit(is_boundary).next()?);
        if text.contains(is_boundary) {
            break;
        }
    }
    pieces.reverse();
    for text in [&line[column..]].into_iter().chain(after.iter().map(String::as_str)) {
        pieces.push(text.split(is_boundary).next()?);
        if text.contains(is_boundary) {
            break;
        }
    }
    Some(pieces.concat())
}

type Stamp = (PathBuf, SystemTime, u64);

thread_local! {
    static LAST_FILE: RefCell<Option<(Stamp, Rc<[String]>)>> = const { RefCell::new(None) };
}

/// A source file's lines. A file may hold thousands of structs, so the last one is kept.
fn code_lines(path: PathBuf) -> Option<Rc<[String]>> {
    let metadata = fs::metadata(&path).ok()?;
    let stamp = (path, metadata.modified().ok()?, metadata.len());
    LAST_FILE.with_borrow_mut(|last| {
        if last.as_ref().is_none_or(|(known, _)| *known != stamp) {
            let code =
                blank_out_text(fs::read_to_string(&stamp.0).ok()?.trim_start_matches('\u{feff}'));
            *last = Some((stamp, code.split_inclusive('\n').map(str::to_owned).collect()));
        }
        last.as_ref().map(|(_, lines)| Rc::clone(lines))
    })
}

/// Rust source with spaces for its comments, strings and characters, and the same lines and columns.
fn blank_out_text(mut source: &str) -> String {
    let mut code = String::with_capacity(source.len());
    while let Some(start) = source.find(['/', '"', '\'']) {
        let (before, rest) = source.split_at(start);
        code += before;
        let (text, after) = rest.split_at(text_len(before, rest).unwrap_or(rest.len()));
        code.extend(text.chars().map(|c| if c == '\n' { c } else { ' ' }));
        source = after;
    }
    code + source
}

/// The length of the comment or literal that `rest` starts with, or 1 for a mere slash or tick.
fn text_len(before: &str, rest: &str) -> Option<usize> {
    let hashes = &before[before.trim_end_matches('#').len()..];
    let is_raw = before.trim_end_matches('#').ends_with('r');
    match rest.as_bytes() {
        [b'/', b'/', ..] => rest.find('\n'),
        [b'/', b'*', ..] => {
            let mut end = 2;
            while !rest[end..].starts_with("*/") {
                let next = &rest[end..];
                end += if next.starts_with("/*") {
                    text_len("", next)?
                } else {
                    next.chars().next()?.len_utf8()
                };
            }
            Some(end + 2)
        }
        [b'"', ..] if is_raw => Some(rest[1..].find(&format!("\"{hashes}"))? + 2 + hashes.len()),
        [quote @ b'"', ..] | [quote @ b'\'', b'\\', ..] | [quote @ b'\'', _, b'\'', ..] => {
            let mut end = 1;
            while rest.as_bytes().get(end)? != quote {
                end += if rest.as_bytes()[end] == b'\\' { 2 } else { 1 };
            }
            Some(end + 1)
        }
        _ => Some(1),
    }
}

/// What is in the parentheses of each attribute of this name.
pub fn lists<'a>(
    attributes: &'a [Attribute],
    name: &'a str,
) -> impl Iterator<Item = TokenStream> + 'a {
    attributes.iter().filter_map(move |attribute| match &attribute.meta {
        Meta::List(list) if list.path.is_ident(name) => Some(list.tokens.clone()),
        _ => None,
    })
}

/// `#[shader(align(16), size(32))]`, or `#[align(16)]` and `#[size(32)]` before encase 0.12.
#[derive(Default)]
pub struct EncaseOptions {
    pub align: u64,
    pub size: u64,
    pub is_given: bool,
}

impl EncaseOptions {
    /// What cannot be parsed is for another derive, or for encase to refuse.
    pub fn parse(attributes: &[Attribute]) -> Self {
        let mut this = Self::default();
        for name in ["align", "size"] {
            let inner = lists(attributes, "shader").flat_map(|list| {
                let tokens: Vec<_> = list.into_iter().collect();
                let pairs = tokens.windows(2).filter_map(|pair| match pair {
                    [word, proc_macro2::TokenTree::Group(value)] if word.to_string() == name => {
                        Some(value.stream())
                    }
                    _ => None,
                });
                pairs.collect::<Vec<_>>()
            });
            for value in inner.chain(lists(attributes, name)) {
                this.is_given |= value.to_string() == "runtime";
                if let Some(number) = integer(value) {
                    *(if name == "align" { &mut this.align } else { &mut this.size }) = number;
                    this.is_given = true;
                }
            }
        }
        this
    }
}

/// The binding of Bevy's `#[uniform(0)]`.
pub fn uniform_binding(attributes: &[Attribute]) -> Option<u64> {
    lists(attributes, "uniform").find_map(|list| integer(list.into_iter().take(1).collect()))
}

fn integer(tokens: TokenStream) -> Option<u64> {
    syn::parse2::<LitInt>(tokens).ok()?.base10_parse().ok()
}

#[cfg(test)]
mod tests {
    use super::{blank_out_text, derived_in};

    #[test]
    fn text_is_no_code() {
        let source = "a /* { /* ; */ } */ b // derive(X);\n'\"' '\\'' &'c \"\\\";\" r#\"\";\"# é/2";
        let code = blank_out_text(source);
        assert_eq!(
            code.split_whitespace().collect::<Vec<_>>(),
            ["a", "b", "&", "c", "r#", "é", "2"]
        );
        assert_eq!(code.chars().position(|c| c == 'é'), source.chars().position(|c| c == 'é'));
    }

    #[test]
    fn only_derives_count() {
        let words = derived_in("#[cfg_attr(x, derive (a::B,\n C))] #[reflect(Pod)] struct S");
        assert_eq!(
            words.iter().filter(|word| !word.is_empty()).collect::<Vec<_>>(),
            ["a", "B", "C"]
        );
    }
}
