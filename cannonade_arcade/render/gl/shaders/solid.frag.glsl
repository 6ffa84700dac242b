// The materials of models.

uniform sampler2D soft_map;
uniform sampler2D emblems;
uniform float opacity;

in vec3 paint;
in vec3 place;
in vec3 normal;
in vec2 pattern;
flat in vec4 traits;
out vec4 colour;

// Cells of slightly different shades with darker joints, which fade out when too fine to see.
float cells(vec2 grid, vec2 joint, float detail) {
    vec2 edge = smoothstep(0.5 - joint, vec2(0.5), abs(fract(grid) - 0.5));
    float shade = 0.88 + 0.17 * hash(floor(grid) + traits.w);
    return shade * (1.0 - 0.36 * detail * max(edge.x, edge.y));
}

void main() {
    vec3 facing = normalize(normal);
    vec3 to_eye = normalize(eye - place);
    vec3 surface = paint;
    int material = int(traits.x + 0.5);
    float detail = smoothstep(12.0, 45.0, tile_pixels);
#if TEXTURED
    vec4 texel = looked_up(colour_map, colour_rows);
    vec3 emitted = looked_up(emission_map, emission_rows).rgb;
    if (is_cut_out(texel.a)) discard;
    surface *= texel.rgb * texel.rgb;
    if (!gl_FrontFacing) facing = -facing;
#endif

#ifndef DRAFT
    if (material == MATERIAL_BRICK && facing.y < 0.6) {
        float course = pattern.y * 5.0;
        surface *= cells(vec2(pattern.x * 3.0 + floor(course) * 0.5, course), vec2(0.07, 0.12), detail);
    } else if (material == MATERIAL_PLANK) {
        surface *= cells(vec2(pattern.x * 6.0, 0.5), vec2(0.14, 0.01), detail);
    } else if (material == MATERIAL_TILE) {
        surface *= mix(1.0, 1.14 - 0.36 * fract(pattern.y * 7.0), detail);
    } else if (material == MATERIAL_EMBLEM) {
        vec2 spot = clamp(pattern * vec2(0.68, -0.68), -0.42, 0.42) + 0.5;
        float level = log2(max(110.0 / tile_pixels, 1.0));
        float mark = textureLod(emblems, vec2((traits.y + spot.x) / EMBLEMS, spot.y), level).r;
        bool pale = dot(paint, vec3(0.3, 0.6, 0.1)) > 0.5;
        vec3 ink = pale ? paint * vec3(0.3, 0.2, 0.2) : vec3(1.0, 0.95, 0.82);
        surface = mix(surface, ink, mark * (facing.y > 0.9 ? 0.22 : 1.0));
    }
#endif

    // Nothing settles on what a seat owns, so that walls and their colours stay plain to see.
    bool owned = traits.y > 0.5;
    float bare = 1.05 - 0.75 * cover + 0.07 * sin(place.x * 11.0 + place.y * 17.0) * sin(place.z * 13.0);
    if (!owned && cover > 0.0) surface = mix(surface, cover_colour, smoothstep(bare, bare + 0.04, facing.y));

    float crowding = textureLod(soft_map, on_map(place.xz + facing.xz * 0.2), 0.0).r;
    float openness = 1.0 - 0.55 * crowding * fade(0.0, 0.5, place.y);
    float sunshine = opacity < 1.0 ? 1.0 : sunlit(place, facing);
    vec3 light = lit(surface, facing, sunshine, openness);
    if (owned) light += surface * mix(LAMPLIGHT, vec3(0.8), 0.5) * lamps * 0.5;
    if (material == MATERIAL_METAL) {
        light += sunshine * 0.4 * pow(max(dot(facing, normalize(to_eye + sun)), 0.0), 20.0);
    } else if (material == MATERIAL_GLOW) {
        float core = max(dot(facing, to_eye), 0.0);
        light = mix(surface * 0.75, surface * 1.25 + 0.16, core * core * core);
    }
#if TEXTURED
    light = mix(light + emission_unlit.rgb * emitted * emitted, surface, emission_unlit.a);
#endif

    light = hazed(light, place.xz);

    float flash = traits.z;
    vec3 alarm = vec3(1.0, 0.05, 0.03) * (0.45 + 0.6 * max(dot(facing, sun), 0.0));
    light = mix(light, flash > 0.0 ? vec3(1.0, 0.96, 0.85) : alarm, abs(flash));
    colour = vec4(on_display(light), 1.0) * opacity;
}
