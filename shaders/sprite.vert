// One instance for each quad. It follows quad.glsl.

layout(location = 0) in vec2 corner;
layout(location = 1) in vec2 x_axis;
layout(location = 2) in vec2 y_axis;
layout(location = 3) in vec4 color;
layout(location = 4) in uint flags;
layout(location = 5) in uint transform;
#if MATERIAL
layout(location = 6) in uint material;
uniform int bw_value_stride;
#endif
#if UV_RECTS
layout(location = 7) in vec4 uv_rect_axes;
layout(location = 8) in vec2 uv_rect_corner;
#endif

// Variants must agree on where a quad lies, or batching would change the picture.
invariant gl_Position;

uniform sampler2D bw_regions;
uniform vec2 bw_pixel_to_clip;
uniform uint bw_first_transform;
#if SLOTS > 1
uniform float bw_slot_textures[SLOTS];
#endif

// As in quad_flags.
const uint blend_add = 1u;
const uint flags_image_and_blend = (1u << 23) - 1u;
const uint flag_triangle = 1u << 23;
const uint flag_disc = 1u << 24;
const uint flag_has_uv_rect = 1u << 26;
const uint flag_wraps_x = 1u << 28;
const uint flag_wraps_y = 1u << 29;

vec2 apply(vec4 by, vec2 point) {
    return by.xy * point.x + by.zw * point.y;
}

#if SNAPPING
// How far a point moves when the corners of the untrimmed image, `first` and `last` along the quad, go to whole
// pixels. A rotated quad keeps its shape, and only its first corner goes.
vec2 snap(vec4 group_axes, vec2 group_origin, vec2 along, vec2 first, vec2 last) {
    vec2 a = apply(group_axes, corner + apply(vec4(x_axis, y_axis), first)) + fract(group_origin);
    vec2 b = apply(group_axes, corner + apply(vec4(x_axis, y_axis), last)) + fract(group_origin);
    bool axis_aligned = apply(group_axes, x_axis).y == 0.0 && apply(group_axes, y_axis).x == 0.0;
    // A tie must fall the same way whatever the rounding in `first` and `last`.
    return mix(floor(a + 0.501) - a, floor(b + 0.501) - b, axis_aligned ? (along - first) / (last - first) : vec2(0.0));
}
#endif

void main() {
    vec2 along = vec2(gl_VertexID & 1, gl_VertexID >> 1);
    int image = int((flags & flags_image_and_blend) >> 2) - 1;
#if SHAPES
    along.x = (flags & flag_triangle) != 0u && gl_VertexID == 3 ? 0.0 : along.x;
#endif
    int region_at = max(image, 0) * bw_region_texels;
    vec4 region = bw_fetch(bw_regions, region_at + 1);
    vec4 page = bw_fetch(bw_regions, int(region.z) * bw_region_texels + bw_page_texel);
    vec2 texel_size = 1.0 / max(page.xy, 1.0);
    vec4 uv_axes = bw_fetch(bw_regions, region_at) * texel_size.xyxy;
    vec2 uv_corner = region.xy * texel_size;
#if UV_RECTS || MATERIAL || SNAPPING || WRAPS
    vec4 to_quad = bw_fetch(bw_regions, region_at + 4);
#endif

    int transform_at = int(transform + bw_first_transform) * bw_transform_texels;
    vec4 group_axes = bw_fetch(bw_transforms, transform_at);
    vec4 origin_and_shift = bw_fetch(bw_transforms, transform_at + 1);
    vec2 pixel = apply(group_axes, corner + apply(vec4(x_axis, y_axis), along) + origin_and_shift.zw) + origin_and_shift.xy;
#if ROTATED_CLIPS || SNAPPING
    vec4 group_flags = bw_fetch(bw_transforms, transform_at + 4);
#endif
#if UV_RECTS
    bool has_uv_rect = (flags & flag_has_uv_rect) != 0u;
#else
    const bool has_uv_rect = false;
#endif
#if SNAPPING
    vec4 untrimmed = MATERIAL != 0 || has_uv_rect || image < 0 ? vec4(1.0, 1.0, 0.0, 0.0) : to_quad;
    pixel += group_flags.y != 0.0 ? snap(group_axes, origin_and_shift.xy, along, untrimmed.zw, untrimmed.xy + untrimmed.zw) : vec2(0.0);
#endif
    gl_Position = vec4(pixel * bw_pixel_to_clip + vec2(-1.0, 1.0), 0.0, 1.0);
#if CLIPS
    bw_quad_pixel = pixel;
    bw_quad_clip = bw_fetch(bw_transforms, transform_at + 3);
#endif
#if ROTATED_CLIPS
    bw_quad_rotated_clip = int(group_flags.x);
#endif

    vec4 straight = color * bw_fetch(bw_transforms, transform_at + 2);
#if TINTS
    // Adding is normal blending with alpha 0.
    bw_quad_tint = vec4(straight.rgb * straight.a, (flags & 3u) == blend_add ? 0.0 : straight.a);
#endif
#if INSPECTS
    bw_quad_opacity = straight.a;
#endif

    // A UV rectangle, and a quad with a material, run over the untrimmed image; others over the trimmed quad.
    vec2 on_quad = along;
#if UV_RECTS
    if (has_uv_rect) {
        along = uv_rect_corner + apply(uv_rect_axes, along);
        on_quad = along * to_quad.xy + to_quad.zw;
    }
    vec2 first = uv_corner + apply(uv_axes, uv_rect_corner * to_quad.xy + to_quad.zw);
    vec2 last = first + apply(uv_axes, apply(uv_rect_axes, vec2(1.0)) * to_quad.xy);
    // A triangle, and a part of an image that repeats, may read past their rectangles.
    bool is_limited = has_uv_rect && (flags & (flag_triangle | flag_wraps_x | flag_wraps_y)) == 0u;
    bw_quad_limits = is_limited ? vec4(min(first, last), max(first, last)) : vec4(-1e6, -1e6, 1e6, 1e6);
#endif
#if MATERIAL
    on_quad = along * to_quad.xy + to_quad.zw;
    bw_quad_values = int(material) * bw_value_stride;
#endif
#if MATERIAL || WRAPS
    bw_quad_to_page = uv_axes * to_quad.xxyy;
    bw_quad_origin_and_size = vec4(uv_corner + apply(uv_axes, to_quad.zw), bw_fetch(bw_regions, region_at + 3).yz);
#endif
    bw_quad_uv = uv_corner + apply(uv_axes, on_quad);
#if SHAPES || MATERIAL || WRAPS
    bw_quad_along = along;
    bw_quad_form = (image < 0 ? bw_solid : 0) | ((flags & flag_disc) != 0u ? bw_disc : 0) |
                   ((flags & flag_wraps_x) != 0u ? bw_wraps_x : 0) | ((flags & flag_wraps_y) != 0u ? bw_wraps_y : 0);
#endif
#if LAYERED
    bw_quad_layer = page.z;
#endif
#if CLAMPS
    bw_quad_inside = bw_fetch(bw_regions, region_at + 2);
    bw_quad_flags = int(bw_fetch(bw_regions, region_at + 3).x);
#endif
#if SLOTS > 1
    int found = 0;
    for (int i = 1; i < SLOTS; ++i) {
        found = bw_slot_textures[i] == page.w ? i : found;
    }
    bw_quad_slot = found;
#endif
}
