use stridewise_core::layout::Language;
use stridewise_reflect::{Reader, Shader};
use stridewise_tools::report::{Rewrite, SourceText, View, snippet};

fn read(text: &str) -> Shader {
    let reader = Reader::new().without_disk();
    let shader = match snippet::language(text) {
        Language::Wgsl => reader.read_bytes("a.wgsl", &snippet::wgsl(text.as_bytes())),
        _ => reader.read_bytes("a.glsl", &snippet::glsl(text.as_bytes())),
    };
    shader.unwrap_or_else(|error| panic!("{error}\n{text}"))
}

fn rewrite(text: &str) -> Result<Rewrite, String> {
    let shader = read(text);
    let view = View::new(&shader, &shader.blocks()[0]);
    let source = SourceText::new(shader.language(), text);
    view.reorderings()[0].rewrite(&source).map_err(|error| error.to_string())
}

fn reordered(text: &str) -> String {
    let (rewrite, mut text) = (rewrite(text).unwrap(), text.to_owned());
    text.replace_range(rewrite.range, &rewrite.text);
    text
}

#[test]
fn comments_and_qualifiers_go_with_their_members() {
    let before = "buffer B { // all of it
    // In metres.
    highp float a; // a; b }

    // A heading.

    /* b */ readonly vec3 b;
    // The end.
};";
    let after = "buffer B { // all of it
    /* b */ readonly vec3 b;

    // A heading.

    // In metres.
    highp float a; // a; b }
    // The end.
};";
    assert_eq!(reordered(before), after);
    assert_eq!(reordered(&before.replace('\n', "\r\n")), after.replace('\n', "\r\n"));
}

#[test]
fn snippets_and_single_lines_keep_their_form() {
    for (before, after) in [
        ("float a; vec3 b", "vec3 b; float a;"),
        ("a: f32, b: vec3f", "b: vec3f, a: f32"),
        ("float a; vec3 b; // b", "vec3 b; // b\nfloat a;"),
        ("buffer B {\n float a; // a\n vec3 b; };", "buffer B {\n vec3 b;\n float a; // a\n  };"),
        ("float a, b; vec3 c; vec3 d;", "vec3 c; float a; vec3 d; float b;"),
        ("float a, b; vec4 c; vec2 d;", "vec4 c; vec2 d; float a, b;"),
        (
            "struct S {\n  @size(4) a: f32, /* /* , */ */\n  b: array<vec4<f32>, 2>,\n  c: u32\n}",
            "struct S {\n  b: array<vec4<f32>, 2>,\n  @size(4) a: f32, /* /* , */ */\n  c: u32\n}",
        ),
        (
            "struct A { float x; vec3 y; }; struct B { float x; vec3 y; }; B b;",
            "struct A { float x; vec3 y; }; struct B { vec3 y; float x; }; B b;",
        ),
    ] {
        assert_eq!(reordered(before), after);
    }
}

#[test]
fn what_cannot_be_moved_with_certainty_is_refused() {
    for (text, cause) in [
        ("float a;\n#ifdef X\nfloat x;\n#endif\nvec3 b;", "a directive"),
        ("buffer B { float a;\n#ifndef X\nvec3 b;\n#endif\n};", "a directive"),
        ("struct S { a: f32, @if(X) x: f32, b: vec3f }", "a condition"),
        ("#define F(t, n) t n\nbuffer B { F(float, a); vec3 b; };", "a macro"),
        ("#define ALL float a; vec3 b;\nbuffer B { ALL };", "a macro"),
        ("float a; // \\\nfloat hidden;\nvec3 b;", "a macro"),
        ("float a; // \\\n\nvec3 b;", "a backslash"),
    ] {
        let error = rewrite(text).unwrap_err();
        assert!(error.contains(cause), "{text}: {error}");
    }
}

#[test]
fn constructors_are_pointed_out() {
    let text = "struct S { float a; vec3 b; }; buffer B { S s; };";
    assert!(!rewrite(text).unwrap().has_constructors);
    let constructed = format!("{text} void main() {{ s = S(1, vec3(0)); }}");
    assert!(rewrite(&constructed).unwrap().has_constructors);
}

#[test]
fn random_text_gets_the_order_and_keeps_every_comment() {
    let (mut random, mut rewritten) = (fastrand::Rng::with_seed(17), 0);
    for round in 0..2000 {
        let (text, comments) = random_struct(&mut random, round % 2 == 0);
        let shader = read(&text);
        let view = View::new(&shader, &shader.blocks()[0]);
        let Some(reordering) = view.reorderings().pop() else { continue };
        let new_text = reordered(&text);
        let new_shader = read(&new_text);
        let (old, new) = (reordering.layout.members(), new_shader.blocks()[0].layout);
        let wanted = reordering.order.iter().map(|&at| (old[at].name, old[at].layout));
        assert!(
            wanted.eq(new.members().iter().map(|it| (it.name, it.layout))),
            "{text}\n{new_text}"
        );
        assert_eq!(new.padded_size(), reordering.better_size);
        assert!(comments.iter().all(|it| new_text.contains(it)), "{text}\n{new_text}");
        rewritten += 1;
    }
    assert!(rewritten > 500, "{rewritten}");
}

/// A struct with blanks and comments between all its words, and those comments.
fn random_struct(random: &mut fastrand::Rng, is_wgsl: bool) -> (String, Vec<String>) {
    let (mut words, count) = (vec!["struct S {".to_owned()], random.usize(2..8));
    for index in 0..count {
        let (name, is_last, ty) = (format!("m{index}"), index + 1 == count, random.usize(..4));
        if is_wgsl {
            let ty = ["f32", "vec3f", "vec2<u32>", "array<vec4f, 2>"][ty];
            words.extend([name, ":".to_owned(), ty.to_owned()]);
            words.extend((!is_last || random.bool()).then(|| ",".to_owned()));
        } else {
            if words.last().is_some_and(|word| word != ",") {
                words.push(["float", "highp vec3", "uvec2", "vec4[2]"][ty].to_owned());
            }
            words.extend([name, if is_last || random.bool() { ";" } else { "," }.to_owned()]);
        }
    }
    let (mut text, mut comments) = (String::new(), Vec::new());
    for word in words {
        text += &word;
        text += " ";
        for _ in 0..random.usize(..3) {
            let id = comments.len();
            let filler = [format!("/* {id}; é\n // */"), format!("// {id}, /*\n"), "\n".to_owned()];
            let filler = &filler[random.usize(..3)];
            comments.push(filler.trim_end().to_owned());
            text += filler;
        }
    }
    (text + "};", comments)
}
