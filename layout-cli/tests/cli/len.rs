use crate::{Project, Run, assert_mentions};

fn len(options: &str) -> Run {
    Project::particles().run(&format!("len particles.comp {options}"))
}

#[test]
fn the_number_stands_alone_and_the_leftover_goes_to_standard_error() {
    let run = len("--block Particles --range 1024");
    assert_mentions(&run.stderr, &["16 bytes unused"]);
    assert_eq!(run.succeeded(), "31\n");

    let exact = len("--range 1008");
    assert_eq!(exact.stderr, "");
    assert_eq!(exact.succeeded(), "31\n");

    let short = len("--range 8");
    assert_mentions(&short.stderr, &["ends before the array"]);
    assert_eq!(short.succeeded(), "0\n");
}

#[test]
fn a_count_gives_a_range_that_is_not_rounded_up() {
    assert_eq!(len("--count 31").succeeded(), "1008\n");
    let tally = "#version 450\nbuffer Tally { vec4 bounds; uint seen; uint votes[]; };";
    let project = Project::with(&[("a.comp", tally)]);
    assert_eq!(project.run("len a.comp --count 1").succeeded(), "24\n");
    assert_eq!(project.run("len a.comp --range 32").succeeded(), "3\n");
}

#[test]
fn whole_size_runs_from_the_offset_to_the_buffers_end() {
    assert_eq!(len("--range whole --buffer-size 1KiB").succeeded(), "31\n");
    assert_eq!(len("--range whole --buffer-size 0x500 --offset 256").succeeded(), "31\n");
    assert_mentions(&len("--range whole").failed(2), &["--buffer-size"]);
    assert_mentions(&len("--range 18446744073709551615").failed(1), &["VK_WHOLE_SIZE"]);
}

#[test]
fn questions_without_an_answer_are_refused() {
    for (options, cause) in [
        ("--block Frame --range 64", "`Frame` has no runtime array"),
        ("--range 1024 --buffer-size 1024 --offset 256", "768 left"),
        ("--count 32 --buffer-size 1024", "a range of 1040 bytes"),
        ("--range whole --buffer-size 256 --offset 256", "offset 256 is not inside"),
        ("--count 18446744073709551615", "overflows"),
    ] {
        let run = len(options);
        assert_eq!(run.stdout, "");
        assert_mentions(&run.failed(1), &[cause]);
    }
    let two = "#version 450\nbuffer A { float a[]; }; buffer B { vec2 b[]; };";
    let error = Project::with(&[("a.comp", two)]).run("len a.comp --range 8").failed(1);
    assert_mentions(&error, &["`A`, `B`", "--block"]);
}
