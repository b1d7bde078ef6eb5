layout(set = 0, binding = 0) uniform Camera {
    mat4 viewProjection;
    vec3 position;
    float exposure;
} camera;

layout(push_constant) uniform Object {
    mat4 model;
    vec4 tint;
} object;
