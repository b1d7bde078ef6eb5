// Mesh stages need limits that default to 0.
enable wgpu_mesh_shader;

struct Payload { scale: f32 }
struct Vertex { @builtin(position) position: vec4f }
struct Primitive { @builtin(triangle_indices) indices: vec3u }
struct Output {
    @builtin(vertices) vertices: array<Vertex, 3>,
    @builtin(primitives) primitives: array<Primitive, 1>,
    @builtin(vertex_count) vertex_count: u32,
    @builtin(primitive_count) primitive_count: u32,
}

@group(0) @binding(0) var<uniform> scale: vec4f;
@group(0) @binding(1) var<storage> corners: array<vec4f>;
var<task_payload> payload: Payload;
var<workgroup> output: Output;

@task @payload(payload) @workgroup_size(1)
fn spawn() -> @builtin(mesh_task_size) vec3u {
    payload.scale = scale.x;
    return vec3u(1);
}

@mesh(output) @payload(payload) @workgroup_size(1)
fn build() {
    output.vertex_count = 3;
    output.primitive_count = 1;
    output.vertices[0].position = corners[0] * payload.scale;
    output.primitives[0].indices = vec3u(0, 1, 2);
}
