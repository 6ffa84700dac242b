in vec3 place;
in vec3 normal;
flat in vec4 paint;
out vec4 colour;

void main() {
    vec3 facing = normalize(normal);
    float rim = 1.0 - abs(dot(facing, normalize(eye - place)));
    float foot = fade(0.08, 0.22, place.y);
    float pulse = smoothstep(0.42, 0.5, abs(fract(facing.y * 2.0 - breeze * 0.2) - 0.5));
    float glint = smoothstep(0.985, 0.99, dot(facing, normalize(sun + normalize(eye - place))));
    float cover = 0.05 + 0.55 * rim * rim * rim + 0.4 * foot + 0.05 * pulse + 0.12 * glint;
    colour = vec4(mix(paint.rgb, vec3(0.8, 0.97, 1.0), 0.6), 0.7) * cover * (0.25 + 0.75 * paint.a);
}
