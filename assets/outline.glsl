// For a Shader. A line of `thickness` pixels round all that is opaque.
uniform float thickness = 2.0;
uniform vec4 color = vec4(1.0);
#pragma margin thickness

vec4 effect(vec4 inside) {
    float near = 0.0;
    for (float turn = 0.0; turn < 16.0; turn++) {
        vec2 reach = vec2(cos(turn * 0.3927), sin(turn * 0.3927)) * thickness / SIZE;
        near = max(near, picture(UV + reach).a);
        near = max(near, picture(UV + reach * 0.5).a);
    }
    // What is see-through all over is not tinted by its own outline.
    float line = max(near - inside.a, 0.0) * color.a;
    float alpha = inside.a + line;
    return vec4((inside.rgb * inside.a + color.rgb * line) / max(alpha, 0.0001), alpha);
}
