// Takes the definitions that sprite.vert lists, and EACH_SLOT(X), which is X(0) X(1) ... up to SLOTS.

uniform sampler2DArray pages[SLOTS];

in vec2 uv;
flat in vec4 tint;
#if LAYERED
flat in float layer;
#else
const float layer = 0.0;
#endif
#if GUARDED
flat in vec4 inside;      // The centres of the image's first and last texel.
flat in vec4 soft_sides;  // 1 where a side was trimmed, and so fades out.
flat in int nearest;
#endif
#if SLOTS > 1
flat in int slot;
#endif
#if WASHED
flat in float opacity;
uniform vec4 wash;  // A colour, and how much of it. All of it means: add it wherever the quad lies.
#endif

out vec4 pixel;

vec4 sample_page(sampler2DArray page, vec2 uv_dx, vec2 uv_dy) {
#if GUARDED
    vec2 size = vec2(textureSize(page, 0).xy);
    vec2 wanted = nearest != 0 ? floor(uv * size) + 0.5 : uv * size;
    vec4 fade = 1.0 - soft_sides * clamp(vec4(inside.xy - wanted, wanted - inside.zw), 0.0, 1.0);
    vec3 at = vec3(clamp(wanted, inside.xy, inside.zw) / size, layer);
    return textureGrad(page, at, uv_dx, uv_dy) * (fade.x * fade.y * fade.z * fade.w);
#elif SLOTS > 1
    return textureGrad(page, vec3(uv, layer), uv_dx, uv_dy);
#else
    return texture(page, vec3(uv, layer));
#endif
}

void main() {
    // Taken outside any branch, where they are defined.
    vec2 uv_dx = dFdx(uv);
    vec2 uv_dy = dFdy(uv);
#if SLOTS > 1
    // GLSL 3.30 indexes samplers by constants only.
    vec4 texel = vec4(0.0);
#define SAMPLE_SLOT(i) if (slot == i) { texel = sample_page(pages[i], uv_dx, uv_dy); }
    EACH_SLOT(SAMPLE_SLOT)
#else
    vec4 texel = sample_page(pages[0], uv_dx, uv_dy);
#endif
    pixel = texel * tint;
#if WASHED
    pixel = wash.a < 1.0 ? vec4(mix(pixel.rgb, wash.rgb * texel.a * opacity, wash.a), pixel.a) : vec4(wash.rgb, 0.0);
#endif
}
