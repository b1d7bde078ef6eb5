// Textures and samplers that meet inside functions.
#version 450

layout(binding = 0) uniform texture2D albedo;
layout(binding = 1) uniform utexture2D ids;
layout(binding = 2) uniform texture2D depths;
layout(binding = 3) uniform texture2D heights;
layout(binding = 4) uniform sampler linear;
layout(binding = 5) uniform sampler for_ids;
layout(binding = 6) uniform sampler for_depths;
layout(binding = 7) uniform sampler for_heights;
layout(binding = 8) uniform sampler compare;

layout(location = 0) out vec4 color;

vec4 look(texture2D image, sampler how) { return texture(sampler2D(image, how), vec2(0.0)); }
vec4 look(utexture2D image, sampler how) { return vec4(textureGather(usampler2D(image, how), vec2(0.0))); }
vec4 swapped(sampler how, texture2D image) { return look(image, how); }
float lit(texture2D image, sampler linear) { return texture(sampler2DShadow(image, linear), vec3(0.0)); }

void main() {
    color = look(albedo, linear) + look(ids, for_ids) + swapped(for_heights, heights);
    color += look(depths, for_depths) * lit(depths, compare);
    // A fetch does not use its sampler.
    color += vec4(texelFetch(usampler2D(ids, linear), ivec2(0), 0));
}
