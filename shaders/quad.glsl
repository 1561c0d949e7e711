// What both stages of the sprite shader share. The program puts the version and these in front, each 0 or 1:
//   LAYERED       some texture has several pages
//   CLAMPS        the fragment stage keeps sampling inside the image, and applies the nearest filter itself
//   INSPECTS       the picture is mixed with a colour, to inspect it
//   SHAPES        a quad may be solid, a triangle or a disc
//   UV_RECTS      a quad may show a part of its image
//   MATERIAL      a user's shader gives the colour
//   CLIPS         a quad may be clipped
//   ROTATED_CLIPS a clip may be rotated
//   SNAPPING      a quad may be moved to whole pixels
//   TINTS         a quad may have a colour other than white
// and SLOTS, how many textures a draw may sample, with EACH_SLOT(X), which is X(0) X(1) ... up to it.
//
// FROM_VERTEX is `out` or `in`. Global names start with bw_, because a user's shader is linked with these.

uniform samplerBuffer bw_transforms;  // struct GroupTransform
const int bw_transform_texels = 5;
const int bw_region_texels = 5;  // struct AtlasRegion

const int bw_solid = 1;
const int bw_disc = 2;

// A bit for each trimmed side of an image, as in AtlasRegion::flags.
vec4 bw_soft_sides(int flags) {
    return vec4(ivec4(flags, flags >> 1, flags >> 2, flags >> 3) & 1);
}

FROM_VERTEX Quad {
    vec2 uv;
#if TINTS
    flat vec4 tint;
#endif
#if LAYERED
    flat float layer;
#endif
#if CLAMPS
    flat vec4 inside;  // The centres of the image's first and last texel.
    flat int flags;    // AtlasRegion::flags
#endif
#if UV_RECTS
    flat vec4 limits;  // The UV rectangle's least and greatest `uv`.
#endif
#if SHAPES || MATERIAL
    vec2 along;  // From 0 to 1 over the untrimmed image, or over the shape.
    flat int form;
#endif
#if MATERIAL
    flat vec4 to_page;  // The axes and the origin that take `along` to `uv`.
    flat vec4 origin_and_size;
    flat int values;
#endif
#if CLIPS
    vec2 pixel;
    flat vec4 clip;
#endif
#if ROTATED_CLIPS
    flat int rotated_clip;
#endif
#if SLOTS > 1
    flat int slot;
#endif
#if INSPECTS
    flat float opacity;
#endif
} bw;
