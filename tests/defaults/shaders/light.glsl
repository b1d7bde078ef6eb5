struct Light {
    vec4 position;
    vec4 color;
};
