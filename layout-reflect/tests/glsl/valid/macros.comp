#version 460
#define JOIN(a, b) a##b
#define JOIN_EXPANDED(a, b) JOIN(a, b)
#define JOIN3(a, b, c) a ## b ## c
#define WIDTH 3
#define WIDTH 3
#define TWICE(x) ((x) * 2)
#define BARE(x) x * 2
#define APPLY(f, x) f(x)
#define ALIAS TWICE
#define NOTHING
#define NO_ARGUMENTS() 5
#define SPACED (1) + 1
#define itself itself
#define ping pong
#define pong ping
#define WIDTH_PLUS 7
#define FIELD(type, name, len) type name[len];
#define BLOCK(slot, name) layout(std430, binding = slot) buffer name
#define LONG 1 + \
    2 + /* a comment
    of two lines */ 3
#define GONE 1
#undef GONE
#define GONE 9
#define SWAP(WIDTH, GONE) GONE - WIDTH
#define callable(x) x

BLOCK(0, Macros) {
    JOIN(vec, 2) pasted;
    JOIN_EXPANDED(vec, WIDTH) pasted_after_expansion;
    JOIN3(mat, 2, x3) pasted_twice;
    float pasted_into_macro[JOIN(WIDTH, _PLUS)];
    float nested[TWICE(TWICE(WIDTH))];
    float no_brackets[BARE(1 + 2)];
    float passed_by_name[APPLY(TWICE, 4)];
    float arguments_after_expansion[ALIAS
        (6)];
    NOTHING float empty[NO_ARGUMENTS() NOTHING];
    float not_a_function[SPACED];
    float itself, ping, callable;
    FIELD(ivec2, comma_in_brackets, max(2, 3))
    float continued[LONG];
    flo\
at split_word;
    float redefined[GONE];
    float parameters_hide_macros[SWAP(1, 5)];
    // A comment goes on \
    vec4 swallowed;
    float line[__LINE__];
#define PLUS_LINE(x) x + __LINE__
    float lines_in_arguments[PLUS_LINE(
        __LINE__ * 100
    )];
#line 7
    float renumbered[__LINE__];
#line 20 4
    float file[__FILE__ + __LINE__];
};
void main() {}
