// A particle's whole life follows from how it was born.

in vec4 origin_birth;
in vec4 velocity_life;
in vec4 tint;
in vec4 sizes_kind_fall;  // The kind's fraction is a seed.

out vec2 spot;
flat out vec4 paint;
flat out vec3 traits;  // Kind, seed, and the share of its life gone.

void main() {
    float age = now - origin_birth.w;
    float spent = clamp(age / velocity_life.w, 0.0, 1.0);
    int kind = int(sizes_kind_fall.z);
    float fall = sizes_kind_fall.w;
    float drag = fall > 0.0 ? 0.8 : 4.5;
    float slowed = exp(-drag * age);
    vec3 centre = origin_birth.xyz + velocity_life.xyz * (1.0 - slowed) / drag;
    // What does not fall rises, and drifts with the wind.
    centre += fall > 0.0 ? vec3(0.0, -0.5 * fall * age * age, 0.0) : -fall * age * vec3(0.3, 1.0, 0.1);
    float grown = 1.0 - pow(1.0 - spent, 4.0);
    float size = age < 0.0 || spent >= 1.0 ? 0.0 : mix(sizes_kind_fall.x, sizes_kind_fall.y, grown);

    spot = CORNER;
    paint = tint;
    traits = vec3(kind, fract(sizes_kind_fall.z), spent);
    vec3 offset = eye_right * spot.x + eye_up * spot.y;
    if (kind == KIND_SPARK) {
        vec3 velocity = velocity_life.xyz * slowed - vec3(0.0, max(fall, 0.0) * age, 0.0);
        vec2 streak = vec2(dot(velocity, eye_right), dot(velocity, eye_up)) + 1e-4;
        vec2 way = normalize(streak);
        vec2 drawn = way * spot.x * (1.0 + 0.45 * length(streak)) + vec2(-way.y, way.x) * spot.y;
        offset = eye_right * drawn.x + eye_up * drawn.y;
    }
    if (kind == KIND_RIPPLE) {
        gl_Position = view_projection * vec4(centre + vec3(spot.x, 0.0, spot.y) * size, 1.0);
    } else {
        // Pulled toward the eye, so that the ground does not cut it off.
        centre += normalize(eye - centre) * size * 0.9;
        gl_Position = view_projection * vec4(centre + offset * size, 1.0);
    }
}
