#version 460
layout(std430, binding = 0) buffer Backwards {
    layout(offset = 8) float last;
    layout(offset = 0) uint first;
    int middle;
};
