//! Includes, and files as editors save them.

use std::fs;
use std::path::Path;

use stridewise_reflect::{Reader, Shader};
use tempfile::TempDir;

use crate::{fixtures, offsets, outline};

pub fn folder(files: &[(&str, &str)]) -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    for (name, text) in files {
        let path = folder.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    }
    folder
}

#[test]
fn searches_the_own_folder_then_the_include_folders() {
    let folder = folder(&[
        ("src/x.comp", "#include \"a.h\"\n#include <b.h>\nbuffer B { A a; Bee b; };"),
        ("src/a.h", "\nstruct A { vec4 near; };"),
        ("src/b.h", "#error angle brackets skip the own folder"),
        ("one/a.h", "#error the own folder comes first"),
        ("one/b.h", "#include \"sub\\c.h\" // a Windows path"),
        ("two/b.h", "#error the first include folder comes first"),
        ("two/sub/c.h", "struct Bee { int far; };"),
    ]);
    let reader = Reader::new().relative_to(folder.path()).include("one").include("two");
    let shader = reader.read("src/x.comp").unwrap();
    let opened = ["src/x.comp", "src/a.h", "one/b.h", "two/sub/c.h"];
    assert_eq!(shader.files(), opened.map(|name| folder.path().join(name)));
    let near = shader.blocks()[0].layout.members()[0].layout.members()[0].origin;
    assert_eq!((Path::new(near.file), near.line), (Path::new("src/a.h"), 2));
}

#[test]
fn refuses_an_include_that_compilers_find_in_different_places() {
    let folder = folder(&[
        ("x.comp", "#include \"lib/a.h\"\nbuffer B { int a[N]; int b; };"),
        ("lib/a.h", "#include \"n.h\""),
        ("n.h", "#define N 2"),
        ("other/n.h", "#define N 3"),
    ]);
    let reader = Reader::new().relative_to(folder.path());
    assert_eq!(offsets(&reader.read("x.comp").unwrap(), "B"), [0, 8]);
    let error = reader.include("other").read("x.comp").unwrap_err();
    assert!(error.message().contains("glslangValidator `n.h`"), "{error}");
}

#[test]
fn pragma_once_holds_for_every_path_to_a_file() {
    let folder = folder(&[
        ("x.comp", "#include \"lib/a.h\"\n#include \"lib/../lib/a.h\"\nbuffer B { S s; };"),
        ("lib/a.h", "#pragma once\n#include \"a.h\"\nstruct S { int a; };"),
    ]);
    assert_eq!(offsets(&Reader::new().read(folder.path().join("x.comp")).unwrap(), "B"), [0]);
}

#[test]
fn an_error_in_an_include_shows_that_file() {
    let folder =
        folder(&[("x.comp", "#include \"a.h\""), ("a.h", "#line 90\nbuffer B { what a; };")]);
    let error = crate::error_of(Reader::new().relative_to(folder.path()).read("x.comp"));
    assert!(error.to_string().starts_with("a.h:2: "), "{error}");
}

#[test]
fn the_way_a_file_is_saved_changes_nothing() {
    let lines = |shader: &Shader| -> Vec<u32> {
        let members = shader.blocks().iter().flat_map(|block| block.layout.members());
        members.map(|member| member.origin.line).collect()
    };
    for path in fixtures() {
        let text = fs::read_to_string(&path).unwrap();
        let clean = Reader::new().read(&path).unwrap();
        let commented =
            |comment: &[u8]| [b"/* ", comment, b" */ ", text.as_bytes(), b"// ", comment].concat();
        for variant in [
            format!("\u{feff}{text}").into_bytes(),
            text.replace('\n', "\r\n").into_bytes(),
            text.replace('\n', "\r").into_bytes(),
            text.replace(' ', "\t").into_bytes(),
            text.trim_end().into(),
            commented(b"gr\xf6\xdfe"),
            commented(b"\xb9\xe2\xd5\xd5\xd5\x5c"),
        ] {
            let shader = Reader::new().read_bytes(&path, &variant).unwrap();
            assert_eq!(outline::of_shader(&path, &shader), outline::of_shader(&path, &clean));
            assert_eq!(lines(&shader), lines(&clean));
        }
    }
}

#[test]
fn odd_file_names_work() {
    let folder = folder(&[
        ("my shaders/光 'x' #1.comp", "#include <it's é.h>\nbuffer B { S s; int b; };"),
        ("my shaders/it's é.h", "\u{feff}struct S { vec2 a; };"),
    ]);
    let reader = Reader::new().relative_to(folder.path()).include("my shaders");
    assert_eq!(offsets(&reader.read("my shaders/光 'x' #1.comp").unwrap(), "B"), [0, 8]);
}

#[test]
fn an_encoding_that_changes_the_meaning_is_named() {
    let utf16: Vec<u8> = "\u{feff}#version 450".encode_utf16().flat_map(u16::to_le_bytes).collect();
    let swallowing = b"buffer B { // \xd5\x5c\nint a;\nint b; };";
    for (bytes, cause) in [(&utf16[..], "UTF-16"), (swallowing, "GBK")] {
        let error = Reader::new().read_bytes("x.comp", bytes).unwrap_err();
        assert!(error.message().contains(cause), "{error}");
    }
}

#[cfg(unix)]
#[test]
fn a_pipe_is_refused_without_waiting_for_it() {
    let folder = folder(&[("a.comp", "#include \"pipe.glsl\"")]);
    let made = std::process::Command::new("mkfifo").arg(folder.path().join("pipe.glsl")).status();
    assert!(made.unwrap().success());
    for name in ["pipe.glsl", "a.comp"] {
        let error = Reader::new().relative_to(folder.path()).read(name).unwrap_err();
        assert!(error.message().contains("not a regular file"), "{error}");
    }
}

#[test]
fn files_in_memory_are_included_and_hide_those_on_disk() {
    let folder = folder(&[("lib/type.glsl", "#define T float"), ("only-disk.comp", "")]);
    let reader = Reader::new()
        .relative_to(folder.path())
        .file("lib/type.glsl", "#define T vec4")
        .file("src/a.comp", "#include \"../lib/type.glsl\"\nbuffer B { T a; float b; };");
    for reader in [reader.clone(), reader.clone().without_disk()] {
        let shader = reader.read("src/a.comp").unwrap();
        assert_eq!((offsets(&shader, "B"), shader.files()), (vec![0, 16], &[][..]));
    }
    assert!(reader.read("only-disk.comp").is_ok());
    assert!(reader.without_disk().read("only-disk.comp").is_err());
}
