// Put before every shader. Renderer fills the block once a picture.

layout(std140) uniform Frame {
    float now;
    float breeze;  // The clock of what moves by itself. It stands still under reduced motion.
    vec2 board;
    mat4 view_projection;
    mat4 sun_projection;
    mat4 screen_to_ground;
    vec3 eye;
    float tile_pixels;
    vec3 eye_right;
    float outline_width;
    vec3 eye_up;
    float margin;
    vec3 sun;
    float shadow_size;
};

// ThemeUniforms fills this one when the theme changes. A scale is copies of an image to a tile.
layout(std140) uniform Theme {
    vec3 sun_light;       float lamps;
    vec3 sky_light;       float relief_strength;
    vec3 haze_colour;     float ripples;
    vec3 ground_colour;   float ground_scale;
    vec3 ground_patches;  float grid_strength;
    vec3 crater_colour;   float paving_team;
    vec3 paving_colour;   float paving_scale;
    vec3 beach_colour;    float shore_scale;
    vec3 bank_colour;     float waves;
    vec3 water_colour;    float water_scale;
    vec3 shallows_colour; float ice;
    vec3 deep_colour;     float water_glow;
    vec3 foam_colour;
    vec3 cover_colour;    float cover;
    vec4 weather[3 * MOST_WEATHERS];
};

const float TAU = 6.2831853;

// Light is added up in squared colours, which is near enough to linear.
#define RGB(r, g, b) (vec3(r, g, b) * vec3(r, g, b) / 65025.0)

// From 1 down to 0. GLSL leaves smoothstep undefined when its edges are the other way round.
float fade(float from, float to, float x) {
    return 1.0 - smoothstep(from, to, x);
}

// A direction as a share of a full turn. GLSL leaves atan(0, 0) undefined.
float bearing(vec2 way) {
    return atan(way.y, way.x == 0.0 ? 1e-9 : way.x) / TAU;
}

// Multisampling shades the rim of a thin triangle from outside it, where light can be below 0.
vec3 on_display(vec3 light) {
    return sqrt(max(light, 0.0));
}

float hash(vec2 p) {
    vec3 q = fract(p.xyx * 0.1031);
    q += dot(q, q.yzx + 33.33);
    return fract((q.x + q.y) * q.z);
}

// Where a place on the ground is in the textures that cover the board and its margin.
vec2 on_map(vec2 place) {
    return (place + margin) / (board + 2.0 * margin);
}

// Tiles from the board's edge, below 0 on the board.
float beyond_board(vec2 place) {
    vec2 outside = max(-place, place - board);
    return length(max(outside, 0.0)) + min(max(outside.x, outside.y), 0.0);
}

// Tiles from the water's edge, below 0 at sea. The map holds only the last tile or so.
float inland_of(vec4 shore) {
    return (shore.r - 0.5) * 2.5;
}

// A place on the water in clip space, a little nearer than the ground there.
vec4 afloat(vec2 place) {
    vec3 point = vec3(place.x, 0.0, place.y);
    return view_projection * vec4(mix(point, eye, 0.003), 1.0);
}

// The light that surf adds to the water.
vec3 glitter() {
    return max(sqrt(foam_colour) - 0.7 * sqrt(water_colour), 0.0) * waves;
}

// The ground that specks and glints are spread over: its lowest x and z, and its size.
vec4 round_the_view() {
    vec3 ahead = (screen_to_ground * vec4(0.0, 0.0, 1.0, 0.0)).xyz;
    vec2 size = min(board + vec2(40.0, 26.0), 120.0);
    return vec4(ahead.xy / ahead.z - size * 0.5, size);
}

// The corners of a sprite, from -1 to 1, as a triangle strip.
#define CORNER (vec2(gl_VertexID & 1, gl_VertexID >> 1) * 2.0 - 1.0)
