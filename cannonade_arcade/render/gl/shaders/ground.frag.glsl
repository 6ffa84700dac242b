// Grass, paving, craters, holes, beach and still water. Alpha is 0 on water, for the waves.

uniform sampler2D shore_map;   // Distance to the shore; how lush the grass is; the water's depth.
uniform sampler2D paving_map;  // The holder's colour; how much of the tile is laid.
uniform sampler2D soft_map;    // Crowding, scorch, embers, hole.
uniform sampler2D noise;

in vec3 ray;
in vec2 on_screen;
out vec4 colour;

vec3 grass(vec2 place, float lushness, vec4 grain, float detail) {
    float tone = lushness + (smoothstep(0.48, 0.52, grain.r) - 0.5) * 0.09;
    vec3 green = mix(RGB(100, 166, 82), RGB(164, 198, 94), smoothstep(0.2, 0.8, tone));
    green *= 1.0 + 0.1 * smoothstep(0.7, 0.76, grain.b) * detail;
    vec2 inside = min(place, board - place);
    float checker = mod(floor(place.x) + floor(place.y), 2.0) - 0.5;
    float within = min(inside.x, inside.y);
    if (within > 0.0) return green * (1.0 + 0.085 * checker);
    return green * vec3(0.68, 0.74, 0.78) * (1.0 - 0.25 * smoothstep(-0.3, 0.0, within));
}

// Flagstones appear one by one as a tile is laid.
vec4 flagstones(vec2 place, vec4 paving, float pixel) {
    vec2 grid = place * 2.0;
    grid.x += floor(grid.y) * 0.5;
    vec2 edge = abs(fract(grid) - 0.5);
    float chance = hash(floor(grid));
    vec3 stone = mix(vec3(0.83, 0.81, 0.77), paving.rgb, 0.3);
    stone *= stone * (0.9 + 0.13 * chance);
    stone *= 1.0 - 0.2 * smoothstep(0.44 - pixel, 0.5, max(edge.x, edge.y));
    return vec4(stone * (1.0 + 0.8 * (1.0 - paving.a)), step(chance * 0.98 + 0.01, paving.a));
}

// Craters. The scorch of each tile is read blurred, at a place that noise has moved, so that one
// hit leaves a ragged patch and several run together. As it fades a patch shrinks and greens over.
vec3 scorched(vec3 ground, vec2 moved, float scorch, float paved, vec4 fine) {
    float ragged = scorch * (1.0 + (fine.g - 0.5) * 1.1 + (fine.b - 0.5) * 0.35);
    float sunward = textureLod(soft_map, on_map(moved + sun.xz * 0.22), 0.0).g - scorch;
    vec3 singed = ground * mix(vec3(0.92, 0.62, 0.6), vec3(0.5, 0.47, 0.45), paved);
    ground = mix(ground, singed, smoothstep(0.02, 0.2, ragged));
    float crack = fade(0.008, 0.03, abs(fine.r - 0.5)) * smoothstep(0.04, 0.14, scorch);
    ground *= 1.0 - 0.6 * crack * paved;

    float bare = ragged - mix(0.2, 0.3, paved);
    vec3 earth = mix(RGB(158, 128, 88), RGB(122, 96, 72), smoothstep(0.1, 0.14, bare));
    earth = mix(earth, RGB(84, 70, 62), smoothstep(0.3, 0.36, bare));
    earth *= 1.0 + 0.3 * smoothstep(0.7, 0.73, fine.b) + clamp(sunward * 3.0, -0.35, 0.3);
    return mix(ground, earth, smoothstep(0.0, 0.02, bare));
}

vec3 water(float depth, float foam) {
    vec3 blue = mix(RGB(104, 212, 206), RGB(50, 154, 192), smoothstep(0.0, 1.3, depth));
    blue = mix(blue, RGB(42, 118, 174), smoothstep(1.0, 4.0, depth));
    return mix(blue, vec3(0.9, 0.95, 0.95), foam);
}

void main() {
    vec2 place = ray.xy / ray.z;
    vec2 spot = on_map(place);
    vec4 land = texture(shore_map, spot);
    vec4 grain = texture(noise, place * 0.06);
    float inland = inland_of(land);
    float ragged = inland + (grain.a - 0.5) * 0.2;
    float pixel = 0.8 / tile_pixels;
    float dry = smoothstep(-pixel, pixel, inland);
    vec3 normal = vec3(0.0, 1.0, 0.0);
    vec3 surface = water(land.b * 4.0, smoothstep(-0.15 - pixel, -0.15 + pixel, ragged));
    vec3 glow = vec3(0.0);
    float openness = 1.0;

    if (dry > 0.0) {
        // In a branch there are no derivatives, so each lookup names its level.
        vec4 soft = textureLod(soft_map, spot, 0.0);
        vec4 paving = textureLod(paving_map, spot, 0.0);
        vec3 earth = grass(place, land.g, grain, smoothstep(12.0, 45.0, tile_pixels));
        if (ragged < 1.0) {
            // The turf ends in a low bank, whose face shows where it looks toward the viewer.
            float behind = inland_of(textureLod(shore_map, on_map(place + vec2(0.04, 0.17)), 0.0));
            float bank = smoothstep(-pixel, pixel, ragged + behind - inland - 0.6);
            vec3 sand = mix(RGB(200, 174, 124), RGB(242, 220, 164), smoothstep(0.0, 0.22, inland));
            sand = mix(sand, RGB(150, 112, 74), bank);
            earth *= mix(0.78, 1.0, smoothstep(0.6, 0.9, ragged));
            earth = mix(sand, earth, smoothstep(-pixel, pixel, ragged - 0.6));
        }
        float paved = 0.0;
        if (paving.a > 0.0) {
            vec4 stones = flagstones(place, paving, pixel);
            paved = stones.a;
            earth = mix(earth, stones.rgb, paved);
        }
        vec2 moved = place + clamp((grain.ra - 0.5) * 1.5 + (grain.g - 0.5) * vec2(0.5, -0.7), -0.5, 0.5);
        float scorch = textureLod(soft_map, on_map(moved), 0.0).g;
        if (scorch + soft.b + soft.a > 0.0) {
            vec4 fine = textureLod(noise, place * 0.17, 0.0);
            earth = scorched(earth, moved, scorch, paved, fine);
            float burnt = smoothstep(0.3, 0.55, soft.b + (fine.g - 0.5) * 0.5) * step(0.01, soft.b);
            earth = mix(earth, RGB(58, 44, 44), burnt * 0.85);
            glow = vec3(1.0, 0.2, 0.02) * burnt * smoothstep(0.52, 0.68, fine.b);
            float gape = soft.a + (fine.g - 0.5) * 0.25 * step(0.01, soft.a);
            float far_side = textureLod(soft_map, on_map(place + vec2(0.0, 0.3)), 0.0).a;
            vec3 shaft = mix(RGB(120, 84, 60), RGB(10, 8, 16), smoothstep(0.1, 0.55, far_side));
            earth = mix(earth, RGB(92, 70, 56), smoothstep(0.2, 0.3, gape));
            earth = mix(earth, shaft, smoothstep(0.38, 0.42, gape));
        }
        surface = mix(surface, earth, dry);
        openness = 1.0 - 0.7 * soft.r;
    }
    float sunshine = sunlit(vec3(place.x, 0.0, place.y), normal);
    float vignette = 1.0 - 0.12 * dot(on_screen, on_screen);
    colour = vec4(on_display(lit(surface, normal, sunshine, openness) * vignette + glow), dry);
}
