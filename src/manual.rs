//! The manual. Start with the guide for your task:
//!
//! - [A new wgpu project](guide_wgpu)
//! - [Adding the check to a project that uses bytemuck, encase or Bevy](guide_existing_project)
//! - [Vulkan with GLSL or Slang, and device addresses](guide_vulkan)
//! - [Finding out why a buffer is garbage](guide_garbage)
//!
//! The other pages are for look-up, one topic each.
#![allow(rustdoc::invalid_rust_codeblocks, reason = "a guide shows one function in several blocks")]
#![allow(rustdoc::redundant_explicit_links, reason = "a link may have its page's name as its text")]

// The examples in these pages run as tests.
macro_rules! pages {
    ($($module:ident $path:literal)+) => {$(
        #[doc = stridewise_derive::manual_page!($path)]
        pub mod $module {}
    )+};
}

pages! {
    architecture "docs/architecture.md"
    bindings "docs/bindings.md"
    buffers "docs/buffers.md"
    build_scripts "docs/build-scripts.md"
    cli "docs/cli.md"
    code_generation "docs/code-generation.md"
    constants "docs/constants.md"
    glsl "docs/glsl.md"
    guide_existing_project "docs/guide-existing-project.md"
    guide_garbage "docs/guide-garbage.md"
    guide_vulkan "docs/guide-vulkan.md"
    guide_wgpu "docs/guide-wgpu.md"
    limits "docs/limits.md"
    migration "docs/migration.md"
    performance "docs/performance.md"
    pointers "docs/pointers.md"
    ranges "docs/ranges.md"
    rule_sets "docs/rule-sets.md"
    settings "docs/settings.md"
    shader_checks "docs/shader-checks.md"
    spirv "docs/spirv.md"
    types "docs/types.md"
    values "docs/values.md"
    verification "docs/verification.md"
    web "docs/web.md"
    vertices "docs/vertices.md"
    wgsl "docs/wgsl.md"
}

#[cfg(doctest)]
#[doc = include_str!("../README.md")]
mod readme {}
