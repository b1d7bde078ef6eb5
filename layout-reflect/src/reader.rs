//! Opens a shader and hands it to the reader of its language.

use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use bumpalo::Bump;
use stridewise_core::layout::Language;

use crate::format::Format;
use crate::settings::Settings;
use crate::source::{Files, Sources};
use crate::{Error, Shader, Target, glsl, spirv};

/// Reads shaders, with the options that the shader compiler is given.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Reader {
    files: Files,
    settings: Settings,
}

impl Reader {
    /// A reader with no include folders and no defines, which infers each shader's target.
    pub fn new() -> Self {
        Self::default()
    }

    /// Resolves relative paths from `dir` rather than from the current folder. Messages still
    /// show them as given.
    #[must_use]
    pub fn relative_to(mut self, dir: impl Into<PathBuf>) -> Self {
        self.files.base = dir.into();
        self
    }

    /// Adds a folder to search for `#include` files, as glslc's `-I` does.
    #[must_use]
    pub fn include(mut self, dir: impl Into<PathBuf>) -> Self {
        self.settings.include_dirs.push(dir.into());
        self
    }

    /// Defines a macro, as glslc's `-D` does.
    #[must_use]
    pub fn define(mut self, name: impl Into<String>, value: impl ToString) -> Self {
        self.settings.defines.push((name.into(), value.to_string()));
        self
    }

    /// Sets the API that GLSL is compiled for.
    #[must_use]
    pub fn target(mut self, target: Target) -> Self {
        self.settings.target = Some(target);
        self
    }

    /// Sets the language that SPIR-V was compiled from, which decides how its matrices are read.
    #[must_use]
    pub fn language(mut self, language: Language) -> Self {
        self.settings.language = Some(language);
        self
    }

    /// Adds a file in memory, to be read or included as if it were at `path`. It hides a file on
    /// disk, as an editor's unsaved text should.
    #[must_use]
    pub fn file(mut self, path: impl AsRef<Path>, bytes: impl AsRef<[u8]>) -> Self {
        self.files.insert(path.as_ref(), bytes.as_ref().into());
        self
    }

    /// Reads only the files that [`file`](Self::file) gave, and never the disk.
    #[must_use]
    pub fn without_disk(mut self) -> Self {
        self.files.ignores_disk = true;
        self
    }

    /// Reads a GLSL, SPIR-V or WGSL file.
    pub fn read(&self, path: impl AsRef<Path>) -> Result<Shader, Error> {
        let path = path.as_ref();
        let bytes = self.files.read(path).map_err(|cause| {
            let error = match cause.kind() {
                ErrorKind::IsADirectory => {
                    Error::new("this is a folder, not a shader").with_help("name a file in it")
                }
                _ => Error::new(format!("cannot read the shader: {cause}")),
            };
            error.in_file(path.display().to_string())
        })?;
        self.parse(path, &bytes, self.files.on_disk(path))
    }

    /// Reads a shader from memory. `name` stands for its path: it gives the language and stage,
    /// the folder that includes start from, and the name in messages.
    pub fn read_bytes(&self, name: impl AsRef<Path>, bytes: &[u8]) -> Result<Shader, Error> {
        self.parse(name.as_ref(), bytes, None)
    }

    fn parse(&self, path: &Path, bytes: &[u8], opened: Option<PathBuf>) -> Result<Shader, Error> {
        let format = Format::of(path, bytes)?;
        let scratch = Bump::new();
        let mut sources = Sources::new(&scratch, &self.files);
        sources.opened.extend(opened);
        let module = Shader::build(|arena| match format {
            Format::Glsl => glsl::read(arena, &mut sources, &self.settings, path, bytes),
            Format::Spirv => spirv::read(arena, self.settings.language, path, bytes),
            #[cfg(feature = "naga")]
            Format::Wgsl => crate::wgsl::read(arena, &self.settings, path, bytes),
        })?;
        Ok(Shader::new(module, sources.opened))
    }
}
