// Lines of surf, which are added to the picture so that they move on a cached one too.

uniform sampler2D shore_map;
uniform sampler2D noise;

in vec2 place;
out vec4 colour;

void main() {
    float inland = inland_of(textureLod(shore_map, on_map(place), 0.0));
    vec2 drift = place * vec2(0.022, 0.07) + vec2(breeze * 0.004 + place.y * 0.023, 0.0);
    float grain = textureLod(noise, drift, 0.0).r;
    float crest = abs(fract(inland * 1.3 - breeze * 0.22 + grain * 1.5) - 0.5);
    float surf = fade(0.05, 0.1, crest) * smoothstep(-1.2, -0.2, inland) * fade(-0.1, 0.0, inland);
    colour = vec4(glitter() * surf * smoothstep(0.3, 0.55, grain), 0.0);
}
