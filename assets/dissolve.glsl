// Burns the picture away as `amount` goes from 0 to 1, in patches of about `grain` pixels.
uniform float amount = 0.5;
uniform float grain = 10.0;
uniform vec3 edge_color = vec3(1.0, 0.6, 0.15);

float random(vec2 cell) {
    uvec2 bits = uvec2(ivec2(cell) + 4096) * uvec2(2654435761u, 2246822519u);
    uint mixed = (bits.x ^ bits.y >> 7u ^ bits.y << 11u) * 3266489917u;
    return float(mixed >> 16u) / 65535.0;
}

float noise(vec2 at) {
    vec2 cell = floor(at), share = smoothstep(0.0, 1.0, at - cell);
    float top = mix(random(cell), random(cell + vec2(1.0, 0.0)), share.x);
    float bottom = mix(random(cell + vec2(0.0, 1.0)), random(cell + 1.0), share.x);
    return mix(top, bottom, share.y);
}

vec4 effect(vec4 color) {
    vec2 at = UV * SIZE / max(grain, 0.01);
    float left = 0.7 * noise(at) + 0.3 * noise(at * 2.7) - (amount * 1.14 - 0.14);
    return vec4(mix(edge_color, color.rgb, smoothstep(0.05, 0.14, left)), color.a * smoothstep(0.0, 0.03, left));
}
