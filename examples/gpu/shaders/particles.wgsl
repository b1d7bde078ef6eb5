struct Step {
    seconds: f32,
    gravity: vec3f,
}

struct Particle {
    position: vec3f,
    life: f32,
    velocity: vec3f,
    bounces: u32,
}

struct Swarm {
    seen: u32,
    particles: array<Particle>,
}

@group(0) @binding(0) var<uniform> time_step: Step;
@group(0) @binding(1) var<storage, read_write> swarm: Swarm;

@compute @workgroup_size(64)
fn main(@builtin(global_invocation_id) id: vec3u) {
    let len = arrayLength(&swarm.particles);
    if id.x == 0 {
        swarm.seen = len;
    }
    if id.x >= len {
        return;
    }

    var particle = swarm.particles[id.x];
    particle.life -= time_step.seconds;
    particle.velocity += time_step.gravity * time_step.seconds;
    particle.position += particle.velocity * time_step.seconds;
    if particle.position.y < 0 {
        particle.position.y = -particle.position.y;
        particle.velocity.y = -particle.velocity.y;
        particle.bounces += 1;
    }
    swarm.particles[id.x] = particle;
}
