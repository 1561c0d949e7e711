// A post effect: below the waterline, the picture is a rippling reflection of what lies above.
uniform float seconds = 0.0;
uniform float waterline = 0.6;

vec4 shade(vec2 uv) {
    float depth = max(uv.y - waterline, 0.0);
    float ripple = sin(14.0 * log(depth + 0.03) - 3.0 * seconds);
    vec4 texel = texture(image, vec2(uv.x + 0.035 * depth * ripple, uv.y - 2.3 * depth));
    vec3 water = vec3(0.12, 0.3, 0.5) + 0.02 * ripple;
    return depth > 0.0 ? vec4(mix(texel.rgb, water, 0.4 + depth), 1.0) : texel;
}
