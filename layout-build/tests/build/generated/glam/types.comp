#version 460
#extension GL_EXT_shader_explicit_arithmetic_types : require

layout(binding = 0) buffer Types {
    vec3 a; ivec2 b; uvec4 c; dvec3 d; i8vec2 e; u8vec3 f; i16vec4 g; u16vec2 h; i64vec3 i; u64vec2 j;
    mat2 k; layout(row_major) mat3 l[2]; dmat4 m; mat4x3 n; f16vec2 o; bvec2 p;
    vec2 tail[];
};

void main() {}
