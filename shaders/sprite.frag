// It follows quad.glsl.

uniform sampler2DArray bw_pages[SLOTS];
#if INSPECTS
uniform vec4 bw_wash;  // A colour, and how much of it. All of it means: add it wherever the quad lies.
#endif

layout(location = 0) out vec4 bw_pixel;

// Taken outside any branch, where they are defined.
vec2 bw_uv_dx = vec2(0.0);
vec2 bw_uv_dy = vec2(0.0);

// Unlike `texture`, it may be called inside a branch.
vec4 bw_sample_at(sampler2DArray page, vec3 at, vec2 uv_dx, vec2 uv_dy) {
#if MIPMAPS
    return textureGrad(page, at, uv_dx, uv_dy);
#else
    return textureLod(page, at, 0.0);
#endif
}

#if CLAMPS
// Samples as if the image were a texture of its own, clamped to its edge. `wanted` is in texels of the page.
vec4 bw_sample_clamped(sampler2DArray page, vec2 wanted, float layer, vec4 inside, int flags, vec2 uv_dx, vec2 uv_dy) {
    wanted = flags >> 4 != 0 ? floor(wanted) + 0.5 : wanted;
    vec4 fade = 1.0 - bw_soft_sides(flags) * clamp(vec4(inside.xy - wanted, wanted - inside.zw), 0.0, 1.0);
    vec3 at = vec3(clamp(wanted, inside.xy, inside.zw) / vec2(textureSize(page, 0).xy), layer);
    return bw_sample_at(page, at, uv_dx, uv_dy) * (fade.x * fade.y * fade.z * fade.w);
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
    return bw_sample_at(page, vec3(uv, layer), bw_uv_dx, bw_uv_dy);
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

#if MATERIAL || WRAPS
vec2 bw_uv_of(vec2 along) {
    return bw_quad_origin_and_size.xy + bw_quad_to_page.xy * along.x + bw_quad_to_page.zw * along.y;
}
#endif

#if WRAPS
// Samples at `along`, which is `uv` on the page, as GL_REPEAT does if the quad wraps: within half a texel of an edge,
// the linear filter mixes in the opposite edge.
vec4 bw_sample_wrapped(vec2 along, vec2 uv) {
    vec2 wraps = vec2((bw_quad_form & bw_wraps_x) != 0, (bw_quad_form & bw_wraps_y) != 0);
    vec2 size = max(bw_quad_origin_and_size.zw, 1.0);
    // With the bias of the nearest filter, a pixel centre on the join belongs to the copy that begins there.
    vec2 texel = (along - floor(along + 1.0 / (125.0 * size)) * wraps) * size;
    vec2 inside = clamp(texel, vec2(0.5), size - 0.5);
    vec2 opposite_share = bw_quad_flags >> 4 != 0 ? vec2(0.0) : abs(texel - inside) * wraps;
    vec2 here = texel + (inside - texel) * vec2(greaterThan(opposite_share, vec2(0.0)));
    vec4 sum = vec4(0.0);
    // Most pixels leave the loop after one sample.
    int samples = opposite_share.y > 0.0 ? 4 : opposite_share.x > 0.0 ? 2 : 1;
    for (int i = 0; i < samples; ++i) {
        vec2 opposite = vec2(i & 1, i >> 1);
        vec2 share = mix(1.0 - opposite_share, opposite_share, opposite);
        vec2 at = wraps == vec2(0.0) ? uv : bw_uv_of(mix(here, size - here, opposite) / size);
        sum += bw_sample_own(at) * (share.x * share.y);
    }
    return sum;
}
#endif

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
#if WRAPS
    return bw_sample_wrapped(along, bw_uv_of(along));
#else
    return bw_sample_own(bw_uv_of(along));
#endif
}

vec2 bw_own_size() {
    return (bw_quad_form & bw_solid) != 0 ? vec2(1.0) : bw_quad_origin_and_size.zw;
}

vec4 bw_extra_texel(int image, vec2 along) {
    int at = image * bw_region_texels;
    vec4 axes = bw_fetch(bw_extra_regions, at);
    vec4 region = bw_fetch(bw_extra_regions, at + 1);
    vec4 to_quad = bw_fetch(bw_extra_regions, at + 4);
    along = along * to_quad.xy + to_quad.zw;
    vec2 wanted = region.xy + axes.xy * along.x + axes.zw * along.y;
    float layer = bw_fetch(bw_extra_regions, int(region.z) * bw_region_texels + bw_page_texel).z;
    int flags = int(bw_fetch(bw_extra_regions, at + 3).x);
    return bw_sample_clamped(bw_extras, wanted, layer, bw_fetch(bw_extra_regions, at + 2), flags, vec2(0.0), vec2(0.0));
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
#if SHAPES
    float coverage = bw_disc_coverage();  // A user's shader may discard, which leaves derivatives undefined.
#endif
#if MATERIAL
    vec4 texel = bw_shade(bw_quad_along);
#elif WRAPS
    vec4 texel = bw_sample_wrapped(bw_quad_along, bw_quad_uv);
#else
    vec4 texel = bw_sample_own(bw_quad_uv);
#endif
#if SHAPES
    texel *= coverage;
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
