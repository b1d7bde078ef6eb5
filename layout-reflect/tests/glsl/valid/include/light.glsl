#ifndef LIGHT_GLSL
#define LIGHT_GLSL
#include "deep/count.glsl"
struct Light { vec3 color; float range; vec2 cone; };
#endif
