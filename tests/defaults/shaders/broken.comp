#version 460
#include "absent.glsl"
