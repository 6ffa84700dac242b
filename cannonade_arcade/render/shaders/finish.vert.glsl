out vec2 spot;
out vec3 ray;

void main() {
    vec2 corner = CORNER;
    spot = corner * 0.5 + 0.5 + tremor;
    ray = (screen_to_ground * vec4(corner, 1.0, 0.0)).xyz;
    gl_Position = vec4(corner, 0.0, 1.0);
}
