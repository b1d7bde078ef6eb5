//! What a user's first build costs, and each check after an edit.

use anyhow::Result;
use testkit::{Generator, Options, Struct};

use crate::SEED;
use crate::measure::medians_in_turn;
use crate::user::{User, stridewise};

pub const GLAM: &str = "glam = { version = '0.33', features = ['encase-013'] }\n";
const DERIVES: [&str; 3] = [
    "#[derive(stridewise::Std430)]",
    "#[derive(encase::ShaderType)]",
    "#[derive(crevice::std430::AsStd430)]",
];

const EDITS: usize = 7;

const HELLO: &str =
    "struct Hello { a: f32, b: u32 } @group(0) @binding(0) var<storage> hello: Hello;";
/// What it generates is not compiled, since that would also build wgpu.
const GENERATE: &str = "fn main() {
    let source = include_str!(\"hello.wgsl\");
    wgsl_to_wgpu::create_shader_modules(source, Default::default(), wgsl_to_wgpu::demangle_identity).unwrap();
}";

pub fn first() -> Result<String> {
    let hello = |dependencies: &str, attributes: &str| -> Result<User> {
        let user = User::new(dependencies)?;
        user.write("hello.wgsl", HELLO)?;
        let item = "pub struct Hello { pub a: f32, pub b: u32 }";
        user.write("src/main.rs", &format!("{attributes} {item} fn main() {{}}"))?;
        Ok(user)
    };
    let checked = format!("{} #[layout(shader = \"hello.wgsl\")]", DERIVES[0]);
    let generator = hello("[build-dependencies]\nwgsl_to_wgpu = '0.19'", "")?;
    generator.write("build.rs", GENERATE)?;
    let only_wgsl = stridewise("default-features = false, features = ['wgsl']")?;
    let users = [
        ("stridewise, with only `wgsl`", hello(&only_wgsl, &checked)?),
        ("stridewise, with default features", hello(&stridewise("features = []")?, &checked)?),
        ("wgsl_to_wgpu 0.19", generator),
        ("encase, which reads no shader", hello("encase = '0.13'", DERIVES[1])?),
        ("crevice, which reads no shader", hello("crevice = '0.20'", DERIVES[2])?),
    ];
    let times = medians_in_turn(&users, 3, |(_, user), _| user.first_build())?;
    let row = |((name, _), time): (&(&str, User), f64)| format!("| {name} | {time:.1} |\n");
    let rows: String = users.iter().zip(times).map(row).collect();
    Ok(format!("| Library | CPU seconds |\n|---|--:|\n{rows}"))
}

/// Structs of exactly `fields` numbers, vectors and square matrices.
pub fn flat_structs(count: usize, fields: usize) -> Vec<Struct> {
    let options = Options { max_depth: 0, max_dimensions: 0, ..Options::default() };
    let mut types =
        Generator::new(SEED, options).flat_map(|item| item.with_square_matrices().fields);
    let draw = |index: usize| {
        let named = (0..fields).zip(&mut types).map(|(at, (_, ty))| (format!("m{at}"), ty));
        Struct { name: format!("S{index}"), fields: named.collect() }
    };
    (0..count).map(draw).collect()
}

/// A shader with a block for each struct.
pub fn shader_of(structs: &[Struct]) -> String {
    let block = |(index, item): (usize, &Struct)| {
        item.glsl_block(&format!("layout(binding = {index}) buffer"))
    };
    format!("#version 460\n{}", structs.iter().enumerate().map(block).collect::<String>())
}

pub fn edits() -> Result<String> {
    let structs = flat_structs(200, 8);
    let items = |attributes: &str| -> String {
        structs.iter().map(|item| format!("{attributes}\n{}", item.glam())).collect()
    };
    let ours = || -> Result<User> {
        let user = User::new(&(stridewise("features = ['glam-033']")? + GLAM))?;
        user.write("all.comp", &shader_of(&structs))?;
        Ok(user)
    };
    let peer = |dependency: &str| User::new(&format!("{GLAM}{dependency}"));
    let checked = format!("{} #[layout(shader = \"all.comp\")]", DERIVES[0]);
    let users = [
        (
            "crevice",
            peer("crevice = { version = '0.20', features = ['glam'] }")?,
            items(DERIVES[2]),
        ),
        ("stridewise", ours()?, items(DERIVES[0])),
        ("stridewise, with each struct checked against a shader", ours()?, items(&checked)),
        ("encase", peer("encase = '0.13'")?, items(DERIVES[1])),
    ];
    // The first check builds everything.
    for (_, user, items) in &users {
        user.check_after_edit(items, 0)?;
    }
    let times = medians_in_turn(&users, EDITS, |(_, user, items), round| {
        user.check_after_edit(items, round + 1)
    })?;
    let row = |((name, ..), time): (&(&str, User, String), f64)| {
        format!("| {name} | {time:.2} | {:.2}x |\n", times[0] / time)
    };
    let rows: String = users.iter().zip(times).map(row).collect();
    Ok(format!("| Library | CPU seconds | Speed beside crevice |\n|---|--:|--:|\n{rows}"))
}
