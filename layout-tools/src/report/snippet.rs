//! Makes a whole shader of the few declarations that someone types or pastes.
//!
//! ```
//! use stridewise_reflect::Reader;
//! use stridewise_tools::report::snippet;
//!
//! let shader = Reader::new().read_bytes("typed", &snippet::glsl(b"float a; vec3 b;"))?;
//! assert_eq!(shader.blocks()[0].layout.members()[1].offset, 16);
//! # Ok::<(), stridewise_reflect::Error>(())
//! ```

use std::borrow::Cow;

use stridewise_core::layout::Language;
use stridewise_reflect::__private::words;

/// The members after the last struct become a std430 block, or else that struct does. A shader with
/// blocks or functions of its own, or a binary, stays as it is.
pub fn glsl(bytes: &[u8]) -> Cow<'_, [u8]> {
    let text = String::from_utf8_lossy(bytes);
    let text = text.trim_start_matches('\u{feff}');
    let words = words(Language::Glsl, text);
    let is_shader = last_of(&words, &["uniform", "buffer", "void"]).is_some()
        || words.windows(2).any(|pair| (pair[0].1, pair[1].1) == ("#", "version"));
    let Some(&(_, last)) = words.last().filter(|_| !is_shader && !bytes.contains(&0)) else {
        return bytes.into();
    };
    let mut members = &words[last_of(&words, &["}"]).map_or(0, |brace| brace + 1)..];
    if let [(_, ";"), rest @ ..] = members {
        members = rest;
    }
    let mut start = words[..words.len() - members.len()].last().map_or(0, |&(at, _)| at + 1);
    // These stay outside the block, since a file that is included may declare structs.
    while let [(at, "#"), (_, "define" | "extension" | "include" | "pragma" | "undef"), ..] =
        members
    {
        start = line_after(text, *at);
        members = &members[members.partition_point(|&(at, _)| at < start)..];
    }
    let (before, head, after, tail) = match (members, last_of(&words, &["struct"])) {
        ([], Some(index)) => {
            let at = words[index].0;
            (&text[..at], "", &text[at + "struct".len()..], "")
        }
        ([], None) => return bytes.into(),
        // A directive must start its line, so only here do the lines move down by one.
        (&[(at, "#"), ..], _) if !text[start..at].contains(['\n', '\r']) => {
            (&text[..start], " Block {\n", &text[start..], "};")
        }
        _ => (&text[..start], " Block { ", &text[start..], "};"),
    };
    let semicolon = if last == ";" { "" } else { ";" };
    format!("{before}layout(std430) buffer{head}{after}\n{semicolon}{tail}\n").into_bytes().into()
}

/// The same for WGSL, with a storage buffer. A shader with variables or functions stays as it is.
pub fn wgsl(bytes: &[u8]) -> Cow<'_, [u8]> {
    let text = String::from_utf8_lossy(bytes);
    let text = text.trim_start_matches('\u{feff}');
    let words = words(Language::Wgsl, text);
    if last_of(&words, &["var", "fn"]).is_some() || bytes.contains(&0) {
        return bytes.into();
    }
    let end = last_of(&words, &["}", ";"]);
    let (source, name) = match last_of(&words, &["struct"]).and_then(|at| words.get(at + 1)) {
        _ if end.map_or(0, |end| end + 1) < words.len() => {
            let (before, members) = text.split_at(end.map_or(0, |end| words[end].0 + 1));
            (format!("{before}struct Block {{ {members}\n}}"), "Block")
        }
        Some(&(_, name)) => (text.to_owned(), name),
        None => return bytes.into(),
    };
    format!("{source}\n@group(0) @binding(0) var<storage> block: {name};\n").into_bytes().into()
}

/// Whether text that has no file name is GLSL or WGSL, by the first word that only one of them has.
pub fn language(text: &str) -> Language {
    const GLSL_BEFORE_A_NAME: &[&str] = &[
        "uniform", "buffer", "void", "float", "int", "uint", "bool", "vec2", "vec3", "vec4", "mat4",
    ];
    let words = words(Language::Wgsl, text.trim_start_matches('\u{feff}'));
    let word = |at: usize| words.get(at).map_or("", |&(_, word)| word);
    let is_name = |at: usize| word(at).starts_with(|c: char| c.is_alphabetic() || c == '_');
    let sign = (0..words.len()).find_map(|at| match (word(at), word(at + 1)) {
        ("#", "version" | "extension") | ("layout", "(") | ("?", _) => Some(Language::Glsl),
        (first, _) if GLSL_BEFORE_A_NAME.contains(&first) && is_name(at + 1) => {
            Some(Language::Glsl)
        }
        ("@" | ":" | "::", _) | ("var", "<") | ("#", "import") => Some(Language::Wgsl),
        ("fn" | "alias" | "enable", _) if is_name(at + 1) => Some(Language::Wgsl),
        _ => None,
    });
    sign.unwrap_or(Language::Glsl)
}

/// The start of the next line that no backslash joins to the one at `at`.
fn line_after(text: &str, at: usize) -> usize {
    let mut end = at;
    for line in text[at..].split_inclusive('\n') {
        end += line.len();
        if !line.trim_end_matches(['\n', '\r']).ends_with('\\') {
            break;
        }
    }
    end
}

fn last_of(words: &[(usize, &str)], wanted: &[&str]) -> Option<usize> {
    words.iter().rposition(|(_, word)| wanted.contains(word))
}
