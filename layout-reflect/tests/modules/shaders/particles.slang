// `getCount` is Slang's `.length()`: it compiles to OpArrayLength.
struct Particle { float3 position; float life; float4 color; };
struct Frame { float4x4 viewProj; float dt; };

[vk::binding(0, 0)] ConstantBuffer<Frame> frame;
[vk::binding(1, 0)] RWStructuredBuffer<Particle> particles;
[vk::binding(2, 0)] StructuredBuffer<float> drag;

[shader("compute")]
[numthreads(64, 1, 1)]
void main(uint3 id : SV_DispatchThreadID) {
    if (id.x < particles.getCount()) {
        particles[id.x].life -= frame.dt * drag[0];
    }
}
