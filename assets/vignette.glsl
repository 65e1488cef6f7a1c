// For a CameraShader. Shades the picture toward its corners, from `start` of the way there.
uniform float strength = 0.6;
uniform float start = 0.45;
uniform vec4 color = vec4(0.0, 0.0, 0.0, 1.0);

vec4 effect(vec4 beneath) {
    float shade = strength * color.a * smoothstep(start, 1.05, length(UV - 0.5) * sqrt(2.0));
    float alpha = mix(beneath.a, 1.0, shade);
    return vec4(mix(beneath.rgb * beneath.a, color.rgb, shade) / max(alpha, 0.0001), alpha);
}
