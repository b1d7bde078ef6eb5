#version 450
layout(location = 0) in vec3 position;
layout(location = 1) in vec4 color;
layout(location = 2) in uint material;
layout(location = 3) in mat4 modelMatrix;
layout(location = 7) in vec2 uv;
layout(location = 7, component = 2) in vec2 lightmap;
#ifdef SKINNED
layout(location = 8) in uvec4 joints;
#endif
