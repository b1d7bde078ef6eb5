#include "../light.glsl"
uint count;
