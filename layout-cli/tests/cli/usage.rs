use crate::{Project, assert_mentions, finish, spirv};

#[test]
fn every_help_has_examples() {
    for command in ["", "show", "len", "decode", "encode", "check", "rust"] {
        let run = Project::particles().run(format!("{command} --help").trim_start());
        assert_mentions(&run.succeeded(), &["Examples: stridewise"]);
    }
}

#[test]
fn bad_usage_is_2_and_a_bad_shader_is_1() {
    let project = Project::particles();
    for line in [
        "shw",
        "show",
        "check",
        "show particles.comp --rules std150",
        "show particles.comp --json --svg",
        "len particles.comp",
        "len particles.comp --range 1 --count 1",
        "len particles.comp --range 1kB",
    ] {
        project.run(line).failed(2);
    }
    assert_mentions(&project.run("show missing.comp").failed(1), &["missing.comp"]);
    for line in ["show .", "len . --range 16", "bindings ."] {
        assert_mentions(&project.run(line).failed(1), &["a folder, not a shader"]);
    }
}

#[test]
fn colour_is_for_terminals_that_want_it() {
    let project = Project::particles();
    let has_colour = |variables: &[&str]| {
        let mut command = project.command(&["show", "particles.comp"]);
        command.envs(variables.iter().map(|variable| (variable, "1")));
        finish(command, b"").succeeded().contains('\u{1b}')
    };
    assert!(!has_colour(&[]));
    assert!(has_colour(&["CLICOLOR_FORCE"]));
    assert!(!has_colour(&["CLICOLOR_FORCE", "NO_COLOR"]));
}

#[test]
fn a_closed_pipe_is_no_error() {
    let project = Project::particles();
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    let mut command = project.command(&["show", "particles.comp"]);
    command.stdout(writer);
    let run = finish(command, b"");
    assert_eq!((run.status, run.stderr.as_str()), (0, ""));
}

#[test]
fn invisible_characters_are_escaped_in_all_that_is_printed() {
    let name = "a\u{202e}\u{200b}\u{3164}\u{e0041}\u{85}z";
    let bad = format!("#version 450\nbuffer B {{ /* {name} */ vec5 a; }};");
    let files = [("a\u{202e}.spv", spirv(name, &[(name, 4, 0)])), ("b.comp", bad.into_bytes())];
    let project = Project::with(&files);
    for line in [
        "show a\u{202e}.spv",
        "show a\u{202e}.spv --rules all",
        "show a\u{202e}.spv --svg",
        "show a\u{202e}.spv --json",
        "show a\u{202e}.spv --block missing",
        "show b.comp",
        "len a\u{202e}.spv --range 4",
        "rust a\u{202e}.spv",
        "bindings a\u{202e}.spv",
        "bindings a\u{202e}.spv --json",
    ] {
        let run = project.run(line);
        let all = run.stdout + &run.stderr;
        assert!(all.contains("202e"), "{line}: {all}");
        assert!(!all.contains(|c: char| !c.is_ascii() && name.contains(c)), "{line}: {all}");
    }
    let json = project.run("show a\u{202e}.spv --json").succeeded();
    assert_eq!(
        serde_json::from_str::<serde_json::Value>(&json).unwrap()["blocks"][0]["name"],
        name
    );
}
