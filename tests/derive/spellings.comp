// The offsets in the tests are those of `glslangValidator -V -q --reflect-all-block-variables`.
#version 460
#extension GL_EXT_buffer_reference2 : require
#extension GL_EXT_scalar_block_layout : require
#extension GL_EXT_shader_explicit_arithmetic_types_int64 : require

struct Meters { float value; };
struct Light { vec3 position; float range; vec2 cone; };
struct Spaced { float near; float _pad0; float far; };

layout(std140, binding = 0) uniform Plain {
    float time; vec3 tint; mat3 normal; mat3 padded; mat4 flat4; vec2 corners[2]; float taps[2]; vec4 packed[2];
};
layout(std430, binding = 1) buffer Grouped {
    mat3x4 rows; mat3x4 marked; mat3x4 affine; vec4 color; uvec2 address; Meters height; float width; uint isOn; int isOff;
};
layout(std430, binding = 2) buffer ByRows { layout(row_major) mat2 turn; };
layout(std430, binding = 3) buffer Gaps { vec3 origin; float _pad0; vec2 size; uint reserved; float scale; vec4 color; };
layout(std140, binding = 4) uniform Flat { float first; float low; vec4 color; float high; float last; };
layout(std430, binding = 5) buffer Lights { Light lights[]; };
layout(std140, binding = 6) uniform Nested { Spaced planes[2]; vec3 sun; float power; float weights[2]; };
layout(std140, binding = 7) uniform Pair { vec3 from; vec3 to; };
layout(std430, binding = 8) buffer Aligned { float first; layout(align = 32) float second; float third; vec4 color; };
layout(std430, binding = 9) buffer Counted { uint count; uint _pad; uint items[]; };
layout(std140, binding = 10) uniform Again { Light light; };
layout(std430, binding = 11) buffer Skin { float weight; mat2 turns[2]; mat3 normals[2]; mat3 flats[2]; mat4 bones[]; };
layout(buffer_reference, scalar) buffer Mark { vec3 at; vec2 uv; };
layout(push_constant) uniform Push { Mark marks; };

void main() { marks[0].uv = marks[1].uv; }
