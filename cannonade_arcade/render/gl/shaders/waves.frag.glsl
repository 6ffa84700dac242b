// Glints and surf. They are added where the picture's alpha says water, so they move on a cached
// picture too.

uniform sampler2D shore_map;
uniform sampler2D noise;

in vec2 place;
out vec4 colour;

void main() {
    float inland = inland_of(textureLod(shore_map, on_map(place), 0.0));
    vec2 drift = place * vec2(0.022, 0.07) + vec2(breeze * 0.004 + place.y * 0.023, 0.0);
    vec2 grain = textureLod(noise, drift, 0.0).rg;
    float tide = abs(fract(breeze * 0.12 + grain.r * 3.0) - 0.5);
    float glint = smoothstep(0.74, 0.77, grain.g + 0.12 * tide) * 0.08;
    float crest = abs(fract(inland * 1.3 - breeze * 0.22 + grain.r * 1.5) - 0.5);
    float surf = fade(0.05, 0.1, crest) * smoothstep(-1.2, -0.2, inland);
    float white = glint + 0.5 * surf * smoothstep(0.3, 0.55, grain.r);
    colour = vec4(max(sqrt(foam_colour) - 0.7 * sqrt(water_colour), 0.0) * white * waves * 2.0, 1.0);
}
