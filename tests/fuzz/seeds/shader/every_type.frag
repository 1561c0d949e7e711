#version 330 core
/* A block
   comment. */
uniform highp float amount = 0.5;  // To the end of the line.
uniform int steps; uniform bool on; uniform vec2 a; uniform vec3 b; uniform vec4 edge = vec4(1.0);
uniform sampler2D noise;
vec4 shade(vec2 uv) { return texture(image, uv) * amount; }
