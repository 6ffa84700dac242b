in vec2 across_spent;
flat in vec4 paint;
flat in float glow;
out vec4 colour;

void main() {
    float across = abs(across_spent.x);
    float cover = fade(mix(0.45, 0.1, glow), 1.0, across) * (1.0 - across_spent.y) * paint.a;
    vec3 light = mix(paint.rgb, vec3(1.0), glow * fade(0.1, 0.35, across));
    colour = vec4(light, 1.0 - 0.3 * glow) * cover;
}
