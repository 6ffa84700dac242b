// The textures and the transparency of a mesh file's material. It is used where TEXTURED is 1.

uniform sampler2D colour_map;
uniform sampler2D emission_map;
uniform vec3 colour_rows[2];    // The matrix from (u, v, 1) to each image.
uniform vec3 emission_rows[2];
uniform vec4 emission_unlit;
uniform vec2 alpha_cutoff;      // A cutoff below 0 stands for blending.

// At the centroid, so that multisampling reads nothing beyond a triangle's patch of the image.
centroid in vec2 uv;

vec4 looked_up(sampler2D map, vec3 rows[2]) {
    return texture(map, vec2(dot(rows[0], vec3(uv, 1.0)), dot(rows[1], vec3(uv, 1.0))));
}

// Blending would need the triangles sorted, so a share of the pixels is left out instead.
bool is_cut_out(float alpha) {
    float dither = fract(dot(floor(gl_FragCoord.xy), vec2(0.7548777, 0.5698403))) * 0.98 + 0.01;
    return alpha * alpha_cutoff.x < (alpha_cutoff.y < 0.0 ? dither : alpha_cutoff.y);
}
