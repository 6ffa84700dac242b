#version 330

uniform sampler2D atlas;

in vec2 place;
in vec4 fill;
flat in vec2 size;
flat in vec4 rim_colour;
flat in vec4 shape;

out vec4 colour;

void main() {
    if (shape.w > 0.5) {
        colour = fill * texelFetch(atlas, ivec2(shape.xy + place), 0);
        return;
    }
    float radius = min(shape.x, min(size.x, size.y) * 0.5);
    vec2 beyond = abs(place - size * 0.5) - size * 0.5 + radius;
    float outside = length(max(beyond, 0.0)) + min(max(beyond.x, beyond.y), 0.0) - radius;
    float blur = max(shape.z, 0.5);
    colour = mix(fill, rim_colour, clamp(outside + shape.y + 0.5, 0.0, min(shape.y, 1.0)));
    colour.a *= 1.0 - smoothstep(-blur, blur, outside);
}
