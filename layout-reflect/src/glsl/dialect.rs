//! Which GLSL a shader is written in: its version, stage, target and extensions.

use std::collections::HashSet;
use std::path::Path;

use crate::{Stage, Target};

/// Each stage's file extension, its name in `#pragma shader_stage`, and its macro.
const STAGES: [(Stage, &str, &str, &str); 14] = [
    (Stage::Vertex, "vert", "vertex", "GL_VERTEX_SHADER"),
    (Stage::TessellationControl, "tesc", "tesscontrol", "GL_TESSELLATION_CONTROL_SHADER"),
    (Stage::TessellationEvaluation, "tese", "tesseval", "GL_TESSELLATION_EVALUATION_SHADER"),
    (Stage::Geometry, "geom", "geometry", "GL_GEOMETRY_SHADER"),
    (Stage::Fragment, "frag", "fragment", "GL_FRAGMENT_SHADER"),
    (Stage::Compute, "comp", "compute", "GL_COMPUTE_SHADER"),
    (Stage::Task, "task", "task", "GL_TASK_SHADER_EXT"),
    (Stage::Mesh, "mesh", "mesh", "GL_MESH_SHADER_EXT"),
    (Stage::Raygen, "rgen", "raygen", "GL_RAY_GENERATION_SHADER_EXT"),
    (Stage::AnyHit, "rahit", "anyhit", "GL_ANY_HIT_SHADER_EXT"),
    (Stage::ClosestHit, "rchit", "closest", "GL_CLOSEST_HIT_SHADER_EXT"),
    (Stage::Miss, "rmiss", "miss", "GL_MISS_SHADER_EXT"),
    (Stage::Intersection, "rint", "intersect", "GL_INTERSECTION_SHADER_EXT"),
    (Stage::Callable, "rcall", "callable", "GL_CALLABLE_SHADER_EXT"),
];

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Profile {
    Core,
    Compatibility,
    Es,
}

pub(super) struct Dialect<'s> {
    /// `None` in a header, which is read as the newest desktop GLSL with every extension on.
    pub version: Option<u32>,
    pub profile: Profile,
    pub stage: Option<Stage>,
    /// Every extension that is enabled at some point.
    pub extensions: HashSet<&'s str>,
    target: Option<Target>,
}

impl Dialect<'_> {
    pub fn new(path: &Path, target: Option<Target>) -> Self {
        let name = path.file_name().unwrap_or_default().to_string_lossy().to_ascii_lowercase();
        let extension = name.trim_end_matches(".glsl").rsplit_once('.').map(|(_, last)| last);
        let stage = STAGES.iter().find(|stage| Some(stage.1) == extension).map(|stage| stage.0);
        // GLSL reaches WebGPU as Vulkan's dialect.
        let target = target.map(|api| if api == Target::WebGpu { Target::Vulkan } else { api });
        Self { version: None, profile: Profile::Core, stage, extensions: HashSet::new(), target }
    }

    pub fn is_es(&self) -> bool {
        self.profile == Profile::Es
    }

    /// The target that was asked for, or else the one that the version suggests.
    pub fn target(&self) -> Target {
        self.target.unwrap_or(if self.is_before(450, 310) {
            Target::OpenGl
        } else {
            Target::Vulkan
        })
    }

    /// Vulkan has neither the compatibility profile nor bindless handles.
    pub fn needs_opengl(&self) -> bool {
        self.profile == Profile::Compatibility
            || ["GL_ARB_bindless_texture", "GL_NV_bindless_texture", "GL_ARB_shader_subroutine"]
                .iter()
                .any(|extension| self.extensions.contains(extension))
    }

    /// Only Vulkan does, and these stages have a `gl_InstanceID` of their own.
    pub fn traces_rays(&self) -> bool {
        self.stage >= Some(Stage::Raygen)
            || ["GL_EXT_ray_tracing", "GL_NV_ray_tracing"]
                .iter()
                .any(|name| self.extensions.contains(name))
    }

    pub fn enables(&self, extension: &str) -> bool {
        self.version.is_none()
            || self.extensions.contains(extension)
            || self.extensions.contains("all")
    }

    pub fn continues_comments(&self) -> bool {
        !self.is_before(420, 300) || self.enables("GL_ARB_shading_language_420pack")
    }

    fn is_before(&self, desktop: u32, es: u32) -> bool {
        self.version.is_some_and(|version| version < if self.is_es() { es } else { desktop })
    }
}

pub(super) fn stage_of_pragma(name: &str) -> Option<Stage> {
    STAGES.iter().find(|stage| stage.2 == name).map(|stage| stage.0)
}

pub(super) fn stage_of_macro(name: &str) -> Option<Stage> {
    STAGES.iter().find(|stage| stage.3 == name).map(|stage| stage.0)
}
