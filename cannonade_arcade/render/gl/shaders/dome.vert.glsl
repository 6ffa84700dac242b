// Half a sphere, as quads that are numbered round and then up.

in vec4 centre_radius;
in vec4 tint_charge;

out vec3 place;
out vec3 normal;
flat out vec4 paint;

void main() {
    int quad = gl_VertexID / 6;
    int corner = gl_VertexID % 6;
    vec2 node = vec2(quad % DOME_SIDES + ((22 >> corner) & 1), quad / DOME_SIDES + ((52 >> corner) & 1));
    vec2 angles = node / vec2(DOME_SIDES, 4 * DOME_BANDS) * TAU;
    normal = vec3(cos(angles.x) * cos(angles.y), sin(angles.y), sin(angles.x) * cos(angles.y));
    place = centre_radius.xyz + normal * centre_radius.w;
    paint = tint_charge;
    gl_Position = view_projection * vec4(place, 1.0);
}
