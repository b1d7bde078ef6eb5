#version 450

layout(constant_id = 0) const int WEIGHTS = 3;

struct Bone {
    uint parent;
};

layout(std430, set = 0, binding = 0) buffer Rig {
    mat3 pose;
    Bone bones[];
};

layout(push_constant) uniform Push {
    layout(row_major) mat2x3 skew[2][3];
    float weights[WEIGHTS];
} push;

void main() {}
