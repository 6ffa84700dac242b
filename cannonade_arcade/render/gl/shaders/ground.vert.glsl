// A rectangle of the ground.

in vec4 bounds;

out vec2 place;
out vec3 on_screen;

void main() {
    place = mix(bounds.xy, bounds.zw, CORNER * 0.5 + 0.5);
    gl_Position = view_projection * vec4(place.x, 0.0, place.y, 1.0);
    on_screen = gl_Position.xyw;
}
