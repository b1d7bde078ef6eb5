// Slang's descriptor heaps: like those of Shader Model 6.6, an array for each type on one binding.
struct Push {
    DescriptorHandle<Texture2D> image;
    DescriptorHandle<SamplerState> filter;
    DescriptorHandle<RWStructuredBuffer<float4>> output;
};
[vk::push_constant] ConstantBuffer<Push> push;

[shader("compute")]
[numthreads(1, 1, 1)]
void main() { push.output[0] = push.image.SampleLevel(push.filter, float2(0), 0); }
