// One light, added to the light map. `point` is in radii from its centre, and `fill` is its colour.
// `size` is its angle, its number of rays, half its spread and its softness. form.y is its row of the shadow maps,
// or is below 0, and form.z is its strength.
uniform sampler2D shadows;

const float TAU = 6.2831853;

// The mean of the nearest rays, weighted by how near each is, so that no single ray shows.
float unshadowed(float away) {
    float middle = (atan(point.y, point.x) / TAU + 1.0) * size.y;
    float reach = 1.5 + size.w * size.y / 80.0;
    float lit = 0.0, total = 0.0;
    for (int ray = int(ceil(middle - reach)); float(ray) < middle + reach; ray++) {
        vec4 bytes = texelFetch(shadows, ivec2(ray & (int(size.y) - 1), int(form.y)), 0);
        vec2 fade = (bytes.yw * 256.0 + bytes.xz) * (2.0 / 257.0);
        float weight = reach - abs(float(ray) - middle);
        lit += weight * clamp((fade.y - away) / max(fade.y - fade.x, 0.001), 0.0, 1.0);
        total += weight;
    }
    return smoothstep(0.0, 1.0, lit / total);
}

vec4 effect(vec4 color) {
    float away = length(point);
    if (away >= 1.0) return vec4(0.0);
    float light = 1.0 - away * away;
    light *= light / (1.0 + 2.0 * away * away);
    if (size.z < 0.5 * TAU) {
        float aside = acos(clamp(dot(point, vec2(sin(size.x), -cos(size.x))) / max(away, 0.00001), -1.0, 1.0));
        light *= smoothstep(0.0, 0.01 + size.w * min(size.z, 0.6), size.z - aside);
    }
    if (form.y >= 0.0 && light > 0.0) light *= unshadowed(away);
    return vec4(fill.rgb * form.z * light, 0.0);
}
