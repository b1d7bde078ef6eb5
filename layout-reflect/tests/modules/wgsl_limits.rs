//! Input that could overflow the stack, or take time or memory beyond its size.

use stridewise_reflect::{Error, Reader};

use crate::{assert_says, project};

/// The size of the buffer `b`.
fn size(reader: &Reader) -> Result<u64, Error> {
    Ok(reader.read("main.wgsl")?.block("b")?.layout.size)
}

fn size_in(source: &str) -> Result<u64, Error> {
    size(&project(&[("main.wgsl", source)]))
}

fn lines(count: usize, line: impl Fn(usize, usize) -> String) -> String {
    (0..count).map(|last| line(last, last + 1)).collect()
}

#[test]
fn long_functions_are_read() {
    for body in [
        format!("let c = a{};", " + a".repeat(100_000)),
        format!("if a > 0 {{}}{}", " else if a > 0 {}".repeat(20_000)),
        "let a = a < b;".repeat(50_000),
    ] {
        assert_eq!(size_in(&format!("var<storage> b: f32; fn f(a: f32) {{ {body} }}")), Ok(4));
    }
    let calls = lines(10_000, |last, this| format!("fn g{last}() {{ g{this}(); g{this}(); }}"));
    assert_eq!(size_in(&format!("var<storage> b: f32; {calls} fn g10000() {{}}")), Ok(4));
}

#[test]
fn deep_input_is_refused() {
    let aliases = lines(15_000, |last, this| format!("alias A{last} = A{this};"));
    let constants = lines(15_000, |last, this| format!("const c{last} = c{this};"));
    let structs = lines(40, |last, this| format!("struct S{this} {{ a: S{last}, b: S{last} }}"));
    let members = lines(70_000, |_, this| format!("a{this}: f32,"));
    for source in [
        "(".repeat(200_000),
        "#ifdef A\n".repeat(100_000),
        format!("{aliases} alias A15000 = f32; var<storage> b: A0;"),
        format!("{constants} const c15000 = 1; var<storage> b: array<f32, c0>;"),
        format!("var<storage> b: array<f32, {}1>;", "- ".repeat(100_000)),
        format!("var<storage> b: {}f32{};", "array<".repeat(50_000), ", 1>".repeat(50_000)),
        format!("alias S0 = f32; {structs} var<storage> b: S40;"),
        format!("struct S {{ {members} }} var<storage> b: S;"),
    ] {
        assert_says(size_in(&source).unwrap_err(), &["main.wgsl:", "limit"]);
    }
}

#[test]
fn constants_that_double_cost_nothing() {
    let arrays = lines(26, |last, this| format!("const c{this} = array(c{last}, c{last});"));
    let first = "[0]".repeat(26);
    assert_eq!(
        size_in(&format!("const c0 = 3; {arrays} var<storage> b: array<f32, c26{first}>;")),
        Ok(12)
    );
    assert_eq!(size_in("const Z = array<u32, 100000000>(); var<storage> b: f32;"), Ok(4));
}

#[test]
fn imports_that_double_are_read_once_or_refused() {
    let graph = |import: &str| {
        let top = format!("{}var<storage> b: f32;", import.replace('N', "0"));
        (0..30).fold(project(&[("main.wgsl", &top), ("m30.wgsl", "")]), |reader, level| {
            reader.file(
                format!("m{level}.wgsl"),
                import.replace('N', &(level + 1).to_string()).repeat(2),
            )
        })
    };
    assert_eq!(size(&graph("#import <mN.wgsl>\n")), Ok(4));
    assert_says(size(&graph("#include \"mN.wgsl\"\n")).unwrap_err(), &[".wgsl:", "limit"]);
}

#[test]
fn endless_imports_defines_and_variants_are_refused() {
    for source in [
        lines(20_000, |_, this| format!("import p{this}::B{this};")),
        lines(20_000, |_, this| format!("#include \"p{this}\"\n")),
        lines(5_000, |_, this| format!("#define A{this} 1\n")),
    ] {
        assert_says(
            size_in(&(source + "var<storage> b: f32;")).unwrap_err(),
            &["main.wgsl:", "limit"],
        );
    }
    for settings in [
        format!("define = [{}]", "'A',".repeat(5_000)),
        format!("[variants]\n{}", lines(300, |_, this| format!("v{this} = []\n"))),
        "#".repeat(4 << 20),
    ] {
        let reader = project(&[("main.wgsl", ""), ("stridewise.toml", &settings)]);
        assert_says(size(&reader).unwrap_err(), &["stridewise.toml", "limit"]);
    }
}
