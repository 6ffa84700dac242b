// Poses the parts in a VertexBatch. PASS is SOLID, OUTLINE or SHADOW.

uniform sampler2D poses;

layout(location = 0) in vec4 position_slot;
layout(location = 1) in vec2 surface;
layout(location = 2) in vec4 normal_material;
layout(location = 3) in vec4 swell_motion;
layout(location = 4) in vec4 colour_team;

#if PASS != SHADOW
out vec3 paint;
#endif
#if TEXTURED
centroid out vec2 uv;
#endif
#if PASS == SOLID
out vec3 place;
out vec3 normal;
out vec2 pattern;
flat out vec4 traits;  // Material, emblem, flash, and a seed.
#endif

vec3 turned(vec4 quaternion, vec3 v) {
    return v + 2.0 * cross(quaternion.xyz, cross(quaternion.xyz, v) + quaternion.w * v);
}

// A bit of debris flies, hops once where it lands, lies still and then sinks away.
void tumble(inout vec4 place_scale, inout vec4 turn, float flight, float seed) {
    vec3 velocity = turn.xyz;
    float age = now - turn.w;
    float flown = min(age, flight);
    float hop = clamp((age - flight) / 0.25, 0.0, 1.0);
    float travelled = flown + 0.07 * hop * (2.0 - hop);
    float sunk = smoothstep(DEBRIS_SECONDS - 0.7, DEBRIS_SECONDS, age);
    place_scale.xz += velocity.xz * travelled;
    place_scale.y += (velocity.y - 0.5 * DEBRIS_GRAVITY * flown) * flown;
    place_scale.y += 0.1 * abs(velocity.y) * hop * (1.0 - hop) - 0.15 * sunk;
    place_scale.w *= 1.0 - sunk * sunk;
    vec3 axis = normalize(fract(seed * vec3(0.618, 0.414, 0.732)) - 0.499);
    float half_angle = travelled * length(velocity) * (0.3 + fract(seed * 0.37));
    turn = vec4(axis * sin(half_angle), cos(half_angle));
}

void main() {
    int slot = int(position_slot.w);
    ivec2 texel = ivec2((slot & 255) * 4, slot >> 8);
    vec4 place_scale = texelFetch(poses, texel, 0);
    vec4 turn = texelFetch(poses, texel + ivec2(1, 0), 0);
    vec4 shade_flash_hinge = texelFetch(poses, texel + ivec2(3, 0), 0);
    float seed = floor(place_scale.x) * 7.0 + floor(place_scale.z) * 13.0;

#if TEXTURED
    uv = surface;
#endif
    vec3 point = position_slot.xyz;
#if PASS == OUTLINE
    vec3 facing = swell_motion.xyz * 2.0 - 1.0;
#else
    vec3 facing = normal_material.xyz * 2.0 - 1.0;
#endif
    int motion = int(swell_motion.w * 255.0 + 0.5);
    if (motion == MOTION_TUMBLING) {
        tumble(place_scale, turn, shade_flash_hinge.z, position_slot.w);
    } else if (motion != MOTION_STILL) {
        vec2 hinge = shade_flash_hinge.zw;
        float phase = breeze + place_scale.x * 0.7 + place_scale.z * 0.4;
        mat2 wheel = mat2(cos(phase), sin(phase), -sin(phase), cos(phase));
        if (motion == MOTION_WAVE) {
            float along = (point.x - hinge.x) * hinge.y;
            float ripple = phase * 5.0 - along * 6.0;
            point.yz += vec2(0.05, 0.16) * sin(ripple) * along / hinge.y;
            facing.x += facing.z * cos(ripple) * 0.6;
        } else if (motion == MOTION_SPIN) {
            point.xz = hinge + wheel * (point.xz - hinge);
            facing.xz = wheel * facing.xz;
        } else if (motion == MOTION_ROLL) {
            point.xy = hinge + wheel * (point.xy - hinge);
            facing.xy = wheel * facing.xy;
        } else {
            point.xy += vec2(point.y * 0.05 * sin(phase * 1.7), 0.025 * sin(phase * 2.3));
        }
    }
    vec3 world = place_scale.xyz + turned(turn, point) * place_scale.w;

#if PASS == SHADOW
    gl_Position = sun_projection * vec4(world, 1.0);
#else
    vec4 team_emblem = texelFetch(poses, texel + ivec2(2, 0), 0);
    paint = colour_team.rgb * mix(vec3(1.0), 2.0 * team_emblem.rgb, colour_team.a);
    // Above its emblem's four bits, a piece may have a dye: a 1, and then five bits a channel.
    int dye = int(team_emblem.w) >> 4;
    team_emblem.w -= float(dye << 4);
    if (dye > 0) {
        vec3 hue = vec3((ivec3(dye) >> ivec3(10, 5, 0)) & 31) / 31.0;
        float brightness = 0.75 + 0.35 * dot(paint, vec3(0.3, 0.55, 0.15));
        paint = mix(paint, hue * brightness, mix(0.62, 0.15, colour_team.a));
    }
    paint *= shade_flash_hinge.x;
#if PASS == OUTLINE
    world += turned(turn, facing) * outline_width;
#else
    paint *= paint;
    place = world;
    normal = turned(turn, facing);
    pattern = surface;
    traits = vec4(normal_material.w * 255.0, team_emblem.w, shade_flash_hinge.y, seed);
#endif
    gl_Position = view_projection * vec4(world, 1.0);
#endif
}
