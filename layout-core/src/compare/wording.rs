//! One sentence for each kind of difference: the place, both values, then the fix.

use super::walk::{Path, Strides};
use super::{Declared, hints};
use crate::Message;
use crate::layout::{Kind, Language, Layout, Member, RuleSet};

/// What is known of the two sides beyond their members.
pub(super) struct Sides<'a> {
    pub rules: RuleSet,
    pub declared: &'a Declared<'a>,
}

impl Path<'_> {
    const fn text(&self) -> Message {
        let mut text = match self.parent {
            Some(parent) => message!(parent.text(), ".", self.name),
            None => message!(self.name),
        };
        let mut dimension = 0;
        while dimension < self.dimensions {
            say!(text, "[]");
            dimension += 1;
        }
        text
    }
}

/// "a vec3", "an int[4]", "a row-major mat4".
const fn a_type(layout: &Layout<'_>, language: Language) -> Message {
    let name = layout.type_name(language);
    if matches!(layout.innermost().kind, Kind::Matrix { matrix, .. } if matrix.row_major) {
        return message!("a row-major ", name);
    }
    let starts_with_vowel = matches!(
        name.as_str().as_bytes(),
        [b'a' | b'e' | b'i' | b'o' | b'A' | b'E' | b'I' | b'O', ..]
    );
    message!(if starts_with_vowel { "an " } else { "a " }, name)
}

/// "`Light.range` is a float at offset 16 in Rust, but a float at offset 12 in light.frag:7".
const fn both_sides(
    sides: &Sides<'_>,
    path: &Path<'_>,
    ours: &Member<'_>,
    theirs: &Member<'_>,
) -> Message {
    let language = sides.declared.language;
    message!(
        "`",
        path.text(),
        "` is ",
        a_type(ours.layout, language),
        " at offset ",
        ours.offset,
        " in Rust, but ",
        a_type(theirs.layout, language),
        " at offset ",
        theirs.offset,
        " in ",
        theirs.origin.message(),
    )
}

pub(super) const fn wrong_type(
    sides: &Sides<'_>,
    path: &Path<'_>,
    ours: &Member<'_>,
    theirs: &Member<'_>,
) -> Message {
    let mut text = message!(
        both_sides(sides, path, ours, theirs),
        "; ",
        hints::for_type(ours.layout, theirs.layout)
    );
    if let (Kind::Matrix { .. }, Kind::Matrix { .. }, Language::Glsl) =
        (ours.layout.innermost().kind, theirs.layout.innermost().kind, sides.declared.language)
        && theirs.name.is_empty()
    {
        say!(
            text,
            ", unless glslang compiled this from HLSL: stripped, that reads transposed, so check it unstripped"
        );
    }
    text
}

pub(super) const fn wrong_offset(
    sides: &Sides<'_>,
    path: &Path<'_>,
    before: &[Member<'_>],
    ours: &Member<'_>,
    theirs: &Member<'_>,
) -> Message {
    message!(
        both_sides(sides, path, ours, theirs),
        "; ",
        hints::for_offset(sides, before, ours, theirs)
    )
}

pub(super) const fn wrong_stride(
    sides: &Sides<'_>,
    path: &Path<'_>,
    strides: Strides<'_>,
    theirs: &Member<'_>,
) -> Message {
    let kind = if matches!(strides.of.kind, Kind::Matrix { .. }) { "a matrix" } else { "an array" };
    message!(
        "`",
        path.text(),
        "` has ",
        kind,
        " stride of ",
        strides.ours,
        " in Rust, but ",
        strides.theirs,
        " in ",
        theirs.origin.message(),
        "; ",
        hints::for_stride(sides, &strides),
    )
}

pub(super) const fn misnamed(path: &Path<'_>, ours: &Member<'_>, theirs: &Member<'_>) -> Message {
    message!(
        "`",
        path.text(),
        ".",
        ours.name,
        "` is named `",
        theirs.name,
        "` in ",
        theirs.origin.message(),
        "; rename the field, or add `#[layout(rename = \"",
        theirs.name,
        "\")]`",
    )
}

pub(super) const fn another_member(
    sides: &Sides<'_>,
    path: &Path<'_>,
    ours: &Member<'_>,
    theirs: &Member<'_>,
) -> Message {
    let path = Path { parent: Some(path), name: ours.name, dimensions: 0 };
    message!(
        both_sides(sides, &path, ours, theirs),
        ", named `",
        theirs.name,
        "`; give the struct the shader's members"
    )
}

pub(super) const fn out_of_order(
    path: &Path<'_>,
    ours: &Member<'_>,
    theirs: &Member<'_>,
) -> Message {
    message!(
        "`",
        path.text(),
        ".",
        ours.name,
        "` is at offset ",
        ours.offset,
        " in Rust, but `",
        theirs.name,
        "` comes first, at offset ",
        theirs.offset,
        ", in ",
        theirs.origin.message(),
        "; put the fields in the shader's order",
    )
}

pub(super) const fn missing(
    sides: &Sides<'_>,
    path: &Path<'_>,
    theirs: &Member<'_>,
    next: Option<&Member<'_>>,
) -> Message {
    let mut text = match theirs.name.is_empty() {
        true => message!("`", path.text(), "` lacks "),
        false => message!("`", path.text(), "` has no field `", theirs.name, "`, which is "),
    };
    say!(
        text,
        a_type(theirs.layout, sides.declared.language),
        " at offset ",
        theirs.offset,
        " in ",
        theirs.origin.message(),
    );
    match next {
        Some(next) => message!(text, "; add it before `", next.name, "`"),
        None => message!(text, "; add it at the end"),
    }
}

pub(super) const fn extra(path: &Path<'_>, ours: &Member<'_>, holder: &Member<'_>) -> Message {
    message!(
        "`",
        path.text(),
        ".",
        ours.name,
        "` is at offset ",
        ours.offset,
        " in Rust, but `",
        holder.layout.innermost().type_name(Language::Glsl),
        "` has no such member in ",
        holder.origin.message(),
        "; remove the field, or mark it `#[layout(skip)]` or `#[layout(padding)]`",
    )
}

pub(super) const fn too_small(sides: &Sides<'_>, path: &Path<'_>, host: &Layout<'_>) -> Message {
    message!(
        "`",
        path.text(),
        "` takes ",
        host.padded_size(),
        " bytes in Rust, but ",
        sides.declared.layout.size,
        " in ",
        sides.declared.origin.message(),
        "; repeat the shader's `@size` or `@align` as `#[layout(size = ...)]` or `#[layout(align = ...)]`",
    )
}

pub(super) const fn wrong_rules(
    derived: &[(RuleSet, &Layout<'_>)],
    declared: &[Declared<'_>],
) -> Message {
    let ([(ours, host), ..], [Declared { rules: Some(theirs), origin, .. }, ..]) =
        (derived, declared)
    else {
        return message!("there is nothing to compare");
    };
    message!(
        "`",
        host.type_name(Language::Glsl),
        "` is laid out as ",
        ours.name(),
        " in Rust, but as ",
        theirs.name(),
        " in ",
        origin.message(),
        "; use `#[derive(",
        theirs.derive_name(),
        ")]`",
    )
}
