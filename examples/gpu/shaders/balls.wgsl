struct Step {
    seconds: f32,
    gravity: vec3f,
}

struct Ball {
    position: vec3f,
    velocity: vec3f,
}

@group(0) @binding(0) var<uniform> time_step: Step;
@group(0) @binding(1) var<storage, read_write> balls: array<Ball>;

@compute @workgroup_size(64)
fn main(@builtin(global_invocation_id) id: vec3u) {
    if id.x < arrayLength(&balls) {
        balls[id.x].velocity += time_step.gravity * time_step.seconds;
        balls[id.x].position += balls[id.x].velocity * time_step.seconds;
    }
}
