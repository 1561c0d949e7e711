// It follows quad.glsl.

uniform sampler2DArray bw_pages[SLOTS];
#if INSPECTS
uniform vec4 bw_wash;  // A colour, and how much of it. All of it means: add it wherever the quad lies.
#endif

out vec4 bw_pixel;

// Taken outside any branch, where they are defined.
vec2 bw_uv_dx;
vec2 bw_uv_dy;

#if CLAMPS
// Samples as if the image were a texture of its own, clamped to its edge. `wanted` is in texels of the page.
vec4 bw_sample_clamped(sampler2DArray page, vec2 wanted, float layer, vec4 inside, int flags, vec2 uv_dx, vec2 uv_dy) {
    wanted = flags >> 4 != 0 ? floor(wanted) + 0.5 : wanted;
    vec4 fade = 1.0 - bw_soft_sides(flags) * clamp(vec4(inside.xy - wanted, wanted - inside.zw), 0.0, 1.0);
    vec3 at = vec3(clamp(wanted, inside.xy, inside.zw) / vec2(textureSize(page, 0).xy), layer);
    return textureGrad(page, at, uv_dx, uv_dy) * (fade.x * fade.y * fade.z * fade.w);
}
#endif

vec4 bw_sample_page(sampler2DArray page, vec2 uv) {
#if LAYERED
    float layer = bw_quad_layer;
#else
    float layer = 0.0;
#endif
#if CLAMPS
    vec2 size = vec2(textureSize(page, 0).xy);
    vec2 wanted = uv * size;
#if UV_RECTS
    vec4 limits = bw_quad_limits * size.xyxy;
    vec2 margin = min((limits.zw - limits.xy) / 2.0, 0.5);
    wanted = min(max(wanted, limits.xy + margin), limits.zw - margin);
#endif
    return bw_sample_clamped(page, wanted, layer, bw_quad_inside, bw_quad_flags, bw_uv_dx, bw_uv_dy);
#elif SLOTS > 1
    return textureGrad(page, vec3(uv, layer), bw_uv_dx, bw_uv_dy);
#else
    return texture(page, vec3(uv, layer));
#endif
}

vec4 bw_sample_own(vec2 uv) {
#if SLOTS > 1
    // GLSL 3.30 indexes samplers by constants only.
    vec4 texel = vec4(0.0);
#define SAMPLE_SLOT(i) if (bw_quad_slot == i) { texel = bw_sample_page(bw_pages[i], uv); }
    EACH_SLOT(SAMPLE_SLOT)
#else
    vec4 texel = bw_sample_page(bw_pages[0], uv);
#endif
#if SHAPES
    texel = (bw_quad_form & bw_solid) != 0 ? vec4(1.0) : texel;
#endif
    return texel;
}

#if MATERIAL
// What material.glsl builds on. It follows this file, and the user's shader follows it.
uniform sampler2D bw_values;
uniform sampler2D bw_extra_regions;
uniform sampler2DArray bw_extras;

vec4 bw_shade(vec2 uv);

vec4 bw_value(int index) {
    return bw_fetch(bw_values, bw_quad_values + index);
}

vec4 bw_own_texel(vec2 along) {
    return bw_sample_own(bw_quad_origin_and_size.xy + bw_quad_to_page.xy * along.x + bw_quad_to_page.zw * along.y);
}

vec2 bw_own_size() {
    return (bw_quad_form & bw_solid) != 0 ? vec2(1.0) : bw_quad_origin_and_size.zw;
}

vec4 bw_extra_texel(int image, vec2 along) {
    int at = image * bw_region_texels;
    vec4 uv_axes = bw_fetch(bw_extra_regions, at);
    vec4 region = bw_fetch(bw_extra_regions, at + 1);
    vec4 to_quad = bw_fetch(bw_extra_regions, at + 4);
    along = along * to_quad.xy + to_quad.zw;
    vec2 wanted = (region.xy + uv_axes.xy * along.x + uv_axes.zw * along.y) * vec2(textureSize(bw_extras, 0).xy);
    int flags = int(bw_fetch(bw_extra_regions, at + 3).x);
    return bw_sample_clamped(bw_extras, wanted, region.z, bw_fetch(bw_extra_regions, at + 2), flags, vec2(0.0), vec2(0.0));
}

vec2 bw_extra_size(int image) {
    return bw_fetch(bw_extra_regions, image * bw_region_texels + 3).yz;
}
#endif

#if SHAPES
float bw_disc_coverage() {
    vec2 from_middle = bw_quad_along * 2.0 - 1.0;
    float radius = length(from_middle);
    vec2 outwards = from_middle / max(radius, 1e-6);
    float per_pixel = length(vec2(dot(outwards, dFdx(from_middle)), dot(outwards, dFdy(from_middle))));
    return (bw_quad_form & bw_disc) != 0 ? clamp((1.0 - radius) / max(per_pixel, 1e-6) + 0.5, 0.0, 1.0) : 1.0;
}
#endif

#if CLIPS
bool bw_within_clips() {
    bool within = all(greaterThan(vec4(bw_quad_pixel, bw_quad_clip.zw), vec4(bw_quad_clip.xy, bw_quad_pixel)));
#if ROTATED_CLIPS
    for (int next = bw_quad_rotated_clip; next != 0;) {
        int at = (next - 1) * bw_transform_texels;
        vec4 axes = bw_fetch(bw_transforms, at);
        vec2 centre = floor(bw_quad_pixel) + 0.5;
        vec2 square = axes.xy * centre.x + axes.zw * centre.y + bw_fetch(bw_transforms, at + 1).xy;
        within = within && all(greaterThanEqual(square, vec2(0.0))) && all(lessThan(square, vec2(1.0)));
        next = int(bw_fetch(bw_transforms, at + 4).x);
    }
#endif
    return within;
}
#endif

void main() {
    bw_uv_dx = dFdx(bw_quad_uv);
    bw_uv_dy = dFdy(bw_quad_uv);
#if MATERIAL
    vec4 texel = bw_shade(bw_quad_along);
#else
    vec4 texel = bw_sample_own(bw_quad_uv);
#endif
#if SHAPES
    texel *= bw_disc_coverage();
#endif
    bw_pixel = texel;
#if TINTS
    bw_pixel *= bw_quad_tint;
#endif
#if INSPECTS
    bw_pixel = bw_wash.a < 1.0 ? vec4(mix(bw_pixel.rgb, bw_wash.rgb * texel.a * bw_quad_opacity, bw_wash.a), bw_pixel.a)
                               : vec4(bw_wash.rgb, 0.0);
#endif
#if CLIPS
    // Premultiplied, nothing leaves the picture alone under every blend.
    bw_pixel = bw_within_clips() ? bw_pixel : vec4(0.0);
#endif
}
