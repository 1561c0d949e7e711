// What stands in front of a user's shader. Its textures are images on pages, so `sampler2D` and the functions that
// take one are replaced with ours. It follows sprite.frag.

const float bw_unset = 2e38;  // Just below MaterialTable::unset.
const int bw_own = -1;
const int bw_white = -2;

struct bw_Sampler {
    int image;
};

vec4 bw_texture(bw_Sampler from, vec2 uv) {
    return from.image == bw_own ? bw_own_texel(uv) : from.image == bw_white ? vec4(1.0) : bw_extra_texel(from.image, uv);
}

ivec2 bw_texture_size(bw_Sampler from, int level) {
    return ivec2(from.image == bw_own ? bw_own_size() : from.image == bw_white ? vec2(1.0) : bw_extra_size(from.image));
}

vec4 bw_texel_fetch(bw_Sampler from, ivec2 texel, int level) {
    return bw_texture(from, (vec2(texel) + 0.5) / vec2(bw_texture_size(from, 0)));
}

const bw_Sampler image = bw_Sampler(bw_own);

#define sampler2D bw_Sampler
#define texture bw_texture
#define textureSize bw_texture_size
#define texelFetch bw_texel_fetch
