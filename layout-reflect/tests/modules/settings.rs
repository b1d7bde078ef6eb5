//! `stridewise.toml`.

use stridewise_reflect::Reader;

use crate::{assert_says, outline, project};

const SHADER: &str = "#version 450
#include <count.glsl>
buffer B {
    float a[COUNT];
#ifdef COAT
    vec2 coat;
#endif
};
buffer Same { float b; };";

fn with(settings: &str) -> Reader {
    project(&[
        ("stridewise.toml", settings),
        ("shaders/post/a.comp", SHADER),
        ("shaders/b.comp", SHADER),
        ("lib/count.glsl", "#ifndef COUNT\n#define COUNT 1\n#endif"),
    ])
}

#[test]
fn later_settings_win() {
    let reader = with(
        "include = ['lib']
        define = ['COUNT=2']
        [[files]]
        match = 'shaders/post/*.comp'
        define = ['COUNT=3']",
    );
    assert_eq!(outline(&reader.read("shaders/b.comp").unwrap(), "B"), "a@0 [2/4]float");
    assert_eq!(outline(&reader.read("shaders/post/a.comp").unwrap(), "B"), "a@0 [3/4]float");
    let shader = reader.define("COUNT", 4).read("shaders/post/a.comp").unwrap();
    assert_eq!(outline(&shader, "B"), "a@0 [4/4]float");
}

#[test]
fn a_block_that_differs_between_variants_needs_one_picked() {
    let reader = with("include = 'lib'\n[variants]\nplain = []\ncoat = ['COAT']");
    let shader = reader.read("shaders/b.comp").unwrap();
    assert_eq!(outline(&shader, "Same"), "b@0 float");
    assert_says(shader.block("B").unwrap_err(), &["`plain` and `coat`", "pick one"]);
    let [plain, coat] = &shader.variants().unwrap()[..] else { panic!() };
    assert_eq!(outline(plain, "B"), "a@0 [1/4]float");
    assert_eq!(outline(coat, "B"), "a@0 [1/4]float, coat@8 vec2");

    let (rules, layout) =
        (stridewise_core::layout::RuleSet::Std430, plain.block("B").unwrap().layout);
    assert_says(shader.check_layout(rules, layout, "B").unwrap_err(), &["coat", "variant `coat`"]);
    let picked = reader.clone().variant("plain").read("shaders/b.comp").unwrap();
    assert_eq!(picked.check_layout(rules, layout, "B"), Ok(()));
    assert_says(reader.variant("gloss").read("shaders/b.comp").unwrap_err(), &["`plain`, `coat`"]);
}

#[test]
fn a_mistake_is_shown_at_its_line() {
    for (settings, parts) in [
        ("\nincludes = ['lib']", &["stridewise.toml:2:", "did you mean `include`"][..]),
        ("[[files]]\nmatch = '*'\nprelud = 'a'", &["stridewise.toml:3:", "`prelude`"]),
        ("[[files]]\nskip = true", &["stridewise.toml:1:", "match"]),
        ("target = 'metal'", &["stridewise.toml:1:", "vulkan"]),
        ("define = [1]", &["stridewise.toml:1:", "a string"]),
        ("include = [", &["stridewise.toml:1:"]),
        ("[pipelines]\nsky = ['gone.vert']", &["stridewise.toml:2:", "no such shader"]),
    ] {
        assert_says(with(settings).read("shaders/b.comp").unwrap_err(), parts);
    }
}

#[test]
fn a_byte_order_mark_and_crlf_change_nothing() {
    let reader = with("\u{feff}# 設定\r\ninclude = ['lib']\r\ndefine = ['COUNT=2']\r\n");
    assert_eq!(outline(&reader.read("shaders/b.comp").unwrap(), "B"), "a@0 [2/4]float");
}
