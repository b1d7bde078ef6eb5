//! Makes a Rust name legal in a shader. Only underscores change, which the shader check ignores.

use stridewise_core::layout::Language;

use crate::relayout::Misfit;

/// GLSL 4.60 §3.6, the words of the Vulkan extensions, and the one macro without a prefix.
const GLSL: &str = "active asm atomic_uint attribute break buffer case cast centroid class \
    coherent common const continue default demote devicecoherent discard do else enum extern \
    external false filter fixed flat for goto highp if in inline inout input interface invariant \
    layout long lowp mediump namespace noinline nonprivate noperspective out output partition patch \
    precise precision public readonly resource restrict return sample shared short sizeof smooth \
    static struct subroutine superp switch template this true typedef uniform union unsigned using \
    varying void volatile while writeonly accelerationStructureEXT accelerationStructureNV \
    callableDataEXT callableDataInEXT callableDataInNV callableDataNV coopmat coopvecNV fcoopmatNV \
    hitAttributeEXT hitAttributeNV hitObjectAttributeNV hitObjectNV icoopmatNV ignoreIntersectionEXT \
    nontemporal nonuniformEXT perprimitiveEXT perprimitiveNV pervertexEXT pervertexNV perviewNV \
    queuefamilycoherent rayPayloadEXT rayPayloadInEXT rayPayloadInNV rayPayloadNV rayQueryEXT sampler \
    shaderRecordEXT shadercallcoherent subgroupcoherent taskNV taskPayloadSharedEXT terminateInvocation \
    terminateRayEXT ucoopmatNV workgroupcoherent attachmentEXT iattachmentEXT uattachmentEXT \
    tileImageEXT VULKAN";

/// What follows `sampler`, `image` or `texture` in the name of a type, in this order.
const GLSL_SHAPES: &str = "1D 2D 3D Cube Buffer External OES Rect MS Array Shadow";

/// With or without a size after them, as in `mat2x3`.
const GLSL_TYPES: &str = "bool bvec dmat double dvec float fvec half hvec int ivec mat uint uvec vec \
    f16vec f16mat f32vec f32mat f64vec f64mat i8vec i16vec i32vec i64vec u8vec u16vec u32vec u64vec";

const HLSL: &str = "asm asm_fragment auto break case catch cbuffer centroid char class \
    column_major compile compile_fragment const const_cast continue default delete discard do \
    dynamic_cast else enum explicit export extern false for friend fxgroup globallycoherent goto \
    groupshared if in inline inout interface line lineadj linear long matrix mutable namespace new \
    nointerpolation noperspective operator out packoffset pass pixelfragment point precise private \
    protected public register reinterpret_cast return row_major sample sampler shared short signed \
    sizeof snorm stateblock stateblock_state static static_cast string struct switch tbuffer \
    technique template texture this throw triangle triangleadj true try typedef typename uniform \
    union unorm unsigned using vector vertexfragment virtual void volatile while NULL BlendState \
    Buffer ComputeShader DepthStencilState DomainShader GeometryShader HullShader PixelShader \
    RasterizerState RayDesc SamplerState Texture1D Texture2D Texture3D TextureCube VertexShader";

const HLSL_TYPES: &str = "bool double dword float half int min16float min16int min16uint uint";

const SLANG: &str = "as associatedtype defer dynamic_uniform each expand extension func get \
    implementing import internal is let module none nullptr override param property set typealias \
    var where This";

/// WGSL §3.6 and its reserved words.
const WGSL: &str = "alias break case const const_assert continue continuing default diagnostic \
    discard else enable false fn for if let loop override requires return struct switch true var \
    while NULL Self abstract active alignas alignof as asm asm_fragment async attribute auto await \
    become cast catch class co_await co_return co_yield coherent column_major common compile \
    compile_fragment concept const_cast consteval constexpr constinit crate debugger decltype delete \
    demote demote_to_helper do dynamic_cast enum explicit export extends extern external fallthrough \
    filter final finally friend from fxgroup get goto groupshared highp impl implements import \
    inline instanceof interface layout lowp macro macro_rules match mediump meta mod module move mut \
    mutable namespace new nil noexcept noinline nointerpolation non_coherent noncoherent \
    noperspective null nullptr of operator package packoffset partition pass patch pixelfragment \
    precise precision premerge priv protected pub public readonly ref regardless register \
    reinterpret_cast require resource restrict self set shared sizeof smooth snorm static \
    static_assert static_cast std subroutine super target template this thread_local throw trait try \
    type typedef typeid typename typeof union unless unorm unsafe unsized use using varying virtual \
    volatile wgsl where with writeonly yield";

pub(super) fn of(language: Language) -> &'static str {
    match language {
        Language::Glsl => "GLSL",
        Language::Hlsl => "HLSL",
        Language::Slang => "Slang",
        Language::Wgsl => "WGSL",
    }
}

pub(super) fn identifier(name: &str, language: Language) -> Result<String, Misfit> {
    let is_allowed = |c: char| {
        c == '_' || c.is_ascii_alphanumeric() || (language == Language::Wgsl && c.is_alphabetic())
    };
    if !name.chars().all(is_allowed) || name.trim_matches('_').is_empty() {
        return Err(Misfit::new(format!("{name:?} is not a name there; use `#[layout(rename)]`")));
    }
    let mut name = name.to_owned();
    // Each language keeps some names with two underscores for itself.
    while name.contains("__") {
        name = name.replace("__", "_");
    }
    if name.starts_with(|c: char| c.is_ascii_digit())
        || (language == Language::Glsl && (name.starts_with("gl_") || name.starts_with("GL_")))
    {
        name.insert(0, '_');
    }
    if is_reserved(&name, language) {
        name.push('_');
    }
    Ok(name)
}

fn is_reserved(name: &str, language: Language) -> bool {
    let has = |list: &str, word: &str| list.split(' ').any(|listed| listed == word);
    let without_size =
        name.trim_end_matches("_t").trim_end_matches(|c: char| c.is_ascii_digit() || c == 'x');
    let is_in_hlsl = || has(HLSL, name) || has(HLSL_TYPES, without_size);
    match language {
        Language::Glsl => has(GLSL, name) || has(GLSL_TYPES, without_size) || is_opaque_type(name),
        Language::Hlsl => is_in_hlsl(),
        Language::Slang => is_in_hlsl() || has(SLANG, name),
        Language::Wgsl => has(WGSL, name),
    }
}

/// GLSL's samplers, images, textures and input attachments, such as `usampler2DMSArray`.
fn is_opaque_type(name: &str) -> bool {
    let is_shape = |shape: &str| {
        let rest = GLSL_SHAPES
            .split(' ')
            .fold(shape, |rest, part| rest.strip_prefix(part).unwrap_or(rest));
        !shape.is_empty() && rest.is_empty()
    };
    let mut bare =
        ["", "i", "u", "f16", "i64", "u64"].iter().filter_map(|prefix| name.strip_prefix(prefix));
    bare.any(|bare| {
        matches!(bare, "subpassInput" | "subpassInputMS")
            || ["sampler", "image", "texture"]
                .iter()
                .filter_map(|kind| bare.strip_prefix(kind))
                .any(is_shape)
    })
}
