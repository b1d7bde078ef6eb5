#version 460

struct Particle {
    vec3 position;
    float life;
    vec4 color;
};

layout(std430, binding = 0) buffer Particles {
    uint seed;
    Particle particles[];
};

layout(local_size_x = 64) in;

void main() {
    uint index = gl_GlobalInvocationID.x;
    if (index < particles.length()) {
        particles[index].life -= 1.0 / 60.0;
        particles[index].color.a = max(particles[index].life, 0.0);
    }
}
