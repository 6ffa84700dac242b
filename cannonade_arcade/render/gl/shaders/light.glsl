// The sun, the sky, the shadow map and the haze.

const vec3 LAMPLIGHT = vec3(0.9, 0.62, 0.3);

uniform sampler2D shadow_map;

float sunlit(vec3 place, vec3 normal) {
#ifdef DRAFT
    return 1.0;
#endif
    vec3 seen = (sun_projection * vec4(place + normal * 0.05, 1.0)).xyz * 0.5 + 0.5;
    if (any(greaterThan(abs(seen - 0.5), vec3(0.498)))) return 1.0;
    float depth = seen.z - 0.0003;
    vec2 texel = seen.xy * shadow_size - 1.0;
    vec2 part = fract(texel);
    ivec2 first = ivec2(texel);
    #define LIT(x, y) step(depth, texelFetch(shadow_map, first + ivec2(x, y), 0).r)
    #define ROW(y) dot(vec3(1.0 - part.x, 1.0, part.x), vec3(LIT(0, y), LIT(1, y), LIT(2, y)))
    return 0.25 * dot(vec3(1.0 - part.y, 1.0, part.y), vec3(ROW(0), ROW(1), ROW(2)));
}

vec3 lit(vec3 paint, vec3 normal, float sunshine, float openness) {
    vec3 bounced = dot(sky_light, vec3(0.3, 0.6, 0.1)) * vec3(0.92, 0.83, 0.76);
    vec3 sky = mix(bounced, sky_light, normal.y * 0.5 + 0.5);
    sky += vec3(0.11, 0.1, 0.09) * max(-normal.z, 0.0);  // Faces toward the viewer stay readable.
    float facing = max(dot(normal, sun), 0.0) * sunshine * mix(openness, 1.0, 0.5);
    return paint * (sky * openness + sun_light * facing);
}

vec3 hazed(vec3 light, vec2 place) {
    return mix(light, haze_colour, 0.3 * smoothstep(4.0, 20.0, beyond_board(place)));
}
