#version 460
#extension GL_EXT_control_flow_attributes : require
#extension GL_EXT_nonuniform_qualifier : require
struct Inner { float[2] a[3], b; vec3 c, d[2]; } unused;
const struct Setting { int len; } SETTING = Setting(2);
float helper(float values[2]);
float helper(float values[2]) {
    struct Inner { int shadowed; };
    const int SETTING = 9;
    [[unroll]] for (int i = 0; i < 2; i++) { values[i] += 1.0; }
    return values[0];
};
readonly layout(binding = 0) coherent buffer layout(STD140) restrict Declarators {
    float[2] a[3], b, c[1][SETTING.len];
    Inner[2] inner;
    volatile layout(Row_Major) highp mat2x3 first, second;
    vec2[3] tail[];
} declarators;
layout(set = 2, binding = 1) buffer Many { vec3 one; } many[];
layout(set = 2, binding = 2) uniform Grid { float one; } grid[2][3];
void main() { many[nonuniformEXT(gl_LocalInvocationIndex)].one.x = 1.0; }
