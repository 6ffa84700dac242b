// A flat sign on the board: a marked tile, a progress ring, a crosshair or a shot's shadow.

in vec4 centre_radius;
in vec4 tint;
in vec4 kind_amount_emblem_above;

out vec2 spot;
flat out vec4 paint;
flat out vec4 traits;  // Kind, amount, emblem, radius.

void main() {
    spot = CORNER;
    paint = tint;
    traits = vec4(kind_amount_emblem_above.xyz, centre_radius.w);
    vec3 place = centre_radius.xyz + vec3(spot.x, 0.0, spot.y) * centre_radius.w;
    gl_Position = view_projection * vec4(place + vec3(0.0, 0.03, 0.0), 1.0);
    if (kind_amount_emblem_above.w > 0.5) gl_Position.z = -0.99 * gl_Position.w;
}
