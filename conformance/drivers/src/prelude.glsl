#extension GL_EXT_buffer_reference2 : require
#extension GL_EXT_control_flow_attributes : require

layout(local_size_x = 1) in;

layout(buffer_reference) buffer Address { uint unused; };

// Each workgroup has a page: its length, then the numbers that it read, then those to write.
layout(std430, binding = 0) buffer Pages {
    uint64_t visit_members;
    uint64_t words[];
};
uint at;

#define CONVERT(T, to_bits, from_bits) \
    void report(T x) { words[at++] = uint64_t(to_bits); } \
    void fetch(out T x) { uint64_t bits = words[at++]; x = from_bits; }

CONVERT(bool, x, bits != 0)
CONVERT(uint8_t, x, uint8_t(bits))
CONVERT(uint16_t, x, uint16_t(bits))
CONVERT(uint, x, uint(bits))
CONVERT(uint64_t, x, bits)
CONVERT(int8_t, int64_t(x), int8_t(bits))
CONVERT(int16_t, int64_t(x), int16_t(bits))
CONVERT(int, int64_t(x), int(bits))
CONVERT(int64_t, x, int64_t(bits))
CONVERT(float16_t, float16BitsToUint16(x), uint16BitsToFloat16(uint16_t(bits)))
CONVERT(float, floatBitsToUint(x), uintBitsToFloat(uint(bits)))
CONVERT(double, doubleBitsToUint64(x), uint64BitsToDouble(bits))
CONVERT(Address, x, Address(bits))
