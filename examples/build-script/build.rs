//! Stops the build when a shader and its host type disagree. Try a `vec4 position` in
//! `shaders/lib/scene.glsl`.

// A build script cannot import from its own crate, so it loads the module a second time.
#[path = "src/camera.rs"]
mod camera;

use stridewise::Std140;
use stridewise::build::{BlockKind, Error, Shaders};

fn main() -> Result<(), Error> {
    let shaders = Shaders::new("shaders")
        .include("shaders/lib")
        .define("MAX_CASCADES", 4)
        .limit(BlockKind::PushConstant, 128);
    shaders.validate()?;
    shaders.check::<Std140, camera::Camera>("Camera")?;
    shaders.generate("blocks.rs")
}
