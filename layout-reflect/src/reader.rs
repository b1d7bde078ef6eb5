//! Opens a shader and hands it to the reader of its language.

use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use crate::format::Format;
use crate::{Error, Shader, glsl, limits, spirv};

/// The API that a GLSL shader is compiled for, which decides its default packing and macros.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Target {
    /// Vulkan: uniform blocks default to std140 and the others to std430.
    Vulkan,
    /// OpenGL: blocks default to `shared`, whose offsets only the driver knows.
    OpenGl,
}

/// Reads shaders, with the options that the shader compiler is given.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Reader {
    pub(crate) base: PathBuf,
    pub(crate) include_dirs: Vec<PathBuf>,
    pub(crate) defines: Vec<(String, String)>,
    pub(crate) target: Option<Target>,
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
        self.base = dir.into();
        self
    }

    /// Adds a folder to search for `#include` files, as glslc's `-I` does.
    #[must_use]
    pub fn include(mut self, dir: impl Into<PathBuf>) -> Self {
        self.include_dirs.push(dir.into());
        self
    }

    /// Defines a macro, as glslc's `-D` does.
    #[must_use]
    pub fn define(mut self, name: impl Into<String>, value: impl ToString) -> Self {
        self.defines.push((name.into(), value.to_string()));
        self
    }

    /// Sets the API that GLSL is compiled for.
    #[must_use]
    pub fn target(mut self, target: Target) -> Self {
        self.target = Some(target);
        self
    }

    /// Reads a GLSL, SPIR-V or WGSL file.
    pub fn read(&self, path: impl AsRef<Path>) -> Result<Shader, Error> {
        let path = path.as_ref();
        let bytes = self.load_shader(path)?;
        self.parse(path, &bytes, vec![self.base.join(path)])
    }

    /// Reads a shader from memory. `name` stands for its path: it gives the language and stage,
    /// the folder that includes start from, and the name in messages.
    pub fn read_bytes(&self, name: impl AsRef<Path>, bytes: &[u8]) -> Result<Shader, Error> {
        self.parse(name.as_ref(), bytes, Vec::new())
    }

    pub(crate) fn load_shader(&self, path: &Path) -> Result<Vec<u8>, Error> {
        self.load(path).map_err(|cause| {
            let error = match self.base.join(path).is_dir() {
                true => Error::new("this is a folder, not a shader").with_help("name a file in it"),
                false => Error::new(format!("cannot read the shader: {cause}")),
            };
            error.in_file(path.display().to_string())
        })
    }

    /// The file's bytes, or one more than the limit, so that an endless file ends.
    pub(crate) fn load(&self, path: &Path) -> io::Result<Vec<u8>> {
        let file = File::open(self.base.join(path))?;
        let expected = file.metadata()?.len().min(limits::FILE_SIZE);
        let mut bytes = Vec::with_capacity(expected as usize + 1);
        file.take(limits::FILE_SIZE + 1).read_to_end(&mut bytes)?;
        Ok(bytes)
    }

    fn parse(&self, path: &Path, bytes: &[u8], opened: Vec<PathBuf>) -> Result<Shader, Error> {
        let format = Format::of(path, bytes)?;
        Shader::build(|arena| {
            let mut module = match format {
                Format::Glsl => glsl::read(arena, self, path, bytes),
                Format::Spirv => spirv::read(arena, path, bytes),
                #[cfg(feature = "naga")]
                Format::Wgsl => crate::wgsl::read(arena, path, bytes),
            }?;
            module.files.splice(..0, opened);
            Ok(module)
        })
    }
}
