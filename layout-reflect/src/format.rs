//! Tells which reader a shader is for.

use std::ffi::OsStr;
use std::path::Path;

use crate::{Error, limits, spirv};

pub(crate) enum Format {
    Glsl,
    Spirv,
    #[cfg(feature = "naga")]
    Wgsl,
}

impl Format {
    /// Refuses what no reader of this build takes.
    pub fn of(path: &Path, bytes: &[u8]) -> Result<Self, Error> {
        limits::check_file_size(path, bytes)?;
        match path.extension().and_then(OsStr::to_str).map(str::to_ascii_lowercase).as_deref() {
            _ if spirv::has_magic_number(bytes) => Ok(Self::Spirv),
            Some("spv") => Ok(Self::Spirv),
            #[cfg(feature = "naga")]
            Some("wgsl") => Ok(Self::Wgsl),
            #[cfg(not(feature = "naga"))]
            Some("wgsl") => {
                Err(Error::new("WGSL is read by naga, which this build of stridewise leaves out")
                    .in_file(path.display().to_string())
                    .with_help("enable the `naga` feature of stridewise in Cargo.toml"))
            }
            Some(language @ ("hlsl" | "slang")) => Err(spirv::ask_to_compile(path, language)),
            _ => Ok(Self::Glsl),
        }
    }
}
