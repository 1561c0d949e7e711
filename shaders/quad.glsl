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
//   WRAPS         a quad's image may repeat
//   MIPMAPS       the pages have mipmaps
// and SLOTS, how many textures a draw may sample, with EACH_SLOT(X), which is X(0) X(1) ... up to it.
//
// FROM_VERTEX is `out` or `in`. Global names start with bw_, because a user's shader follows these.
// All of it is valid both as GLSL 3.30 and as GLSL ES 3.00.

// GLSL 3.30 has no precision for samplers, and AMD's compiler refuses one.
#ifdef GL_ES
precision highp float;
precision highp int;
precision highp sampler2D;
precision highp sampler2DArray;
#endif

// Reads a Table, whose rows are 1,024 texels long.
vec4 bw_fetch(sampler2D table, int index) {
    return texelFetch(table, ivec2(index & 1023, index >> 10), 0);
}

uniform sampler2D bw_transforms;  // struct GroupTransform
const int bw_transform_texels = 5;
const int bw_region_texels = 6;  // A record of AtlasRegions.
const int bw_page_texel = 5;

const int bw_solid = 1;
const int bw_disc = 2;
const int bw_wraps_x = 4;
const int bw_wraps_y = 8;

// A bit for each trimmed side of an image, as in AtlasRegion::flags.
vec4 bw_soft_sides(int flags) {
    return vec4(ivec4(flags, flags >> 1, flags >> 2, flags >> 3) & 1);
}

FROM_VERTEX vec2 bw_quad_uv;
#if TINTS
flat FROM_VERTEX vec4 bw_quad_tint;
#endif
#if LAYERED
flat FROM_VERTEX float bw_quad_layer;
#endif
#if CLAMPS
flat FROM_VERTEX vec4 bw_quad_inside;  // The centres of the image's first and last texel.
flat FROM_VERTEX int bw_quad_flags;    // AtlasRegion::flags
#endif
#if UV_RECTS
flat FROM_VERTEX vec4 bw_quad_limits;  // The UV rectangle's least and greatest `uv`.
#endif
#if SHAPES || MATERIAL || WRAPS
FROM_VERTEX vec2 bw_quad_along;  // From 0 to 1 over the untrimmed image, or over the shape.
flat FROM_VERTEX int bw_quad_form;
#endif
#if MATERIAL || WRAPS
flat FROM_VERTEX vec4 bw_quad_to_page;  // The axes and the origin that take `along` to `uv`.
flat FROM_VERTEX vec4 bw_quad_origin_and_size;
#endif
#if MATERIAL
flat FROM_VERTEX int bw_quad_values;
#endif
#if CLIPS
FROM_VERTEX vec2 bw_quad_pixel;
flat FROM_VERTEX vec4 bw_quad_clip;
#endif
#if ROTATED_CLIPS
flat FROM_VERTEX int bw_quad_rotated_clip;
#endif
#if SLOTS > 1
flat FROM_VERTEX int bw_quad_slot;
#endif
#if INSPECTS
flat FROM_VERTEX float bw_quad_opacity;
#endif
