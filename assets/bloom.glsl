// For a CameraShader. What is brighter than `threshold` glows, as far as `radius` pixels.
uniform float threshold = 0.6;
uniform float strength = 1.0;
uniform float radius = 24.0;
#pragma blur radius

vec4 before_blur(vec4 color) {
    float brightness = max(color.r, max(color.g, color.b));
    return vec4(color.rgb * color.a * smoothstep(threshold, threshold + 0.25, brightness), 1.0);
}

vec4 effect(vec4 color) {
    // Screened, not added, so that what is already bright keeps its detail.
    vec3 glow = min(blurred(UV).rgb * strength, 1.0);
    vec3 light = mix(color.rgb * color.a, vec3(1.0), glow);
    float alpha = max(color.a, max(light.r, max(light.g, light.b)));
    return vec4(light / max(alpha, 0.0001), alpha);
}
