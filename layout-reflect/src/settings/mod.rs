//! What a shader's compiler is told.

#[cfg(feature = "toml")]
mod document;
mod project;

use std::path::{Path, PathBuf};
use std::str::FromStr;

use stridewise_core::layout::Language;

#[cfg(all(feature = "toml", feature = "wgsl"))]
pub(crate) use self::document::{Document, Item};
pub(crate) use self::project::Project;
use crate::Error;

/// The API that a shader is compiled for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Target {
    /// Vulkan: uniform blocks default to std140 and the others to std430.
    Vulkan,
    /// OpenGL: blocks default to `shared`, whose offsets only the driver knows.
    OpenGl,
    /// WebGPU as its specification has it. By default, a WGSL uniform is also refused where
    /// wgpu's OpenGL and WebGL2 backend would read other bytes.
    WebGpu,
}

impl FromStr for Target {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self, Error> {
        match name {
            "vulkan" => Ok(Self::Vulkan),
            "opengl" => Ok(Self::OpenGl),
            "webgpu" => Ok(Self::WebGpu),
            _ => Err(Error::new("`target` is \"vulkan\", \"opengl\" or \"webgpu\"")),
        }
    }
}

/// The value of `language`.
pub fn language_named(name: &str) -> Result<Language, Error> {
    match name {
        "glsl" => Ok(Language::Glsl),
        "hlsl" => Ok(Language::Hlsl),
        "slang" => Ok(Language::Slang),
        _ => Err(Error::new("`language` is \"glsl\", \"hlsl\" or \"slang\"")),
    }
}

#[cfg(not(feature = "toml"))]
pub(crate) fn needs_toml(what: &str) -> Error {
    Error::new(format!("this build of stridewise cannot read {what}"))
        .with_help("enable the `toml` feature of stridewise in Cargo.toml")
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Settings {
    pub include_dirs: Vec<PathBuf>,
    pub defines: Vec<(String, String)>,
    /// The names that were given as `!NAME`: they are not defined, and are meant not to be.
    pub unset: Vec<String>,
    pub target: Option<Target>,
    pub language: Option<Language>,
    pub packages: Vec<(String, PathBuf)>,
    pub preludes: Vec<PathBuf>,
    /// The name or id of each override that is set, and its value.
    pub specializations: Vec<(String, String)>,
    /// Whether constants and vertex inputs are asked for. Specializing needs them too.
    pub wants_inputs: bool,
}

impl Settings {
    /// It replaces what was said of that name before.
    pub fn define(&mut self, name: &str, value: &str) {
        let (written, name) = (name.trim(), name.trim().trim_start_matches('!'));
        self.defines.retain(|(known, _)| known != name);
        self.unset.retain(|known| known != name);
        if written == name {
            self.defines.push((name.to_owned(), value.trim().to_owned()));
        } else {
            self.unset.push(name.to_owned());
        }
    }

    pub fn specialize(&mut self, key: &str, value: &str) {
        self.specializations.retain(|(known, _)| known != key.trim());
        self.specializations.push((key.trim().to_owned(), value.trim().to_owned()));
        self.wants_inputs = true;
    }

    /// An import spells a crate's `-` as `_`.
    pub fn add_package(&mut self, name: &str, folder: PathBuf) {
        self.packages.push((name.replace('-', "_"), folder));
    }

    pub fn package(&self, name: &str) -> Option<&Path> {
        self.packages.iter().rfind(|(known, _)| known == name).map(|(_, folder)| folder.as_path())
    }

    /// These and `later`, which wins where the two differ, and whose folders are searched first.
    pub fn with(mut self, later: &Self) -> Self {
        self.include_dirs.splice(..0, later.include_dirs.iter().cloned());
        later.defines.iter().for_each(|(name, value)| self.define(name, value));
        later.unset.iter().for_each(|name| self.define(&format!("!{name}"), ""));
        later.specializations.iter().for_each(|(key, value)| self.specialize(key, value));
        self.wants_inputs |= later.wants_inputs;
        self.packages.extend_from_slice(&later.packages);
        for prelude in &later.preludes {
            self.preludes.extend((!self.preludes.contains(prelude)).then(|| prelude.clone()));
        }
        Self {
            target: later.target.or(self.target),
            language: later.language.or(self.language),
            ..self
        }
    }
}
