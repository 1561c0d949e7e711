// One instance for each quad. It follows quad.glsl.

layout(location = 0) in vec2 corner;
layout(location = 1) in vec4 axes;
layout(location = 2) in vec4 color;
layout(location = 3) in uint look;
layout(location = 4) in uint space;
#if MATERIAL
layout(location = 5) in uint material;
uniform int bw_value_stride;
#endif
#if PARTS
layout(location = 6) in vec4 part_axes;
layout(location = 7) in vec2 part_corner;
#endif

uniform samplerBuffer bw_places;
uniform vec2 bw_pixel_to_clip;
uniform uint bw_first_space;
#if SLOTS > 1
uniform float bw_slot_textures[SLOTS];
#endif

const uint blend_add = 1u;
const uint look_triangle = 1u << 25;
const uint look_disc = 1u << 26;

vec2 turn(vec4 by, vec2 point) {
    return by.xy * point.x + by.zw * point.y;
}

#if SNAPPING
// How far a point moves when the corners of the untrimmed image, `first` and `last` along the quad, go to whole
// pixels. A turned quad keeps its shape, and only its first corner goes.
vec2 snap(vec4 space_axes, vec2 along, vec2 first, vec2 last) {
    vec2 a = turn(space_axes, corner + turn(axes, first));
    vec2 b = turn(space_axes, corner + turn(axes, last));
    bool upright = turn(space_axes, axes.xy).y == 0.0 && turn(space_axes, axes.zw).x == 0.0;
    // A tie must fall the same way whatever the rounding in `first` and `last`.
    return mix(floor(a + 0.501) - a, floor(b + 0.501) - b, upright ? (along - first) / (last - first) : vec2(0.0));
}
#endif

void main() {
    vec2 along = vec2(gl_VertexID & 1, gl_VertexID >> 1);
    int image = int(look << 7u >> 9u) - 1;
#if SHAPES
    along.x = (look & look_triangle) != 0u && gl_VertexID == 3 ? 0.0 : along.x;
#endif
    int place_at = max(image, 0) * bw_place_texels;
    vec4 uv_axes = texelFetch(bw_places, place_at);
    vec4 place = texelFetch(bw_places, place_at + 1);
#if PARTS || MATERIAL || SNAPPING
    vec4 to_quad = texelFetch(bw_places, place_at + 4);
#endif

    int space_at = int(space + bw_first_space) * bw_space_texels;
    vec4 space_axes = texelFetch(bw_spaces, space_at);
    vec4 origin_and_shift = texelFetch(bw_spaces, space_at + 1);
    vec2 pixel = turn(space_axes, corner + turn(axes, along) + origin_and_shift.zw) + origin_and_shift.xy;
#if TURNED_CLIPS || SNAPPING
    vec4 space_flags = texelFetch(bw_spaces, space_at + 4);
#endif
#if PARTS
    bool is_part = part_axes != vec4(0.0) || part_corner != vec2(0.0);
#else
    const bool is_part = false;
#endif
#if SNAPPING
    vec4 untrimmed = MATERIAL != 0 || is_part || image < 0 ? vec4(1.0, 1.0, 0.0, 0.0) : to_quad;
    pixel += space_flags.y != 0.0 ? snap(space_axes, along, untrimmed.zw, untrimmed.xy + untrimmed.zw) : vec2(0.0);
#endif
    gl_Position = vec4(pixel * bw_pixel_to_clip + vec2(-1.0, 1.0), 0.0, 1.0);
#if CLIPS
    bw.pixel = pixel;
    bw.clip = texelFetch(bw_spaces, space_at + 3);
#endif
#if TURNED_CLIPS
    bw.turned_clip = int(space_flags.x);
#endif

    vec4 straight = color * texelFetch(bw_spaces, space_at + 2);
#if TINTS
    // Adding is normal blending with alpha 0.
    bw.tint = vec4(straight.rgb * straight.a, (look & 3u) == blend_add ? 0.0 : straight.a);
#endif
#if WASHED
    bw.opacity = straight.a;
#endif

    // A part, and a quad with a material, run over the untrimmed image; others over the trimmed quad.
    vec2 on_quad = along;
#if PARTS
    if (is_part) {
        along = part_corner + turn(part_axes, along);
        on_quad = along * to_quad.xy + to_quad.zw;
    }
    vec2 first = place.xy + turn(uv_axes, part_corner * to_quad.xy + to_quad.zw);
    vec2 last = first + turn(uv_axes, turn(part_axes, vec2(1.0)) * to_quad.xy);
    bw.limits = is_part && (look & look_triangle) == 0u ? vec4(min(first, last), max(first, last))
                                                        : vec4(-1e6, -1e6, 1e6, 1e6);
#endif
#if MATERIAL
    on_quad = along * to_quad.xy + to_quad.zw;
    bw.to_page = uv_axes * to_quad.xxyy;
    bw.origin_and_size = vec4(place.xy + turn(uv_axes, to_quad.zw), texelFetch(bw_places, place_at + 3).yz);
    bw.values = int(material) * bw_value_stride;
#endif
    bw.uv = place.xy + turn(uv_axes, on_quad);
#if SHAPES || MATERIAL
    bw.along = along;
    bw.form = (image < 0 ? bw_solid : 0) | ((look & look_disc) != 0u ? bw_disc : 0);
#endif
#if LAYERED
    bw.layer = place.z;
#endif
#if GUARDED
    bw.inside = texelFetch(bw_places, place_at + 2);
    bw.flags = int(texelFetch(bw_places, place_at + 3).x);
#endif
#if SLOTS > 1
    int found = 0;
    for (int i = 1; i < SLOTS; ++i) {
        found = bw_slot_textures[i] == place.w ? i : found;
    }
    bw.slot = found;
#endif
}
