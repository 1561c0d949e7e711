// Turns every colour about the grey axis.
uniform float turn = 0.0;  // Radians.

vec4 shade(vec2 uv) {
    const vec3 grey = vec3(0.57735);
    vec4 texel = texture(image, uv);
    vec3 turned = mix(grey * dot(grey, texel.rgb), texel.rgb, cos(turn)) + cross(grey, texel.rgb) * sin(turn);
    return vec4(clamp(turned, 0.0, texel.a), texel.a);
}
