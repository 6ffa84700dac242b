uniform sampler2D emblems;

in vec2 spot;
flat in vec4 paint;
flat in vec4 traits;
out vec4 colour;

// Coverage of whatever is at a signed distance below 0, in units of the decal's radius.
float within(float gap) {
    return clamp(0.5 - gap * traits.w * tile_pixels * 0.8, 0.0, 1.0);
}

void main() {
    int kind = int(traits.x + 0.5);
    float away = length(spot);
    float line = max(0.05, 1.1 / tile_pixels) / traits.w;
    vec4 ink = vec4(paint.rgb, 1.0);
    if (kind == DECAL_TILE || kind == DECAL_HATCHED_TILE) {
        float stripe = within(abs(fract((spot.x + spot.y) * traits.w * 2.0) - 0.5) * 0.7 - 0.14);
        float fill = traits.y * (kind == DECAL_TILE ? 1.0 : 0.2 + 1.6 * stripe);
        float edge = length(max(abs(spot) - 1.0 + 3.0 * line, 0.0)) - 2.6 * line;
        colour = ink * max(within(abs(edge + 0.7 * line) - 0.7 * line), within(edge) * fill);
    } else if (kind == DECAL_RING) {
        float turn = fract(bearing(spot.yx));
        float band = within(abs(away - 1.0 + 1.6 * line) - 1.2 * line);
        colour = (turn <= traits.y ? ink : vec4(0.05, 0.04, 0.07, 0.45)) * band;
    } else if (kind == DECAL_CROSSHAIR) {
        float hoop = abs(away - 0.66) - line * 1.1;
        float ticks = max(min(abs(spot.x), abs(spot.y)) - line * 0.9, abs(away - 0.66) - 0.22);
        float shape = min(hoop, ticks);
        vec2 cell = clamp(spot * vec2(1.0, -1.0), -0.42, 0.42) + 0.5;
        float mark = textureLod(emblems, vec2((traits.z + cell.x) / EMBLEMS, cell.y), 1.0).r;
        colour = mix(vec4(1.0) * within(shape - line), ink, within(shape));
        colour = max(colour, vec4(mark));
    } else {
        colour = ink * fade(0.4, 1.0, away);
    }
    colour *= paint.a;
}
