struct Scene { float4 tint; };

[[vk::binding(0, 0)]] ConstantBuffer<Scene> scene;
[[vk::binding(1, 0)]] SamplerState Linear;
[[vk::binding(0, 1)]] Texture2D Textures[];

float4 main(float2 uv : TEXCOORD0, nointerpolation uint material : MATERIAL) : SV_Target {
    return scene.tint * Textures[NonUniformResourceIndex(material)].Sample(Linear, uv);
}
