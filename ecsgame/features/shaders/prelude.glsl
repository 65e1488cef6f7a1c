// What a game's shader may use. It follows quad.fragment.glsl, where colours have their alpha multiplied in.
uniform vec3 texel;
uniform float TIME;
uniform float ecs_scale;  // pixels of the target to one of the game's
vec2 UV;
vec2 SIZE;

vec4 ECS_ENTRY(vec4 color);

vec4 ecs_straight(vec4 color) {
    return vec4(color.rgb / max(color.a, 0.00001), color.a);
}

// A repeating background has no edges. It is measured by its page, which it has to itself.
bool ecs_repeats() {
    return size.x >= 1e9;
}

vec4 picture(vec2 uv) {
    vec2 wanted = (uv - 0.5) * 2.0 * size.xy;
#ifdef IMAGES
    if (form.x > 0.0) {
        if (ecs_repeats()) return ecs_straight(image_at(point, uv));
        // The edge of a turned image fades out by itself.
        bool outside = form.x >= 10000.0 && max(abs(uv.x - 0.5), abs(uv.y - 0.5)) > 0.5001;
        vec4 color = image_at(wanted, (size.zw + wanted) * texel.xy + vec2(0.0, texel.z));
        return outside ? vec4(0.0) : ecs_straight(color);
    }
#endif
    return ecs_straight(box_at(wanted));
}

#ifdef BLURRED
uniform sampler2D ecs_blurred;

vec4 blurred(vec2 uv) {
    return ecs_straight(textureLod(ecs_blurred, vec2(uv.x, 1.0 - uv.y), 0.0));
}
#endif

vec4 effect(vec4 color) {
    UV = ecs_repeats() ? on_page : point / (2.0 * size.xy) + 0.5;
    vec2 across = dFdx(UV), down = dFdy(UV);
    SIZE = 1.0 / (max(sqrt(across * across + down * down), 1e-9) * ecs_scale);
    color = clamp(ECS_ENTRY(form.x > 0.0 ? picture(UV) : ecs_straight(color)), 0.0, 1.0);
    return vec4(color.rgb * color.a, color.a);
}
