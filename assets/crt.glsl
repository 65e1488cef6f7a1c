// For a CameraShader. An old television: a bulging tube, scan lines `spacing` pixels apart, and colour fringes.
uniform float curve = 0.08;
uniform float lines = 0.35;
uniform float spacing = 3.0;
uniform float fringe = 0.7;

vec4 effect(vec4 color) {
    vec2 centred = UV * 2.0 - 1.0;
    centred *= 1.0 + curve * centred.yx * centred.yx;
    vec2 uv = centred * 0.5 + 0.5, aside = vec2(fringe / SIZE.x, 0.0);
    vec4 middle = picture(uv);
    vec3 light = vec3(picture(uv + aside).r, middle.g, picture(uv - aside).b);
    // The lines stay straight, as bent ones would beat against the screen's own pixels.
    light *= 1.0 + lines * (0.5 * cos(6.2831853 * UV.y * SIZE.y / max(spacing, 0.01)) - 0.15);
    vec2 inside = smoothstep(0.0, 4.0, (1.0 - abs(centred)) * 0.5 * SIZE);
    float glass = inside.x * inside.y;
    return vec4(light * glass * (1.0 - 0.12 * dot(centred, centred)), mix(1.0, middle.a, glass));
}
