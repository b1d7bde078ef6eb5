//! Values by path beside typed writes, and `decode --csv` beside Python.

use std::fs::{self, File};
use std::hint::black_box;
use std::io::{BufWriter, Write};
use std::path::Path;
use std::process::{Command, Stdio};
use std::thread;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use arrays::timer::{race, succeed};
use fastrand::Rng;
use glam::{Mat3, Mat4, Vec4};
use stridewise::reflect::Reader;
use stridewise::value::Schema;
use stridewise::{Gpu, Scalar, Std140};

use crate::SEED;
use crate::measure::median;

const MATERIAL: &str = "#version 450
    struct Layer { vec4 tint; float weight; };
    uniform Material { mat4 model; mat3 frame; Layer layers[4]; };";

#[derive(Std140)]
struct Layer {
    tint: Vec4,
    weight: f32,
}

#[derive(Std140)]
struct Material {
    model: Mat4,
    frame: Mat3,
    layers: [Layer; 4],
}

const DUMP_SIZE: usize = 1 << 30;
/// Python takes minutes for all of the dump, so it gets this part of it.
const PYTHONS_SHARE: usize = 16;

const PYTHON: &str = "
import csv, struct, sys
row = struct.Struct(sys.argv[1])
writer = csv.writer(sys.stdout, lineterminator='\\n')
with open(sys.argv[2], 'rb') as dump:
    while chunk := dump.read(row.size * 8192):
        writer.writerows(row.iter_unpack(chunk))
";

/// A name, an element of 32 bytes in GLSL, and Python's format with a letter for each word.
const ELEMENTS: [(&str, &str, &str); 3] = [
    ("Floats", "vec3 position; float life; vec4 color;", "<ffffffff"),
    ("Mixed", "vec3 position; uint id; vec2 uv; int layer; uint flags;", "<fffIffiI"),
    ("Integers", "uvec4 draw; ivec4 bounds;", "<IIIIiiii"),
];

pub fn run(program: &Path) -> Result<String> {
    let mut page = "| Value | `Slot::set`, ns | Beside `Part::write` | Beside a mirror's field | `Schema::set`, ns |\n|---|--:|--:|--:|--:|\n".to_owned();
    let layer = Std140::field::<Material>("layers")?.element(2)?;
    page += &set("float", "layers[2].weight", layer.field("weight")?, &0.5_f32, |it, &value| {
        it.layers[2].weight = value
    })?;
    page += &set("vec4", "layers[2].tint", layer.field("tint")?, &Vec4::ONE, |it, &value| {
        it.layers[2].tint = value.into()
    })?;
    page += &set(
        "mat3",
        "frame",
        Std140::field::<Material>("frame")?,
        &Mat3::IDENTITY,
        |it, value| it.frame = value.to_cols_array_2d().map(Into::into),
    )?;
    page += &set(
        "mat4",
        "model",
        Std140::field::<Material>("model")?,
        &Mat4::IDENTITY,
        |it, value| it.model = value.to_cols_array_2d().map(Into::into),
    )?;

    page += "\n| `decode --csv`, 1 GiB | Time | Peak memory | Beside Python |\n|---|--:|--:|--:|\n";
    for (name, members, format) in ELEMENTS {
        page += &format!("| {name} | {} |\n", csv(program, members, format)?);
    }
    Ok(page + &json(program)?)
}

/// The memory of `show --json`, for a short shader with a very long report.
fn json(program: &Path) -> Result<String> {
    let mut source = "#version 450\n".to_owned();
    let mut inner = "float".to_owned();
    for (level, count) in [10, 10, 10, 11, 4].into_iter().enumerate() {
        let names: Vec<String> = ('a'..).take(count).map(String::from).collect();
        source += &format!("struct S{level} {{ {inner} {}; }};\n", names.join(", "));
        inner = format!("S{level}");
    }
    source.extend(
        (0..10).map(|at| format!("layout(binding = {at}) buffer B{at} {{ {inner} m{at}; }};\n")),
    );
    let folder = tempfile::tempdir()?;
    let shader = folder.path().join("wide.comp");
    fs::write(&shader, &source)?;
    let mut show = Command::new(program);
    show.args(["show", "--json"]).arg(&shader);
    let (seconds, kibibytes) = watch(show)?;
    Ok(format!(
        "\n`show --json` takes {seconds:.1} s and {:.1} MiB for a shader of {} bytes with ten blocks of 49,000 members.\n",
        kibibytes as f64 / 1024.,
        source.len()
    ))
}

fn set<T: Gpu<Std140> + Gpu<Scalar>>(
    name: &str,
    path: &str,
    part: stridewise::Part<Std140>,
    value: &T,
    assign: impl Fn(&mut MaterialStd140, &T),
) -> Result<String> {
    let shader = Reader::new().read_bytes("material.frag", MATERIAL.as_bytes())?;
    let schema = Schema::new(shader.block("Material")?.layout, shader.language());
    let slot = schema.slot::<T>(path)?;
    let [mut a, mut b, mut c] = [(); 3].map(|()| vec![0; size_of::<MaterialStd140>()]);
    let mut mirror: MaterialStd140 = bytemuck::Zeroable::zeroed();
    let [kept, typed, assigned, by_text] = race([
        &mut || succeed(black_box(&slot).set(black_box(&mut a), black_box(value))),
        &mut || succeed(black_box(&part).write(black_box(value), black_box(&mut b[..]))),
        &mut || assign(black_box(&mut mirror), black_box(value)),
        &mut || succeed(schema.set(black_box(&mut c), black_box(path), black_box(value))),
    ]);
    ensure!(
        a == b && a == c && a == bytemuck::bytes_of(&mirror),
        "{path}: all must write the same bytes"
    );
    let (nanoseconds, typed, assigned) = (kept * 1e9, typed / kept, assigned / kept);
    Ok(format!(
        "| `{name}` | {nanoseconds:.1} | {typed:.2}x | {assigned:.2}x | {:.0} |\n",
        by_text * 1e9
    ))
}

fn csv(program: &Path, members: &str, format: &str) -> Result<String> {
    let folder = tempfile::tempdir()?;
    let [whole, part, start] = ["whole", "part", "start"].map(|name| folder.path().join(name));
    write_dump(&whole, DUMP_SIZE, format)?;
    write_dump(&part, DUMP_SIZE / PYTHONS_SHARE, format)?;
    write_dump(&start, 1 << 16, format)?;
    let ours = |dump: &Path| {
        let mut command = Command::new(program);
        command.args(["decode", &format!("struct E {{ {members} }}; E all[];"), "--csv"]).arg(dump);
        command
    };
    let theirs = |dump: &Path| {
        let mut command = Command::new("python3");
        command.args(["-c", PYTHON, format]).arg(dump);
        command
    };
    let theirs_at_start = numbers(theirs(&start)).context("python3 is needed")?;
    ensure!(numbers(ours(&start))? == theirs_at_start, "both must print the same numbers");

    let (mut times, mut leads, mut peak) = (Vec::new(), Vec::new(), 0);
    for _ in 0..3 {
        let (seconds, kibibytes) = watch(ours(&whole))?;
        leads.push(watch(theirs(&part))?.0 * PYTHONS_SHARE as f64 / seconds);
        times.push(seconds);
        peak = peak.max(kibibytes);
    }
    Ok(format!("{:.1} s | {:.1} MiB | {:.1}x", median(times), peak as f64 / 1024., median(leads)))
}

fn write_dump(path: &Path, size: usize, format: &str) -> Result<()> {
    let (mut file, mut rng) = (BufWriter::new(File::create(path)?), Rng::with_seed(SEED));
    for letter in format[1..].bytes().cycle().take(size / 4) {
        file.write_all(&match letter {
            b'f' => (200. * rng.f32() - 100.).to_le_bytes(),
            b'i' => rng.i32(-1000..1000).to_le_bytes(),
            _ => rng.u32(..1 << 20).to_le_bytes(),
        })?;
    }
    Ok(file.flush()?)
}

/// Those of CSV, without its names.
fn numbers(mut command: Command) -> Result<Vec<f32>> {
    let text = String::from_utf8(command.output()?.stdout)?;
    Ok(text.split([',', '\n']).filter_map(|cell| cell.parse().ok()).collect())
}

/// The wall time of a program, and the most KiB that Linux saw it hold.
fn watch(mut command: Command) -> Result<(f64, u64)> {
    let (start, mut peak) = (Instant::now(), 0);
    let mut child = command.stdout(Stdio::null()).spawn()?;
    loop {
        thread::sleep(Duration::from_millis(10));
        if let Some(status) = child.try_wait()? {
            ensure!(status.success(), "{command:?} failed");
            return Ok((start.elapsed().as_secs_f64(), peak));
        }
        let status = fs::read_to_string(format!("/proc/{}/status", child.id())).unwrap_or_default();
        let line = status.lines().find_map(|line| line.strip_prefix("VmHWM:")?.strip_suffix("kB"));
        peak = peak.max(line.and_then(|it| it.trim().parse().ok()).unwrap_or(0));
    }
}
