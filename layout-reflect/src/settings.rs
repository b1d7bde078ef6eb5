//! What a shader's compiler is told.

use std::path::PathBuf;

use stridewise_core::layout::Language;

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

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Settings {
    pub include_dirs: Vec<PathBuf>,
    pub defines: Vec<(String, String)>,
    pub target: Option<Target>,
    pub language: Option<Language>,
}
