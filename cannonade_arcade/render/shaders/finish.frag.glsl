// Copies the picture to the window. The waves are added here, so they move on a cached picture too.

uniform sampler2D picture;
uniform sampler2D shore_map;
uniform sampler2D noise;

in vec2 spot;
in vec3 ray;
out vec4 colour;

void main() {
    vec4 drawn = textureLod(picture, spot, 0.0);
    if (drawn.a < 0.99) {
        vec2 place = ray.xy / ray.z;
        float inland = (textureLod(shore_map, on_map(place), 0.0).r - 0.5) * 8.0;
        vec4 grain = textureLod(noise, place * vec2(0.022, 0.07) + vec2(breeze * 0.004, 0.0), 0.0);
        float tide = abs(fract(breeze * 0.12 + grain.r * 3.0) - 0.5);
        float glint = smoothstep(0.74, 0.77, grain.g + 0.12 * tide) * 0.085;
        float crest = abs(fract(inland * 1.3 - breeze * 0.22 + grain.r * 1.5) - 0.5);
        float surf = smoothstep(0.1, 0.05, crest) * smoothstep(-1.2, -0.2, inland);
        float white = glint + 0.55 * surf * smoothstep(0.3, 0.55, grain.r);
        drawn.rgb = mix(drawn.rgb, vec3(0.9, 1.0, 1.0), white * (1.0 - drawn.a));
    }
    vec2 off_centre = spot - 0.5;
    colour = vec4(drawn.rgb * (1.0 - 0.24 * dot(off_centre, off_centre)), 1.0);
}
