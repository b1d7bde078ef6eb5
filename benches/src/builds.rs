//! What the derives cost at compile time.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::Result;
use testkit::{Generator, Options, Struct};

use crate::cargo;
use crate::shapes::SEED;
use crate::timer::seconds_of;

const ROUNDS: usize = 5;
const STRUCTS: usize = 200;
const FIELDS: usize = 8;

/// A package that uses one library.
struct User {
    folder: PathBuf,
}

impl User {
    fn new(folder: PathBuf, root: &Path, dependencies: &str) -> Result<Self> {
        fs::create_dir_all(folder.join("src"))?;
        fs::copy(root.join("Cargo.lock"), folder.join("Cargo.lock"))?;
        let manifest = format!(
            "[workspace]\n[package]\nname = 'user'\nedition = '2024'\n[dependencies]\n{dependencies}"
        );
        fs::write(folder.join("Cargo.toml"), manifest)?;
        Ok(Self { folder })
    }

    fn time(&self, arguments: &[&str]) -> Result<f64> {
        seconds_of(
            cargo()
                .args(arguments)
                .args(["--offline", "--target-dir", "target"])
                .current_dir(&self.folder),
        )
    }

    fn clean_build(&self, derive: &str) -> Result<f64> {
        let source = format!(
            "#[derive({derive})] pub struct Hello {{ pub a: f32, pub b: u32 }} fn main() {{}}"
        );
        fs::write(self.folder.join("src/main.rs"), source)?;
        self.time(&["clean"])?;
        self.time(&["build"])
    }

    fn check_after_edit(&self, attributes: &str, structs: &[Struct]) -> Result<f64> {
        let items: String =
            structs.iter().map(|item| format!("{attributes}\n{}", item.glam())).collect();
        let check = |round: usize| {
            fs::write(
                self.folder.join("src/main.rs"),
                format!("{items}fn main() {{ println!(\"{round}\") }}"),
            )?;
            self.time(&["check"])
        };
        check(0)?;
        (1..=ROUNDS).try_fold(f64::INFINITY, |best, round| Ok(best.min(check(round)?)))
    }
}

pub fn run(root: &Path) -> Result<String> {
    let scratch = tempfile::tempdir()?;
    let user =
        |name: &str, dependencies: &str| User::new(scratch.path().join(name), root, dependencies);
    let derives = ["stridewise::Std430", "encase::ShaderType", "crevice::std430::AsStd430"];

    let bare = [
        user("a", &format!("stridewise = {{ path = {root:?} }}"))?,
        user("b", "encase = '0.13'")?,
        user("c", "crevice = '0.20'")?,
    ];
    let mut clean = [f64::INFINITY; 3];
    for _ in 0..3 {
        for ((user, derive), best) in bare.iter().zip(derives).zip(&mut clean) {
            *best = best.min(user.clean_build(derive)?);
        }
    }

    let options =
        Options { max_fields: FIELDS, max_depth: 0, max_dimensions: 0, ..Options::default() };
    let structs: Vec<Struct> = Generator::new(SEED, options)
        .filter(|item| item.fields.len() == FIELDS)
        .map(Struct::with_square_matrices)
        .take(10 * STRUCTS)
        .collect();
    let (few, glam) =
        (&structs[..STRUCTS], "glam = { version = '0.33', features = ['encase-013'] }");
    let ours =
        user("d", &format!("{glam}\nstridewise = {{ path = {root:?}, features = ['glam-033'] }}"))?;
    let peers = user(
        "e",
        &format!("{glam}\nencase = '0.13'\ncrevice = {{ version = '0.20', features = ['glam'] }}"),
    )?;
    let [plain, encase, crevice] = derives.map(|derive| format!("#[derive({derive})]"));
    let blocks = few
        .iter()
        .enumerate()
        .map(|(index, item)| item.glsl_block(&format!("layout(binding = {index}) buffer")));
    fs::write(
        ours.folder.join("all.comp"),
        format!("#version 460\n{}", blocks.collect::<String>()),
    )?;

    let edit = [
        ours.check_after_edit(&plain, few)?,
        peers.check_after_edit(&encase, few)?,
        peers.check_after_edit(&crevice, few)?,
    ];
    let checked =
        ours.check_after_edit(&format!("{plain} #[layout(shader = \"all.comp\")]"), few)?;
    let tenfold = ours.check_after_edit(&plain, &structs)?;

    let row = |work: &str, [ours, encase, crevice]: [f64; 3]| {
        format!(
            "| {work} | {ours:.2} s | {encase:.2} s ({:.2}x) | {crevice:.2} s ({:.2}x) |\n",
            encase / ours,
            crevice / ours
        )
    };
    Ok(format!(
        "| Work | stridewise | encase | crevice |\n|---|--:|--:|--:|\n{}{}\n\
         With every struct checked against a shader, the check takes {:.2} times as long. With ten times the \
         structs it takes {:.1} times as long.\n",
        row("Clean debug build of a hello world", clean),
        row("`cargo check` after an edit, 200 structs of 8 fields", edit),
        checked / edit[0],
        tenfold / edit[0],
    ))
}
