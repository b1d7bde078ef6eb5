//! Input past a limit, and damaged input. Tests run on 2 MiB stacks.

use std::fs;

use stridewise_reflect::Reader;
use stridewise_reflect::limits::{BLOCKS, FILE_SIZE, NESTING, TOKENS};
use testkit::{Generator, Options};

use crate::files::folder;
use crate::{error_of, fixtures, offsets, read, try_read};

fn numbered(count: usize, line: impl Fn(usize, usize) -> String) -> String {
    (0..count).map(|index| line(index, index + 1) + "\n").collect()
}

fn sized_by(length: &str) -> String {
    format!("buffer B {{ int a[{length}]; int b; }};")
}

fn nested(open: &str, middle: &str, close: &str, depth: usize) -> String {
    [&open.repeat(depth), middle, &close.repeat(depth)].concat()
}

fn assert_past_limit(source: &str, words: &str) {
    let error = error_of(try_read(source));
    assert!(error.message().contains(words) && error.message().contains("limit"), "{error}");
}

#[test]
fn deep_nesting() {
    let deep = |open, close| nested(open, "1", close, 200_000);
    for source in [
        sized_by(&deep("(", ")")),
        sized_by(&deep("- ", "")),
        sized_by(&deep("true?1:", "")),
        format!("void main() {}", deep("{", "}")),
        deep("struct S {", "} s;"),
        format!("#if {}\n#endif", deep("(", ")")),
        format!("#if {}\n#endif", deep("!", "")),
        deep("#if 1\n", "\n#endif"),
        format!("#define F(x) x\n{}", deep("F(", ")")),
        numbered(999, |this, next| format!("#define M{this} F(M{next})")) + "#define F(x) x\nM0",
        format!("buffer B {{ int a{}; }};", "[1]".repeat(200_000)),
        numbered(999, |last, this| format!("struct S{this} {{ S{last} s; }};"))
            + "buffer B { S999 s; };",
    ] {
        assert_past_limit(&source, "nest deeper");
    }
}

#[test]
fn nesting_up_to_the_limit_is_read() {
    let depth = NESTING - 3;
    for source in [
        sized_by(&nested("(", "2", ")", depth)),
        sized_by(&nested("int(", "2", ")", depth)),
        "const int T[] = { 0, 1, 2 };".to_owned() + &sized_by(&nested("T[", "2", "]", depth)),
        sized_by(&nested("int[", "2", "](1, 2).length()", depth / 2)),
        "#define F(x) x\n".to_owned() + &sized_by(&nested("F(", "2", ")", depth)),
        nested("struct {", "int a;", "} s;", depth) + &sized_by("2"),
    ] {
        assert_eq!(offsets(&read(&source), "B"), [0, 8]);
    }
}

#[test]
fn long_chains_need_no_limit() {
    let constants = numbered(9999, |last, this| format!("const int C{this} = C{last} + 1;"));
    let macros = numbered(9999, |last, this| format!("#define M{this} M{last}"));
    let source =
        format!("const int C0 = 1;\n#define M0 C9999\n{constants}{macros}{}", sized_by("M9999"));
    assert_eq!(offsets(&read(&source), "B"), [0, 40_000]);
}

#[test]
fn doubling_macros() {
    let doubling = numbered(64, |last, this| format!("#define M{this} M{last} M{last}"));
    assert_past_limit(&format!("#define M0\n{doubling}M64"), "macros expand");
    assert_past_limit(
        &format!("#define F(x) x x\n{}", nested("F(", "a", ")", 64)),
        "macros expand",
    );
    let pasting = "#define P(x) x##x\n#define F(x) P(x)\n";
    assert_past_limit(&format!("{pasting}{}", nested("F(", "a", ")", 64)), "longer");
}

#[test]
fn doubling_structs() {
    let structs = numbered(30, |last, this| format!("struct S{this} {{ S{last} a, b; }};"));
    let structs = "struct S0 { int a; };".to_owned() + &structs;
    assert_past_limit(&format!("{structs}buffer B {{ S30 s; }};"), "more members");
    for value in ["S#(c@, c@)", "{ c@, c@ }"] {
        let constants = numbered(30, |last, this| {
            format!("const S# c# = {value};")
                .replace('#', &this.to_string())
                .replace('@', &last.to_string())
        });
        let block = sized_by(&format!("c30{}", ".a".repeat(31)));
        assert_past_limit(
            &format!("{structs}const S0 c0 = S0(1);{constants}{block}"),
            "more members",
        );
    }
    let blocks = numbered(999, |this, _| format!("buffer B{this} {{ S14 s; }};"));
    assert_past_limit(&(structs + &blocks), "blocks have more members");
}

#[test]
fn large_input() {
    assert_past_limit(&" ".repeat(FILE_SIZE as usize + 1), "larger");
    assert_past_limit(&";".repeat(TOKENS + 1), "more tokens");
    assert_past_limit(&"a".repeat(2000), "longer");
    assert_past_limit(
        &format!("#define F({})", numbered(999, |a, _| format!("p{a},\\"))),
        "parameters",
    );
    assert_past_limit(
        &format!("buffer B {{ {} }};", numbered(70_000, |a, _| format!("int m{a};"))),
        "members",
    );
    assert_past_limit(
        &numbered(BLOCKS + 1, |a, _| format!("buffer B{a} {{ int a; }};")),
        "more blocks",
    );
}

#[test]
fn overflowing_sizes() {
    assert_past_limit(&sized_by("0x80000000u"), "length");
    assert_past_limit(&sized_by("0x7fffffff"), "offset");
    assert_past_limit("buffer B { dmat4 a[0x7fffffff][0x7fffffff][0x7fffffff]; };", "stride");
    assert_past_limit("buffer B { dmat4 a[0x7fffffff][1000]; };", "takes");
}

#[test]
fn runaway_includes() {
    let twice = |next: usize| format!("#include \"{next}.h\"\n").repeat(2);
    let chain: Vec<_> = (0..30).map(|index| (format!("{index}.h"), twice(index + 1))).collect();
    let large = format!("/*{}*/", " ".repeat(4 << 20));
    let repeated = "#include \"large.h\"\n".repeat(9);
    let mut files = vec![
        ("30.h", ""),
        ("a.h", "#include \"b.h\""),
        ("b.h", "#include \"a.h\""),
        ("large.h", &large),
        ("repeated.h", &repeated),
    ];
    files.extend(chain.iter().map(|(name, text)| (name.as_str(), text.as_str())));
    let folder = folder(&files);
    for (name, words) in [("a.h", "nest deeper"), ("0.h", "more files"), ("repeated.h", "16 MiB")] {
        let error = Reader::new().read(folder.path().join(name)).unwrap_err();
        assert!(error.message().contains(words), "{error}");
    }
}

#[test]
fn a_damaged_shader_is_read_or_gets_an_error_with_a_place() {
    let mut random = Generator::new(8, Options::default());
    for path in fixtures() {
        let clean = fs::read(&path).unwrap();
        for _ in 0..clean.len() / 8 {
            let [from, to, len] =
                [clean.len(), clean.len(), 12].map(|end| random.below(end as u64) as usize);
            let piece = &clean[from..clean.len().min(from + len / 2)];
            let damaged = [&clean[..to], piece, &clean[clean.len().min(to + len % 4)..]].concat();
            let errors = match Reader::new().read_bytes(&path, &damaged) {
                Ok(shader) => shader.refused().iter().map(|block| block.error.clone()).collect(),
                Err(error) => vec![error],
            };
            for error in errors {
                let place = error.location().unwrap();
                assert!(
                    place.line > 0 && place.excerpt.get(place.highlight.clone()).is_some(),
                    "{error}"
                );
            }
        }
    }
}
