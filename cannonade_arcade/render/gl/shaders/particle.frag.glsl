// Colours are premultiplied: with little alpha, a particle adds light.

in vec2 spot;
flat in vec4 paint;
flat in vec3 traits;
out vec4 colour;

// How far inside a lumpy ball this is: 1 in the middle, 0 at its edge.
float billow(float seed) {
    vec2 wobble = sin(spot.yx * 4.5 + seed * vec2(61.0, 97.0));
    return 1.0 - length(spot + 0.09 * wobble) / 0.86;
}

void main() {
    int kind = int(traits.x + 0.5);
    float spent = traits.z;
    float away = length(spot);
    if (kind == KIND_PUFF || kind == KIND_FLAME) {
        float inside = billow(traits.y);
        float bite = length(spot - vec2(traits.y - 0.5, -0.9)) - 1.5 * smoothstep(0.45, 1.05, spent);
        float cover = smoothstep(0.0, 0.1, min(inside, bite + 0.1)) * paint.a;
        if (kind == KIND_PUFF) {
            float sunny = fade(0.75, 0.95, length(spot - vec2(-0.3, 0.35)));
            vec3 shaded = paint.rgb * mix(vec3(0.74, 0.77, 0.87), vec3(1.03, 1.01, 0.98), sunny);
            colour = vec4(shaded, 1.0) * cover * fade(0.35, 1.0, spent);
        } else {
            float heat = inside * 0.75 + 0.58 + 0.3 * traits.y - spent * 1.05;
            vec3 flame = mix(vec3(0.42, 0.38, 0.41), paint.rgb * vec3(0.95, 0.58, 0.6), smoothstep(-0.15, 0.15, heat));
            flame = mix(flame, paint.rgb, smoothstep(0.35, 0.5, heat));
            flame = mix(flame, paint.rgb + vec3(0.1, 0.3, 0.15), smoothstep(0.68, 0.78, heat));
            flame = mix(flame, vec3(1.0, 0.98, 0.82), smoothstep(0.98, 1.1, heat));
            colour = vec4(flame, 1.0) * cover * fade(0.8, 1.0, spent);
        }
    } else if (kind == KIND_TONGUE) {
        // A drop that licks from side to side, swells and dies back.
        vec2 at = (spot + vec2(0.0, 0.8)) / max(sin(sqrt(spent) * 0.5 * TAU), 0.01) - vec2(0.0, 0.8);
        at.x += 0.14 * (at.y + 0.6) * sin(at.y * 4.0 - spent * 12.0 + traits.y * 40.0);
        float inside = 1.0 - length(vec2(at.x * (1.7 + 1.3 * at.y), at.y) / 0.95);
        float heat = inside - 0.3 * at.y - 0.2 * spent;
        vec3 flame = mix(paint.rgb * vec3(0.97, 0.62, 0.6), paint.rgb, smoothstep(0.08, 0.2, heat));
        flame = mix(flame, paint.rgb + vec3(0.1, 0.33, 0.3), smoothstep(0.45, 0.55, heat));
        colour = vec4(flame, 0.92) * smoothstep(0.0, 0.08, inside) * paint.a;
    } else if (kind == KIND_SPARK) {
        float cover = fade(0.6, 1.0, away) * fade(0.7, 1.0, spent) * paint.a;
        colour = vec4(paint.rgb, 0.8) * cover;
    } else if (kind == KIND_FLASH) {
        float around = bearing(spot) * 9.0 + traits.y * 9.0;
        float rays = abs(fract(around) - 0.5);
        float reach = 0.55 + 0.45 * hash(vec2(floor(around + 0.5), traits.y * 99.0));
        float star = smoothstep(0.0, 0.12, 0.34 + 2.6 * rays * rays * reach - away);
        float halo = pow(max(1.0 - away, 0.0), 2.0);
        vec3 light = mix(paint.rgb, vec3(1.0), fade(0.15, 0.45, away));
        colour = vec4(light * max(star, halo), star * 0.8) * paint.a * (1.0 - spent * spent);
    } else {
        float band = smoothstep(0.72 + 0.2 * spent, 0.93, away) * fade(0.95, 1.0, away);
        colour = vec4(paint.rgb, 0.9) * band * paint.a * (1.0 - spent);
    }
}
