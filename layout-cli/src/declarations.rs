//! Makes a whole shader of the few declarations that someone types or pastes.

use std::borrow::Cow;

const PREAMBLE: &str = "#version 460
#extension GL_EXT_scalar_block_layout : enable
#extension GL_EXT_shader_explicit_arithmetic_types : enable
#extension GL_EXT_buffer_reference : enable
#line 1
";

/// Blocks only get a `#version`. Otherwise the members after the last struct become a std430
/// block, or else that struct does. A whole shader, or a binary, stays as it is.
pub fn complete(bytes: &[u8]) -> Cow<'_, [u8]> {
    let text = String::from_utf8_lossy(bytes);
    let text = text.trim_start_matches('\u{feff}');
    let code = without_comments(text);
    let has = |word| find_word(&code, word).is_some();
    let has_version = code.lines().any(|line| {
        line.trim().strip_prefix('#').is_some_and(|rest| rest.trim().starts_with("version"))
    });
    if has_version || bytes.contains(&0) || code.trim().is_empty() {
        return bytes.into();
    }
    if has("uniform") || has("buffer") || has("void") {
        return format!("{PREAMBLE}{text}").into_bytes().into();
    }

    let structs_end = code.rfind('}').map_or(0, |brace| {
        code.len() - code[brace + 1..].trim_start().trim_start_matches(';').len()
    });
    let has_members = !code[structs_end..].trim().is_empty();
    let (start, resume, head) = match find_word(&code, "struct") {
        Some(keyword) if !has_members => (keyword, keyword + "struct".len(), ""),
        _ => (structs_end, structs_end, " Block {"),
    };
    let semicolon = if code.trim_end().ends_with(';') { "" } else { ";" };
    let tail = if has_members { "};" } else { "" };
    // Our additions take lines of their own, so that errors quote only the user's text.
    let line = text[..start].matches('\n').count() + 1;
    let (before, after) = (&text[..start], &text[resume..]);
    let block = format!("layout(std430) buffer{head}\n#line {line}\n{after}\n{semicolon}{tail}\n");
    format!("{PREAMBLE}{before}\n#line {line}\n{block}").into_bytes().into()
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
            Some(b'/') => rest.find('\n').unwrap_or(rest.len()),
            Some(b'*') => rest[2..].find("*/").map_or(rest.len(), |end| end + 4),
            _ => 1,
        };
        code += &" ".repeat(len);
        rest = &rest[len..];
    }
    code + rest
}
