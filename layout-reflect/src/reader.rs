//! Opens a shader and hands it to the reader of its language.

use std::io::ErrorKind;
use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use bumpalo::Bump;
use stridewise_core::layout::Language;

use crate::conditions::Condition;
use crate::format::Format;
use crate::settings::{Project, Settings};
use crate::shader::{Reading, Recipe};
use crate::source::{Files, Sources};
use crate::{Error, Shader, Target};

/// Reads shaders, with the options that the shader compiler is given. They add to those of the
/// nearest `stridewise.toml`.
///
/// ```
/// use stridewise::reflect::Reader;
///
/// let source = b"buffer Filter { float taps[TAPS]; };";
/// let shader = Reader::new().define("TAPS", 8).read_bytes("blur.comp", source)?;
/// assert_eq!(shader.block("Filter")?.layout.size, 32);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Reader {
    files: Files,
    pub(crate) settings: Settings,
    variant: Option<String>,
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

    /// Adds a folder to search for includes and imports, as glslc's `-I` does.
    #[must_use]
    pub fn include(mut self, dir: impl Into<PathBuf>) -> Self {
        self.settings.include_dirs.push(dir.into());
        self
    }

    /// Defines a macro, as glslc's `-D` does, or a WESL feature or constant. A name such as `!FOG`
    /// says that `FOG` is meant to be unset.
    #[must_use]
    pub fn define(mut self, name: impl Into<String>, value: impl ToString) -> Self {
        self.settings.define(&name.into(), &value.to_string());
        self
    }

    /// Sets a specialization constant or a WGSL `override`, by its name or id, as a pipeline does.
    /// A shader that has no such constant is read as it is.
    #[must_use]
    pub fn specialize(mut self, name: impl ToString, value: impl ToString) -> Self {
        self.settings.specialize(&name.to_string(), &value.to_string());
        self
    }

    /// Works out [`Shader::inputs`] at once, which spares reading the shader again for them.
    #[doc(hidden)]
    #[must_use]
    pub fn with_inputs(mut self) -> Self {
        self.settings.wants_inputs = true;
        self
    }

    /// Sets the API that the shaders are compiled for.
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

    /// Adds a file to be read before each shader, as `concat!` or `format!` would put it.
    #[must_use]
    pub fn prelude(mut self, file: impl Into<PathBuf>) -> Self {
        self.settings.preludes.push(file.into());
        self
    }

    /// Gives the folder of a package that WGSL imports from: its root, or its crate.
    #[must_use]
    pub fn package(mut self, name: &str, dir: impl Into<PathBuf>) -> Self {
        self.settings.add_package(name, dir.into());
        self
    }

    /// Picks one of the `[variants]` of `stridewise.toml`.
    #[must_use]
    pub fn variant(mut self, name: impl Into<String>) -> Self {
        self.variant = Some(name.into());
        self
    }

    /// Looks at settings and searches folders only once, for many shaders that are read together.
    #[doc(hidden)]
    #[must_use]
    pub fn remembering(mut self) -> Self {
        self.files = self.files.remembering();
        self
    }

    /// What `stridewise.toml` says of a shader in a folder.
    #[doc(hidden)]
    pub fn plan(&self, shader: &Path) -> Result<Plan, Error> {
        let Some(project) = Project::find(&self.files, shader)? else { return Ok(Plan::default()) };
        let is_it = |stage: &PathBuf| self.files.identity(stage) == self.files.identity(shader);
        Ok(Plan {
            file: self.files.on_disk(&project.path),
            is_skipped: project.skips(&self.files, shader),
            include_dirs: project.settings_for(&self.files, shader).include_dirs,
            pipelines: project
                .pipelines
                .iter()
                .filter(|stages| stages.iter().any(is_it))
                .cloned()
                .collect(),
        })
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

    /// Reads a GLSL, SPIR-V or WGSL file. If `stridewise.toml` has variants and none was picked,
    /// this is the first, and [`Shader::variants`] has them all.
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

    pub(crate) fn parse(
        &self,
        path: &Path,
        bytes: &[u8],
        on_disk: Option<PathBuf>,
    ) -> Result<Shader, Error> {
        let format = Format::of(path, bytes)?;
        let files = self.files.clone().remembering();
        let project = Project::find(&files, path)?;
        let (variant, settings) =
            self.settings_for(&files, project.as_deref(), path, format.has_defines())?;

        let scratch = Bump::new();
        let mut sources = Sources::new(&scratch, &files);
        sources.opened.extend(on_disk.clone());
        sources.consulted.extend(project.iter().filter_map(|project| files.on_disk(&project.path)));
        let module =
            Shader::build(|arena| format.read(arena, &mut sources, &settings, path, bytes))?;

        let conditions = open_conditions(&mut sources, &settings);
        let variants =
            project.iter().flat_map(|project| &project.variants).map(|(name, _)| name.clone());
        let other_variants: Vec<_> =
            variants.skip(1).filter(|_| self.variant.is_none() && variant.is_some()).collect();
        let recipe = Recipe {
            reader: Self { files: files.clone(), ..self.clone() },
            path: path.to_owned(),
            bytes: bytes.to_owned(),
            on_disk,
        };
        sources.consulted.sort_unstable();
        sources.consulted.dedup();
        let files = [sources.opened, sources.consulted].concat();
        Ok(Shader::new(Reading {
            module,
            files,
            included: sources.included,
            target: settings.target,
            variant,
            other_variants,
            others: OnceLock::new(),
            conditions,
            tokens: sources.tokens + sources.text_size / 16,
            specializations: settings.specializations,
            with_inputs: OnceLock::new(),
            recipe,
        }))
    }

    /// The variant that is read, and all that is said of the shader under it.
    fn settings_for(
        &self,
        files: &Files,
        project: Option<&Project>,
        path: &Path,
        has_defines: bool,
    ) -> Result<(Option<String>, Settings), Error> {
        let variants = project.map_or(&[][..], |project| &project.variants);
        let variant = match &self.variant {
            None => variants.first(),
            Some(picked) => {
                Some(variants.iter().find(|(name, _)| name == picked).ok_or_else(|| {
                    let names: Vec<_> = variants.iter().map(|(name, _)| name.as_str()).collect();
                    let help = if names.is_empty() {
                        "declare it under `[variants]` in stridewise.toml".to_owned()
                    } else {
                        format!("stridewise.toml has `{}`", names.join("`, `"))
                    };
                    Error::new(format!("there is no variant `{picked}`"))
                        .in_file(path.display().to_string())
                        .with_help(help)
                })?)
            }
        };
        let variant = variant.filter(|_| has_defines);
        let mut settings =
            project.map(|project| project.settings_for(files, path)).unwrap_or_default();
        if let Some((_, defines)) = variant {
            // What another variant sets is checked there, so here it is unset on purpose.
            let elsewhere = variants.iter().flat_map(|(_, other)| &other.defines);
            settings.unset.extend(elsewhere.map(|(name, _)| name.clone()));
            settings = settings.with(defines);
        }
        Ok((variant.map(|(name, _)| name.clone()), settings.with(&self.settings)))
    }
}

/// What [`Reader::plan`] gives.
#[derive(Default)]
#[allow(missing_docs, reason = "only our own crates see it")]
pub struct Plan {
    pub file: Option<PathBuf>,
    pub is_skipped: bool,
    pub include_dirs: Vec<PathBuf>,
    /// The stages of each pipeline that the shader is in.
    pub pipelines: Vec<Vec<PathBuf>>,
}

fn open_conditions(sources: &mut Sources<'_>, settings: &Settings) -> Vec<Condition> {
    let mut tested = std::mem::take(&mut sources.conditions);
    tested.retain(|(name, _)| !settings.unset.iter().any(|unset| unset == name));
    let given = settings.defines.iter().map(|(name, _)| name.as_str());
    let strays: Vec<&str> =
        given.filter(|name| !tested.is_empty() && !sources.mentions(name)).collect();
    tested
        .into_iter()
        .map(|(name, tests)| Condition::new(name.to_owned(), tests, &strays))
        .collect()
}
