//! Tells which reader a shader is for, and hands it over.

use std::ffi::OsStr;
use std::path::Path;

use bumpalo::Bump;

use crate::model::Module;
use crate::settings::Settings;
use crate::source::Sources;
use crate::{Error, SPIRV_MAGIC_NUMBER, limits};

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Format {
    Glsl,
    Spirv,
    Wgsl,
}

impl Format {
    pub fn of(path: &Path, bytes: &[u8]) -> Result<Self, Error> {
        limits::check_file_size(path, bytes)?;
        match path.extension().and_then(OsStr::to_str).map(str::to_ascii_lowercase).as_deref() {
            _ if has_magic_number(bytes) => Ok(Self::Spirv),
            Some("spv") => Ok(Self::Spirv),
            Some("wgsl" | "wesl") => Ok(Self::Wgsl),
            Some(language @ ("hlsl" | "slang")) => Err(ask_to_compile(path, language)),
            _ => Ok(Self::Glsl),
        }
    }

    pub fn has_defines(self) -> bool {
        self != Self::Spirv
    }

    pub fn read<'a>(
        self,
        arena: &'a Bump,
        sources: &mut Sources<'_>,
        settings: &Settings,
        path: &Path,
        bytes: &[u8],
    ) -> Result<Module<'a>, Error> {
        match self {
            #[cfg(feature = "glsl")]
            Self::Glsl => crate::glsl::read(arena, sources, settings, path, bytes),
            #[cfg(feature = "spirv")]
            Self::Spirv => crate::spirv::read(arena, settings, path, bytes),
            #[cfg(feature = "wgsl")]
            Self::Wgsl => crate::wgsl::read(arena, sources, settings, path, bytes),
            #[cfg(not(all(feature = "glsl", feature = "spirv", feature = "wgsl")))]
            _ => {
                let (language, feature) =
                    [("GLSL", "glsl"), ("SPIR-V", "spirv"), ("WGSL", "wgsl")][self as usize];
                Err(Error::new(format!(
                    "this build of stridewise leaves out the reader for {language}"
                ))
                .in_file(path.display().to_string())
                .with_help(format!("enable the `{feature}` feature of stridewise in Cargo.toml")))
            }
        }
    }
}

fn has_magic_number(bytes: &[u8]) -> bool {
    bytes.starts_with(&SPIRV_MAGIC_NUMBER.to_le_bytes())
        || bytes.starts_with(&SPIRV_MAGIC_NUMBER.to_be_bytes())
}

/// The answer to HLSL or Slang source. `extension` is `hlsl` or `slang`.
fn ask_to_compile(path: &Path, extension: &str) -> Error {
    let (source, output) = (path.display(), path.with_extension("spv"));
    let output = output.display();
    let (language, command) = match extension {
        "hlsl" => (
            "HLSL",
            format!(
                "`dxc -spirv -T cs_6_0 -E main {source} -Fo {output}` (with your stage's profile)"
            ),
        ),
        _ => ("Slang", format!("`slangc {source} -target spirv -o {output}`")),
    };
    Error::new(format!(
        "{language} is read from its SPIR-V, because its offsets depend on the compiler and its flags"
    ))
    .in_file(source.to_string())
    .with_help(format!("run {command}, and name the .spv file"))
}
