// A pointer steps by 24, and `Level` has one layout in each kind of buffer.
struct Vertex { float4 position; float2 uv; };
struct Level { float weights[2]; float bias; };
struct Push { Vertex* vertices; };

[[vk::push_constant]] Push push;
ConstantBuffer<Level> preset;
RWStructuredBuffer<Level> levels;

[shader("compute")]
[numthreads(1, 1, 1)]
void main() { levels[0].bias = push.vertices[1].uv.x + preset.bias; }
