#version 450
#extension GL_GOOGLE_include_directive : require
#include "scene.glsl"

struct Light {
    vec3 position;
    float range;
    vec3 color;
};

layout(set = 0, binding = 1) readonly buffer Lights {
    float ambient;
    Light lights[];
};

layout(set = 0, binding = 2) uniform Shadows {
    float cascadeEnds[MAX_CASCADES];
};

layout(location = 0) in vec3 worldPosition;
layout(location = 0) out vec4 color;

void main() {
    vec3 lit = vec3(ambient);
    for (int i = 0; i < lights.length(); i++) {
        lit += lights[i].color * max(1.0 - distance(lights[i].position, worldPosition) / lights[i].range, 0.0);
    }
    bool isInShadowRange = distance(camera.position, worldPosition) < cascadeEnds[MAX_CASCADES - 1];
    color = object.tint * vec4(lit * camera.exposure * (isInShadowRange ? 1.0 : 0.8), 1.0);
}
