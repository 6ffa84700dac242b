// The ground is a plane that fills the picture.

out vec3 ray;
out vec2 on_screen;

void main() {
    vec2 corner = CORNER;
    on_screen = corner;
    ray = (screen_to_ground * vec4(corner, 1.0, 0.0)).xyz;
    vec4 seen = view_projection * vec4(ray.x / ray.z, 0.0, ray.y / ray.z, 1.0);
    gl_Position = vec4(corner, min(seen.z / seen.w, 0.99999), 1.0);
}
