in vec2 spot;
flat in vec4 paint;
out vec4 colour;

void main() {
    colour = paint * fade(0.45, 1.0, length(spot));
}
