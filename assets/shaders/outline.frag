// Draws a line around what is opaque, within the image's own clear margin.
uniform vec4 color = vec4(1.0, 0.8, 0.3, 1.0);
uniform float width = 3.0;  // In the image's pixels.

vec4 shade(vec2 uv) {
    vec2 reach = width / vec2(textureSize(image, 0));
    float near = 0.0;
    for (int i = 0; i < 12; ++i) {
        float angle = float(i) * 6.2831853 / 12.0;
        near = max(near, texture(image, uv + reach * vec2(cos(angle), sin(angle))).a);
    }
    vec4 texel = texture(image, uv);
    return texel + vec4(color.rgb, 1.0) * color.a * smoothstep(0.4, 0.9, near) * (1.0 - texel.a);
}
