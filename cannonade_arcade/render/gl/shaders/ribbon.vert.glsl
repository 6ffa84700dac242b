// One stretch of a trail or a beam, turned to face the eye. Each end fades from its own birth.

in vec4 head_birth;
in vec4 tail_life;
in vec4 tint;
in vec4 width_lag_glow;

out vec2 across_spent;
flat out vec4 paint;
flat out float glow;

void main() {
    vec2 corner = CORNER;
    bool head = corner.x > 0.0;
    vec3 end = head ? head_birth.xyz : tail_life.xyz;
    float spent = clamp((now - head_birth.w + (head ? 0.0 : width_lag_glow.y)) / tail_life.w, 0.0, 1.0);
    vec3 side = normalize(cross(head_birth.xyz - tail_life.xyz + 1e-5, eye - end));
    float width = max(width_lag_glow.x * (1.0 - 0.6 * spent), 1.2 / tile_pixels);
    if (now < head_birth.w - 1e-3 || now >= head_birth.w + tail_life.w) width = 0.0;
    across_spent = vec2(corner.y, spent);
    paint = tint;
    glow = width_lag_glow.z;
    gl_Position = view_projection * vec4(end + side * corner.y * width, 1.0);
}
