in vec3 paint;
out vec4 colour;

void main() {
    colour = vec4(paint * 0.25 + vec3(0.07, 0.05, 0.09), 1.0);
}
