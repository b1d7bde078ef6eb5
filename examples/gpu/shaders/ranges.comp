#version 450

layout(std430, binding = 0) readonly buffer Path {
    vec4 color;
    uint id;
    vec3 points[];
};

layout(std430, binding = 1) buffer Report {
    uint len;
    uint seen_id;
};

layout(local_size_x = 1) in;

void main() {
    len = uint(points.length());
    seen_id = id;
}
