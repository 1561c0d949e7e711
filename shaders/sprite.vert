// One instance for each quad. The program puts the version and these in front:
//   LAYERED  some texture has several pages
//   GUARDED  the fragment stage keeps sampling inside the image, and applies the nearest filter itself
//   SLOTS    how many textures a draw may sample
//   WASHED   the picture is mixed with a colour, to inspect it

layout(location = 0) in vec2 corner;
layout(location = 1) in vec4 axes;
layout(location = 2) in vec4 color;
layout(location = 3) in uint look;
layout(location = 4) in uint space;

uniform samplerBuffer spaces;  // struct Space
uniform samplerBuffer places;  // struct GpuPlace
uniform vec2 pixel_to_clip;

out vec2 uv;
flat out vec4 tint;
#if LAYERED
flat out float layer;
#endif
#if GUARDED
flat out vec4 inside;
flat out vec4 soft_sides;
flat out int nearest;
#endif
#if SLOTS > 1
uniform float slot_textures[SLOTS];
flat out int slot;
#endif
#if WASHED
flat out float opacity;
#endif

const uint blend_add = 1u;

void main() {
    vec2 along = vec2(gl_VertexID & 1, gl_VertexID >> 1);
    vec2 local = corner + axes.xy * along.x + axes.zw * along.y;
    int space_at = int(space) * 3;
    vec4 space_axes = texelFetch(spaces, space_at);
    vec2 pixel = space_axes.xy * local.x + space_axes.zw * local.y + texelFetch(spaces, space_at + 1).xy;
    gl_Position = vec4(pixel * pixel_to_clip + vec2(-1.0, 1.0), 0.0, 1.0);

    // Adding is normal blending with alpha 0.
    vec4 straight = color * texelFetch(spaces, space_at + 2);
    tint = vec4(straight.rgb * straight.a, (look & 3u) == blend_add ? 0.0 : straight.a);
#if WASHED
    opacity = straight.a;
#endif

    int place_at = int(look >> 2u) * 4;
    vec4 uv_axes = texelFetch(places, place_at);
    vec4 place = texelFetch(places, place_at + 1);
    uv = place.xy + uv_axes.xy * along.x + uv_axes.zw * along.y;
#if LAYERED
    layer = place.z;
#endif
#if GUARDED
    inside = texelFetch(places, place_at + 2);
    int flags = int(texelFetch(places, place_at + 3).x);
    soft_sides = vec4(ivec4(flags, flags >> 1, flags >> 2, flags >> 3) & 1);
    nearest = flags >> 4;
#endif
#if SLOTS > 1
    int found = 0;
    for (int i = 1; i < SLOTS; ++i) {
        found = slot_textures[i] == place.w ? i : found;
    }
    slot = found;
#endif
}
