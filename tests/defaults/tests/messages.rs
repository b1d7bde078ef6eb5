//! The errors that `cargo check` gives for each file in `refused`, compared with the `.errors` file
//! beside it. After a change to a message, run this with `UPDATE_SNAPSHOTS=1`.
//!
//! A snapshot holds our text and the tokens that it blames. How rustc draws an error, and the notes
//! that it adds, change between releases and are left out.

use std::collections::{BTreeMap, HashSet};
use std::fmt::Write;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

use serde_json::Value;

const DEPENDENCIES: &str = r#"
bitflags = "2.9"
bytemuck = { version = "1.23", features = ["derive", "min_const_generics"] }
encase = "0.13"
"#;

#[test]
fn each_mistake_gets_one_error() {
    let cases: Vec<PathBuf> = files_in("tests/refused")
        .filter(|file| file.extension().is_some_and(|extension| extension == "rs"))
        .collect();
    assert!(!cases.is_empty());
    let errors = check(&cases);

    let mut differences = String::new();
    for case in &cases {
        let actual = errors.get(name_of(case)).unwrap_or_else(|| panic!("{case:?} has no error"));
        let snapshot = case.with_extension("errors");
        if env::var_os("UPDATE_SNAPSHOTS").is_some() {
            fs::write(&snapshot, actual).unwrap();
        }
        let expected = fs::read_to_string(&snapshot).unwrap_or_default();
        if !expected.lines().eq(actual.lines()) {
            write!(differences, "{snapshot:?} has:\n{expected}\nbut cargo says:\n{actual}\n")
                .unwrap();
        }
    }
    assert!(differences.is_empty(), "{differences}If that is right, set UPDATE_SNAPSHOTS=1.");
}

fn files_in(folder: &str) -> impl Iterator<Item = PathBuf> {
    fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path())
}

fn name_of(case: &Path) -> &str {
    case.file_stem().unwrap().to_str().unwrap()
}

/// Checks each case as a program of one package, and gives its errors by its name.
fn check(cases: &[PathBuf]) -> BTreeMap<String, String> {
    let (here, scratch) = (Path::new(env!("CARGO_MANIFEST_DIR")), env!("CARGO_TARGET_TMPDIR"));
    let (root, package) = (here.join("../.."), Path::new(scratch).join("refused"));
    fs::create_dir_all(package.join("shaders")).unwrap();
    for shader in files_in("shaders") {
        fs::copy(&shader, package.join(&shader)).unwrap();
    }
    fs::copy(root.join("Cargo.lock"), package.join("Cargo.lock")).unwrap();
    let mut manifest = format!(
        "[workspace]\n[package]\nname = 'refused'\nedition = '2024'\n\
         [dependencies]\nstridewise.path = {root:?}{DEPENDENCIES}"
    );
    for case in cases {
        writeln!(manifest, "[[bin]]\nname = {:?}\npath = {:?}", name_of(case), here.join(case))
            .unwrap();
    }
    fs::write(package.join("Cargo.toml"), manifest).unwrap();

    let output = Command::new(env!("CARGO"))
        .args(["check", "--offline", "--keep-going", "--message-format=json", "--target-dir"])
        .arg(Path::new(scratch).join("packages"))
        .current_dir(package)
        .output()
        .unwrap();
    eprint!("{}", String::from_utf8_lossy(&output.stderr));

    let mut errors = BTreeMap::<String, String>::new();
    // Cargo shows a repeated error once, except in JSON.
    let mut shown = HashSet::new();
    for line in serde_json::Deserializer::from_slice(&output.stdout).into_iter::<Value>() {
        let line = line.unwrap();
        if line["message"]["level"] == "error" && shown.insert(line["message"]["rendered"].clone())
        {
            let (name, source) = (text(&line["target"]["name"]), &line["target"]["src_path"]);
            *errors.entry(name.to_owned()).or_default() += &describe(&line["message"], source);
        }
    }
    errors
}

fn describe(error: &Value, source: &Value) -> String {
    let message = text(&error["message"]).trim_start_matches("evaluation panicked: ");
    let mut description = format!("{}\n  {message}\n", blamed(error, source));
    // rustc's own notes point at code, or explain a chain of bounds.
    for note in list(&error["children"]) {
        let message = text(&note["message"]);
        let is_ours = list(&note["spans"]).is_empty() && !message.starts_with("required");
        if note["level"] == "note" && is_ours {
            writeln!(description, "  note: {message}").unwrap();
        }
    }
    // Whether rustc prints a type's whole path depends on its version.
    description.replace("`stridewise::", "`")
}

/// The line and the tokens that an error points at.
fn blamed(error: &Value, source: &Value) -> String {
    let Some(mut span) = list(&error["spans"]).iter().find(|span| span["is_primary"] == true)
    else {
        return "nowhere:".to_owned();
    };
    while span["file_name"] != *source && !span["expansion"].is_null() {
        span = &span["expansion"]["span"];
    }
    let line = &span["text"][0];
    let [start, end] = ["highlight_start", "highlight_end"]
        .map(|column| line[column].as_u64().map_or(0, |column| column as usize - 1));
    let tokens: String = text(&line["text"]).chars().take(end).skip(start).collect();
    format!("line {}, at `{tokens}`:", span["line_start"])
}

fn text(value: &Value) -> &str {
    value.as_str().unwrap_or_default()
}

fn list(value: &Value) -> &[Value] {
    value.as_array().map_or(&[], Vec::as_slice)
}
