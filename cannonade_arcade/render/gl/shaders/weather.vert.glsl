// A speck of weather. Each drifts through a box of air round the view, and comes in again opposite.

out vec2 spot;
flat out vec4 paint;

const float CEILING = 9.0;

void main() {
    int layer = 0;
    while (layer < MOST_WEATHERS - 1 && float(gl_InstanceID) >= weather[layer * 3 + 2].z) layer++;
    vec4 tint = weather[layer * 3];
    vec4 wind_fall_sway_glow = weather[layer * 3 + 1];
    vec2 size_streak = weather[layer * 3 + 2].xy;

    float number = float(gl_InstanceID);
    vec4 chance = vec4(hash(vec2(number, 1.0)), hash(vec2(7.0, number)), hash(vec2(number, 31.0)), hash(vec2(53.0, number)));
    vec3 velocity = vec3(wind_fall_sway_glow.x, -wind_fall_sway_glow.y, 0.0) * (0.7 + 0.6 * chance.w);
    vec4 ground = round_the_view();
    vec3 corner = vec3(ground.x, 0.0, ground.y - 3.0), box = vec3(ground.z, CEILING, ground.w);
    vec3 share = fract(chance.xyz + (velocity * breeze - corner) / box);
    vec3 centre = corner + share * box;
    centre += wind_fall_sway_glow.z * sin(breeze * (0.6 + chance.yzx) + chance.wxy * 40.0) * vec3(1.0, 0.3, 1.0);

    vec3 inside = min(share, 1.0 - share);
    float opacity = tint.a * smoothstep(0.0, 0.05, min(inside.x, min(inside.y, inside.z)));
    float glow = wind_fall_sway_glow.w;
    opacity *= mix(1.0, smoothstep(-0.6, 0.7, sin(breeze * (1.0 + chance.x) + chance.w * 60.0)), glow);
    paint = vec4(tint.rgb * opacity, opacity * (1.0 - 0.8 * glow));

    vec2 way = normalize(vec2(dot(velocity, eye_right), dot(velocity, eye_up)) + 1e-4);
    spot = CORNER;
    vec2 drawn = way * spot.x * size_streak.y + vec2(-way.y, way.x) * spot.y;
    vec3 offset = (eye_right * drawn.x + eye_up * drawn.y) * size_streak.x * (0.35 + 0.3 * chance.w);
    gl_Position = view_projection * vec4(centre + offset, 1.0);
}
