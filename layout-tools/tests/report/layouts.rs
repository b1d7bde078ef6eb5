use std::io;

use stridewise_core::layout::RuleSet;
use stridewise_tools::report::{MapRow, Size, View, json, text};

use crate::glsl;

const SCENE: &str = "struct Light {
    float range;
    vec3 position;
};
buffer Scene {
    uint count;
    Light lights[];
};";

#[test]
fn the_table_and_the_map_lead_to_source_lines() {
    let shader = glsl(SCENE);
    let view = View::new(&shader, &shader.blocks()[0]);
    let table = view.table(usize::MAX);
    let members = table.lines.iter().filter_map(|line| {
        let member = line.member.as_ref()?;
        Some((line.offset, member.path.as_str(), member.origin.line))
    });
    let wanted =
        [(0, "count", 7), (16, "lights", 8), (16, "lights.range", 3), (32, "lights.position", 4)];
    assert_eq!(members.collect::<Vec<_>>(), wanted);
    assert_eq!((table.lines.len(), view.table(2).omitted), (7, 5));

    let MapRow::Bytes { offset: 64, cells, .. } = &view.map()[4] else { panic!() };
    let value = cells[0].value.as_ref().unwrap();
    assert_eq!((&cells[0].bytes, &cells[1].value), (&(0..12), &None));
    assert_eq!(
        (value.owner.as_str(), value.member.as_str(), value.origin.line),
        ("lights[1]", "lights.position", 4)
    );
}

#[test]
fn rule_sets_are_compared_as_numbers() {
    let shader = glsl("buffer B { float a[3]; double b; };");
    let view = View::new(&shader, &shader.blocks()[0]);
    let comparison = view.comparison(&[RuleSet::Std140, RuleSet::Metal, RuleSet::Std430], 10);
    assert_eq!(comparison.rules, [RuleSet::Std140, RuleSet::Std430]);
    assert_eq!(comparison.refused[0].0, RuleSet::Metal);
    let positions = comparison.members.iter().flat_map(|member| &member.positions);
    let positions: Vec<_> = positions.map(|at| (at.offset, &at.strides[..])).collect();
    assert_eq!(positions, [(0, &[16][..]), (0, &[4]), (48, &[]), (16, &[])]);
    assert_eq!(comparison.sizes[1], Size { fixed: 24, each: None });
}

#[test]
fn a_reordering_gives_the_size_that_it_promises() {
    let members = ["float a;", "vec3 b;", "float c;", "vec4 d;", "vec3 e;"];
    let shader = glsl(&format!("buffer B {{ {} }};", members.concat()));
    let view = View::new(&shader, &shader.blocks()[0]);
    let [better] = &view.reorderings()[..] else { panic!() };
    assert_eq!((better.size, better.better_size), (64, 48));

    let reordered: String = better.order.iter().map(|&index| members[index]).collect();
    assert_eq!(glsl(&format!("buffer B {{ {reordered} }};")).blocks()[0].layout.size, 48);
}

#[test]
fn text_is_plain_unless_colour_is_asked_for() {
    let shader = glsl(SCENE);
    let text = text::layout(&View::select(&shader, "Light").unwrap()[0]);
    assert!(text.to_string().starts_with("Light  struct · std430 by default · stride 32"));
    assert!(text.ansi().starts_with("\u{1b}[1mLight"));
}

#[test]
fn json_is_written_as_it_is_made() {
    let mut source = "struct S0 { float a, b, c, d, e, f, g, h, i, j; };".to_owned();
    for level in 1..4 {
        source += &format!("struct S{level} {{ S{} a, b, c, d, e, f, g, h, i, j; }};", level - 1);
    }
    let shader = glsl(&format!("{source} buffer B {{ S3 a, b, c, d; }};"));
    let view = View::new(&shader, &shader.blocks()[0]).under(RuleSet::Std140).unwrap();
    let [a, b, ..] = view.block().layout.members() else { panic!() };
    assert!(std::ptr::eq(a.layout.members(), b.layout.members()), "a struct is laid out once");

    let mut start = [0; 1000];
    let error = json::layouts(&[view], &mut start[..]).unwrap_err();
    assert_eq!(error.kind(), io::ErrorKind::WriteZero);
    assert!(start.starts_with(b"{\n  \"format\": 1,"));
}

#[test]
fn an_error_shows_invisible_characters() {
    let error = View::select(&glsl(SCENE), "a\u{202e}b").unwrap_err().to_string();
    assert!(error.contains("`a\\u{202e}b`"), "{error}");
}
