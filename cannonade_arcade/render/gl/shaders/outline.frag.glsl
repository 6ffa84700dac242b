in vec3 paint;
out vec4 colour;

void main() {
    vec3 surface = paint;
#if TEXTURED
    vec4 texel = looked_up(colour_map, colour_rows);
    if (texel.a * alpha_cutoff.x < abs(alpha_cutoff.y) * 0.99) discard;
    surface *= texel.rgb;
#endif
    colour = vec4(surface * 0.25 + vec3(0.07, 0.05, 0.09), 1.0);
}
