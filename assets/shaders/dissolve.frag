// Burns the image away where the mask is darkest first.
uniform sampler2D mask;
uniform float burnt = 0.5;
uniform vec3 glow = vec3(1.0, 0.75, 0.25);

vec4 shade(vec2 uv) {
    vec4 texel = texture(image, uv);
    float left = texture(mask, uv).r - burnt;
    texel.rgb = mix(glow * texel.a, texel.rgb, smoothstep(0.02, 0.09, left));
    return texel * smoothstep(0.0, 0.02, left);
}
