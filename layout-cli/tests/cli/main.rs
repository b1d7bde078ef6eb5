//! Runs the `stridewise` program as a user does. Offsets are those of glslang and Slang, and
//! lengths those of lavapipe.

mod bindings;
mod check;
mod len;
mod rust;
mod settings;
mod show;
mod usage;
mod values;
mod vertices;

use std::fs;
use std::io::Write;
use std::process::{Command, Stdio};

use tempfile::TempDir;

const PARTICLES: &str = "#version 450
struct Particle { vec3 position; float life; vec4 color; };
layout(std430, set = 0, binding = 0) buffer Particles { uint seed; Particle particles[]; };
layout(binding = 1) uniform Frame { float time; } frame;
void main() {}
";

/// A folder of files that the program runs in.
struct Project(TempDir);

struct Run {
    status: i32,
    stdout: String,
    stderr: String,
}

impl Project {
    fn with<Contents: AsRef<[u8]>>(files: &[(&str, Contents)]) -> Self {
        let folder = tempfile::tempdir().unwrap();
        for (name, contents) in files {
            let path = folder.path().join(name);
            fs::create_dir_all(path.parent().unwrap()).unwrap();
            fs::write(path, contents).unwrap();
        }
        Self(folder)
    }

    fn particles() -> Self {
        Self::with(&[("particles.comp", PARTICLES)])
    }

    fn command(&self, arguments: &[&str]) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_stridewise"));
        command.args(arguments).current_dir(self.0.path());
        command.env_remove("NO_COLOR").env_remove("CLICOLOR_FORCE");
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        command
    }

    /// `line` is split at spaces.
    fn run(&self, line: &str) -> Run {
        finish(self.command(&line.split(' ').collect::<Vec<_>>()), b"")
    }
}

fn finish(mut command: Command, input: &[u8]) -> Run {
    let mut child = command.spawn().unwrap();
    child.stdin.take().unwrap().write_all(input).unwrap();
    let output = child.wait_with_output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    let status = output.status.code().unwrap();
    Run { status, stdout: text(output.stdout), stderr: text(output.stderr) }
}

impl Run {
    /// Standard output.
    #[track_caller]
    fn succeeded(self) -> String {
        assert_eq!(self.status, 0, "{}", self.stderr);
        self.stdout
    }

    /// Standard error.
    #[track_caller]
    fn failed(self, status: i32) -> String {
        assert_eq!(self.status, status, "{}{}", self.stdout, self.stderr);
        self.stderr
    }
}

/// Compares words, so that a column's width makes no difference.
#[track_caller]
fn assert_mentions(text: &str, wanted: &[&str]) {
    let words = text.split_whitespace().collect::<Vec<_>>().join(" ");
    for wanted in wanted {
        assert!(words.contains(wanted), "no {wanted:?} in:\n{text}");
    }
}

/// A SPIR-V module whose storage block `name` has these members, each a `float` (1) or a vector,
/// at these offsets.
fn spirv(name: &str, members: &[(&str, u32, u32)]) -> Vec<u8> {
    let text = |text: &str| {
        let mut bytes = text.as_bytes().to_vec();
        bytes.resize(text.len() / 4 * 4 + 4, 0);
        bytes.chunks(4).map(|word| u32::from_le_bytes(word.try_into().unwrap())).collect::<Vec<_>>()
    };
    let mut words = vec![0x0723_0203, 0x0001_0300, 0, 12, 0];
    let mut emit = |opcode: u32, operands: &[u32]| {
        words.push((operands.len() as u32 + 1) << 16 | opcode);
        words.extend(operands);
    };
    // A type's id is its number of components.
    let (block, pointer, variable, storage_buffer) = (5, 6, 7, 12);
    let (void, signature, main, label) = (8, 9, 10, 11);
    emit(14, &[0, 1]); // OpMemoryModel
    emit(15, &[&[5, main][..], &text("main")].concat()); // OpEntryPoint
    emit(5, &[&[block][..], &text(name)].concat()); // OpName
    for (index, &(name, _, offset)) in (0..).zip(members) {
        emit(6, &[&[block, index][..], &text(name)].concat()); // OpMemberName
        emit(72, &[block, index, 35, offset]); // OpMemberDecorate Offset
    }
    emit(71, &[block, 2]); // OpDecorate Block
    emit(71, &[variable, 34, 0]); // OpDecorate DescriptorSet
    emit(71, &[variable, 33, 3]); // OpDecorate Binding
    emit(22, &[1, 32]); // OpTypeFloat
    (2..=4).for_each(|len| emit(23, &[len, 1, len])); // OpTypeVector
    let types = members.iter().map(|&(_, len, _)| len);
    emit(30, &[block].into_iter().chain(types).collect::<Vec<_>>()); // OpTypeStruct
    emit(32, &[pointer, storage_buffer, block]); // OpTypePointer
    emit(59, &[pointer, variable, storage_buffer]); // OpVariable
    emit(19, &[void]); // OpTypeVoid
    emit(33, &[signature, void]); // OpTypeFunction
    emit(54, &[void, main, 0, signature]); // OpFunction
    emit(248, &[label]); // OpLabel
    emit(253, &[]); // OpReturn
    emit(56, &[]); // OpFunctionEnd
    words.into_iter().flat_map(u32::to_le_bytes).collect()
}
