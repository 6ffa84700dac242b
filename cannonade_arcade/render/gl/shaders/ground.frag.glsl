// Land, paving, craters, holes, beach and still water.
// It is one flat plane, so that picking is exact. Hills and cliffs are painted on it.
// Software GL runs both sides of every branch, so each part of the plane has a program of its own:
// BOARD has paving and craters, TERRACED is the land round it, and with neither it is open sea.

uniform sampler2D shore_map;   // Distance to the shore; where the patches lie; the water's depth.
uniform sampler2D relief_map;  // The slope in x and z; the terrace; the height of the bank.
uniform sampler2D paving_map;  // The holder's colour; how much of the tile is laid.
uniform sampler2D soft_map;    // Crowding, scorch, embers, hole.
uniform sampler2D noise;
uniform sampler2D ground_image, paving_image, shore_image, water_image;

in vec2 place;
in vec3 on_screen;
out vec4 colour;

// In a branch there are no derivatives, so each lookup names its level.
#define MAPPED(map, place) textureLod(map, on_map(place), 0.0)

vec3 pictured(sampler2D image, vec2 place, float scale) {
    float level = log2(float(textureSize(image, 0).x) * scale / tile_pixels);
    vec3 texel = textureLod(image, place * vec2(scale, -scale), level).rgb;
    return texel * texel;
}

vec3 turf(vec2 place, float patchy, vec4 grain) {
#ifdef GROUND_IMAGE
    vec3 paint = pictured(ground_image, place, ground_scale);
#else
    float tone = patchy + (smoothstep(0.48, 0.52, grain.r) - 0.5) * 0.09;
    vec3 paint = mix(ground_colour, ground_patches, smoothstep(0.2, 0.8, tone));
    paint *= 1.0 + 0.1 * smoothstep(0.7, 0.76, grain.b) * smoothstep(12.0, 45.0, tile_pixels);
#endif
    float checker = mod(floor(place.x) + floor(place.y), 2.0) - 0.5;
    float beyond = beyond_board(place);
    if (beyond <= 0.0) return paint * (1.0 + 0.17 * grid_strength * checker);
    // A trodden path shows where the board ends.
    float worn = abs(beyond - 0.3 - (grain.r - 0.5) * 0.2) + (grain.b - 0.5) * 0.25 + (grain.g - 0.5) * 0.3;
    return mix(paint, mix(beach_colour, bank_colour, 0.45), 0.6 * fade(0.12, 0.22, worn));
}

vec3 hillside(vec2 place, vec4 relief, vec4 grain) {
    vec2 slope = (relief.rg - 0.5) * 1.6 * relief_strength;
    float ridge = fract(dot(place, vec2(0.5, 1.0)) + grain.a * 1.3 + grain.r * 0.5 + relief.r * 3.0);
    float lee = smoothstep(0.62, 0.72, ridge) * fade(0.85, 1.0, ridge) - 0.25;
    slope -= vec2(0.3, 0.2) * ripples * lee * smoothstep(0.3, 0.6, grain.r + relief.r - 0.5);
    return normalize(vec3(-slope.x, 1.0, -slope.y));
}

// The face of a bank or a cliff, from 0 at its foot to 1 at its brow.
vec3 rock_face(vec2 place, float up) {
#ifdef DRAFT
    vec4 streaks = vec4(0.52);
#else
    vec4 streaks = textureLod(noise, place * vec2(0.2, 0.035), 0.0);
#endif
    float facet = 0.8 + 0.22 * smoothstep(0.47, 0.53, streaks.g) + 0.18 * smoothstep(0.55, 0.6, streaks.r);
    return bank_colour * facet * mix(0.6, 1.15, smoothstep(0.0, 0.9, up));
}

// Beyond the board the land rises in terraces. A face shows wide where it looks toward the viewer.
vec3 terraced(vec3 ground, vec2 place, float terrace, float jitter, float pixel, inout float sunshine) {
    float here = terrace * TERRACES + jitter;
    float brow = floor(here) + 1.0;
    float behind = MAPPED(relief_map, place + vec2(0.0, 0.95)).b * TERRACES + jitter;
    float foot = max(behind, here) + 0.15;
    float sunward = MAPPED(relief_map, place + sun.xz / sun.y * 0.9).b * TERRACES + jitter;
    sunshine *= 1.0 - 0.85 * smoothstep(-0.03, 0.03, sunward + 0.1 - brow) * step(foot, brow);
    ground *= 1.0 + 0.3 * fade(0.02, 0.07, fract(here)) * step(1.0, here);
    ground *= 1.0 - 0.25 * smoothstep(-0.16, 0.0, foot - brow);
    float face = smoothstep(-0.25 * pixel, 0.25 * pixel, foot - brow);
    // The face that looks at the sun is lit, and the other in shade.
    float turned = mix(1.25, 0.62, smoothstep(-0.15, 0.15, sunward - here));
    return mix(ground, rock_face(place, (foot - brow) / (foot - here)) * turned, face);
}

// The turf ends in a bank, which is low behind a beach and elsewhere a cliff.
vec3 beached(vec3 ground, vec2 place, float inland, float ragged, float height, float pixel) {
#ifdef SHORE_IMAGE
    vec3 sand = pictured(shore_image, place, shore_scale);
#else
    vec3 sand = beach_colour;
#endif
    sand *= mix(vec3(0.68, 0.63, 0.6), vec3(1.0), smoothstep(0.0, 0.22, inland));
    float behind = inland_of(MAPPED(shore_map, place + vec2(0.04, 0.15 + 0.45 * height)));
    float brow = 0.6 - 0.12 * height;
    float foot = ragged + max(behind - inland, 0.0) + 0.16 * height;
    vec3 face = rock_face(place, (foot - brow) / max(foot - ragged, 0.01));
    sand = mix(sand, face, smoothstep(-pixel, pixel, foot - brow));
    ground *= mix(mix(0.8, 1.2, height), 1.0, smoothstep(brow, brow + 0.3, ragged));
    return mix(sand, ground, smoothstep(-pixel, pixel, ragged - brow));
}

// Flagstones appear one by one as a tile is laid.
vec4 flagstones(vec2 place, vec4 paving, float pixel) {
    vec2 grid = place * 2.0;
    grid.x += floor(grid.y) * 0.5;
    float chance = hash(floor(grid));
#ifdef PAVING_IMAGE
    vec3 stone = mix(sqrt(pictured(paving_image, place, paving_scale)), paving.rgb, paving_team);
    stone *= stone;
#else
    vec2 edge = abs(fract(grid) - 0.5);
    vec3 stone = mix(sqrt(paving_colour), paving.rgb, paving_team);
    stone *= stone * (0.9 + 0.13 * chance);
    stone *= 1.0 - 0.2 * smoothstep(0.44 - pixel, 0.5, max(edge.x, edge.y));
#endif
    return vec4(stone * (1.0 + 0.8 * (1.0 - paving.a)), step(chance * 0.98 + 0.01, paving.a));
}

// Craters. The scorch of each tile is read blurred, at a place that noise has moved, so that one
// hit leaves a ragged patch and several run together. As it fades a patch shrinks and grows over.
vec3 scorched(vec3 ground, vec2 moved, float scorch, float paved, vec4 fine) {
    float ragged = scorch * (1.0 + (fine.g - 0.5) * 1.1 + (fine.b - 0.5) * 0.35);
    float sunward = MAPPED(soft_map, moved + sun.xz * 0.22).g - scorch;
    vec3 singed = mix(mix(ground, crater_colour, 0.4) * 0.85, ground * vec3(0.5, 0.47, 0.45), paved);
    ground = mix(ground, singed, smoothstep(0.02, 0.2, ragged));
    float crack = fade(0.008, 0.03, abs(fine.r - 0.5)) * smoothstep(0.04, 0.14, scorch);
    ground *= 1.0 - 0.6 * crack * paved;

    float bare = ragged - mix(0.2, 0.3, paved);
    vec3 earth = crater_colour * mix(1.7, 1.0, smoothstep(0.1, 0.14, bare));
    earth = mix(earth, crater_colour * vec3(0.47, 0.53, 0.7), smoothstep(0.3, 0.36, bare));
    earth *= 1.0 + 0.3 * smoothstep(0.7, 0.73, fine.b) + clamp(sunward * 3.0, -0.35, 0.3);
    return mix(ground, earth, smoothstep(0.0, 0.02, bare));
}

vec3 damaged(vec3 earth, vec2 place, vec4 soft, vec4 grain, float paved, out vec3 glow) {
    glow = vec3(0.0);
    vec2 moved = place + clamp((grain.ra - 0.5) * 1.5 + (grain.g - 0.5) * vec2(0.5, -0.7), -0.5, 0.5);
    float scorch = MAPPED(soft_map, moved).g;
    if (scorch + soft.b + soft.a > 0.0) {
        vec4 fine = textureLod(noise, place * 0.17, 0.0);
        earth = scorched(earth, moved, scorch, paved, fine);
        float burnt = smoothstep(0.3, 0.55, soft.b + (fine.g - 0.5) * 0.5) * step(0.01, soft.b);
        earth = mix(earth, RGB(58, 44, 44), burnt * 0.85);
        glow = vec3(1.0, 0.2, 0.02) * burnt * smoothstep(0.52, 0.68, fine.b);
        float gape = soft.a + (fine.g - 0.5) * 0.25 * step(0.01, soft.a);
        float far_side = MAPPED(soft_map, place + vec2(0.0, 0.3)).a;
        vec3 shaft = mix(crater_colour, RGB(10, 8, 16), smoothstep(0.1, 0.55, far_side));
        earth = mix(earth, crater_colour * 0.56, smoothstep(0.2, 0.3, gape));
        earth = mix(earth, shaft, smoothstep(0.38, 0.42, gape));
    }
    return earth;
}

vec3 still_water(vec2 place, float depth) {
#ifdef WATER_IMAGE
    return pictured(water_image, place, water_scale) * mix(1.35, 0.9, smoothstep(0.0, 2.0, depth));
#else
    vec3 paint = mix(shallows_colour, water_colour, smoothstep(0.0, 1.3, depth));
    return mix(paint, deep_colour, smoothstep(1.0, 4.0, depth));
#endif
}

// Sheets of ice along the shore, which cracks part into floes.
vec4 floes(float depth, vec4 grain, float pixel) {
    float thickness = ice * 0.32 * smoothstep(0.35, 1.3, depth) * fade(1.5, 4.0, depth);
    float cracks = min(abs(grain.r - 0.5), abs(grain.a - 0.5) * 1.6);
    float solid = min(cracks - 0.03, cracks * 0.6 + thickness + (grain.g - 0.5) * 0.06 - 0.27);
    vec3 paint = mix(mix(shallows_colour, foam_colour, 0.4), foam_colour, fade(0.0, 0.04, solid) * 0.6);
    return vec4(paint, smoothstep(-0.15 * pixel, 0.15 * pixel, solid) * step(0.001, thickness));
}

void main() {
    vec4 land = MAPPED(shore_map, place);
    vec4 grain = textureLod(noise, place * 0.06, 0.0);
    float inland = inland_of(land);
    float ragged = inland + (grain.a - 0.5) * 0.2;
    float pixel = 0.8 / tile_pixels;
    float dry = smoothstep(-pixel, pixel, inland);

    float depth = land.b * 4.0;
    vec3 surface = still_water(place, depth);
    vec3 glow = surface * water_glow * (1.0 - dry);
#ifdef ICE
    vec4 frozen = floes(depth, grain, pixel);
    surface = mix(surface, frozen.rgb, frozen.a);
#endif

    vec3 normal = vec3(0.0, 1.0, 0.0);
    float sunshine = 1.0, openness = 1.0;
#if defined(BOARD) || defined(TERRACED)
    surface = mix(surface, foam_colour, smoothstep(-0.15 - pixel, -0.15 + pixel, ragged));
    sunshine = sunlit(vec3(place.x, 0.0, place.y), normal);
    if (dry > 0.0) {
        vec4 relief = MAPPED(relief_map, place);
        vec4 soft = MAPPED(soft_map, place);
        vec3 earth = turf(place, land.g, grain);
        float paved = 0.0;
#ifdef TERRACED
        earth = terraced(earth, place, relief.b, (grain.g - 0.5) * 0.12, pixel, sunshine);
#endif
        if (ragged < 1.0) earth = beached(earth, place, inland, ragged, relief.a, pixel);
#ifdef BOARD
        vec4 paving = texelFetch(paving_map, ivec2(place + margin), 0);
        if (paving.a > 0.0) {
            vec4 stones = flagstones(place, paving, pixel);
            paved = stones.a;
            earth = mix(earth, stones.rgb, paved);
        }
        vec3 embers;
        earth = damaged(earth, place, soft, grain, paved, embers);
        glow += embers + earth * LAMPLIGHT * lamps * paving.a;
#endif
        normal = normalize(mix(hillside(place, relief, grain), normal, paved));
        surface = mix(surface, earth, dry);
        openness = 1.0 - 0.7 * soft.r;
    }
#endif
    vec3 light = lit(surface, normal, sunshine, openness) + glow;
#ifdef TERRACED
    light = hazed(light, place);
#endif
    float vignette = 1.0 - 0.12 * dot(on_screen.xy, on_screen.xy) / (on_screen.z * on_screen.z);
    colour = vec4(on_display(light * vignette), 1.0);
}
