// A rectangle of the water near a shore.

in vec4 bounds;

out vec2 place;

void main() {
    place = mix(bounds.xy, bounds.zw, CORNER * 0.5 + 0.5);
    gl_Position = afloat(place);
}
