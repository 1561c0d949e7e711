// Night, with a warm and a cool light. Their places run from 0 to 1 over the image.
uniform vec2 warm = vec2(0.3, 0.3);
uniform vec2 cool = vec2(0.7, 0.7);
uniform vec3 ambient = vec3(0.16, 0.14, 0.28);

float light_at(vec2 uv, vec2 lamp) {
    vec2 size = vec2(textureSize(image, 0));
    return 1.0 - smoothstep(0.0, 0.65, length((uv - lamp) * size / size.x));
}

vec4 shade(vec2 uv) {
    vec4 texel = texture(image, uv);
    vec3 light = ambient + vec3(1.5, 1.1, 0.6) * light_at(uv, warm) + vec3(0.3, 0.8, 1.5) * light_at(uv, cool);
    return vec4(min(texel.rgb * light, texel.a), texel.a);
}
