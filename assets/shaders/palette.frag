// Looks each pixel's brightness up in a palette, which runs from dark at the top to light.
uniform sampler2D palette;

vec4 shade(vec2 uv) {
    vec4 texel = texture(image, uv);
    float brightness = dot(texel.rgb, vec3(0.3, 0.59, 0.11)) / max(texel.a, 0.001);
    return texture(palette, vec2(0.5, brightness)) * texel.a;
}
