// A streak of light on open water. It swells, drifts and dies, and then starts again elsewhere.

uniform sampler2D shore_map;

out vec2 spot;
flat out vec4 paint;

void main() {
    float number = float(gl_InstanceID);
    float age = breeze * 0.16 + hash(vec2(number, 3.0));
    vec3 chance = vec3(hash(vec2(number, floor(age))), hash(vec2(floor(age) + 17.0, number)), hash(vec2(number + 0.5, floor(age) + 41.0)));
    vec4 box = round_the_view();
    vec2 centre = box.xy + fract(chance.xy + (vec2(fract(age) * 0.6, 0.0) - box.xy) / box.zw) * box.zw;
    float grown = sin(fract(age) * 0.5 * TAU);
    vec2 size = vec2(0.5 + 1.1 * chance.z, 0.13 + 0.1 * chance.z) * grown;
    float depth = textureLod(shore_map, on_map(centre), 0.0).b * 4.0;

    spot = CORNER;
    paint = vec4(glitter() * 0.24 * grown, 0.0);
    gl_Position = afloat(centre + spot * size * step(size.x, depth));
}
