#version 330
// One instance is one box or image. All lengths are pixels, with y running down.

uniform vec2 screen;

in vec2 corner;
in vec4 box;      // left, top, right, bottom
in vec4 clip;     // likewise
in vec4 upper;    // the colour at the top
in vec4 lower;    // the colour at the bottom
in vec4 rim;      // the border's colour
in vec4 form;     // corner radius, border, blur, 0; or atlas x, atlas y, 0, 1

out vec2 place;
out vec4 fill;
flat out vec2 size;
flat out vec4 rim_colour;
flat out vec4 shape;

void main() {
    // Clipping the corners spares the pixels, which is what counts on software GL.
    vec2 point = clamp(mix(box.xy - form.z, box.zw + form.z, corner), clip.xy, clip.zw);
    size = box.zw - box.xy;
    place = point - box.xy;
    fill = mix(upper, lower, place.y / max(size.y, 1.0));
    rim_colour = rim;
    shape = form;
    gl_Position = vec4(point.x / screen.x * 2.0 - 1.0, 1.0 - point.y / screen.y * 2.0, 0.0, 1.0);
}
