// Grass, paving, craters, holes, beach and still water. Alpha is 0 on water, for the waves.

uniform sampler2D shore_map;   // Distance to the shore; how lush the grass is; the water's depth.
uniform sampler2D paving_map;  // The holder's colour; how much of the tile is laid.
uniform sampler2D soft_map;    // Crowding, crater, embers, hole.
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

// Open ground churns and paving cracks. `depth` is the tile's own crater, 1/3, 2/3 or 1, and
// `spill` the same blurred, so that craters side by side run into one patch of earth.
vec3 scarred(vec3 ground, vec2 place, float spill, float depth, float paved, vec4 grain) {
    vec2 tile = floor(place);
    float chance = hash(tile);
    vec2 offset = fract(place) - 0.5 + (vec2(chance, hash(tile + 37.0)) - 0.5) * 0.24;
    float rough = (grain.b - 0.5) * 0.4 + (grain.g - 0.5) * 0.45;
    float churn = spill * (1.0 + rough * 1.6);

    vec3 dust = mix(RGB(150, 140, 84), ground * 0.74, paved);
    ground = mix(ground, dust, smoothstep(0.1, 0.16, churn) * 0.85);
    float spoke = (bearing(offset) + chance) * 6.0 + rough * 1.4;
    float crack = fade(0.04, 0.11, abs(fract(spoke) - 0.5) * length(offset) * 3.0);
    ground *= 1.0 - 0.65 * crack * paved * step(0.01, depth) * fade(0.4, 0.6, length(offset));

    vec3 earth = mix(RGB(160, 128, 90), RGB(112, 88, 68), smoothstep(0.3, 1.0, churn));
    earth *= 1.0 + 0.35 * smoothstep(0.66, 0.7, grain.b);
    ground = mix(ground, earth, smoothstep(0.0, 0.03, churn - mix(0.2, 0.42, paved)));
    if (depth == 0.0) return ground;

    float radius = (0.16 + 0.2 * depth) * (0.8 + 0.4 * fract(chance * 17.0));
    float away = length(offset) * (1.0 + rough * 0.7) / radius;
    float sunward = dot(offset, normalize(sun.xz)) / radius;
    ground *= 1.0 + 0.3 * sunward * fade(1.0, 1.45, away);
    vec3 pit = mix(RGB(112, 88, 68), RGB(74, 60, 56), depth) * (0.9 - 0.5 * sunward);
    return mix(ground, pit, fade(0.85, 1.0, away));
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
        if (soft.g + soft.b + soft.a > 0.0) {
            vec4 fine = textureLod(noise, place * 0.17, 0.0);
            float depth = texelFetch(soft_map, ivec2(floor(place + margin)), 0).g;
            earth = scarred(earth, place, soft.g, depth, paved, fine);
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
