//! Makes a whole shader of the few declarations that someone types or pastes.

use std::borrow::Cow;

/// The members after the last struct become a std430 block, or else that struct does. A shader with
/// blocks or functions of its own, or a binary, stays as it is.
pub fn glsl(bytes: &[u8]) -> Cow<'_, [u8]> {
    let text = String::from_utf8_lossy(bytes);
    let text = text.trim_start_matches('\u{feff}');
    let code = without_comments(text);
    let is_shader = code.contains("#version")
        || ["uniform", "buffer", "void"].iter().any(|word| find_word(&code, word).is_some());
    if is_shader || bytes.contains(&0) || code.trim().is_empty() {
        return bytes.into();
    }

    let structs_end = code.rfind('}').map_or(0, |brace| {
        code.len() - code[brace + 1..].trim_start().trim_start_matches(';').len()
    });
    let members = code[structs_end..].trim_start();
    let (before, head, after, tail) = match find_word(&code, "struct") {
        Some(at) if members.is_empty() => (&text[..at], "", &text[at + "struct".len()..], ""),
        _ if members.starts_with('#') => {
            (&text[..structs_end], " Block {\n", &text[structs_end..], "};")
        }
        _ => (&text[..structs_end], " Block { ", &text[structs_end..], "};"),
    };
    let semicolon = if code.trim_end().ends_with(';') { "" } else { ";" };
    format!("{before}layout(std430) buffer{head}{after}\n{semicolon}{tail}\n").into_bytes().into()
}

/// The same for WGSL, with a storage buffer. A shader with variables or functions stays as it is.
pub fn wgsl(bytes: &[u8]) -> Cow<'_, [u8]> {
    let text = String::from_utf8_lossy(bytes);
    let text = text.trim_start_matches('\u{feff}');
    let code = without_comments(text);
    if ["var", "fn"].iter().any(|word| find_word(&code, word).is_some()) || bytes.contains(&0) {
        return bytes.into();
    }
    let members_start = code.rfind(['}', ';']).map_or(0, |end| end + 1);
    let (source, name) = match find_word(&code, "struct") {
        _ if !code[members_start..].trim().is_empty() => {
            let (before, members) = text.split_at(members_start);
            (format!("{before}struct Block {{ {members}\n}}"), "Block")
        }
        Some(at) => (text.to_owned(), code[at + "struct".len()..].split('{').next().unwrap_or("")),
        None => return bytes.into(),
    };
    format!("{source}\n@group(0) @binding(0) var<storage> block: {name};\n").into_bytes().into()
}

/// The position of the last `word` that is not part of a longer name.
fn find_word(code: &str, word: &str) -> Option<usize> {
    let continues = |c: char| c.is_alphanumeric() || c == '_';
    code.rmatch_indices(word).map(|(at, _)| at).find(|&at| {
        !code[..at].ends_with(continues) && !code[at + word.len()..].starts_with(continues)
    })
}

/// Spaces take the comments' place, so that positions stay the same.
fn without_comments(text: &str) -> String {
    let (mut code, mut rest) = (String::new(), text);
    while let Some(slash) = rest.find('/') {
        code += &rest[..slash];
        rest = &rest[slash..];
        let len = match rest.as_bytes().get(1) {
            Some(b'/') => rest.find(['\n', '\r']).unwrap_or(rest.len()),
            Some(b'*') => rest[2..].find("*/").map_or(rest.len(), |end| end + 4),
            _ => 1,
        };
        code += &" ".repeat(len);
        rest = &rest[len..];
    }
    code + rest
}
