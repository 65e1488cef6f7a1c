// Some of IMAGES, TURNED, SHAPES and DOTS are defined above this line. Colours have their alpha multiplied in.
in vec2 point;       // from the centre: texels of an image, or pixels of a shape
flat in vec4 size;   // half width and height; then an image's centre on its page, or radius and outline width
in vec2 on_page;
flat in vec4 limits;
flat in vec4 fill;
flat in vec4 outline;
flat in float sharpness;  // pixels to a texel at an image's edge; not above 0 for a shape
flat in vec4 span;        // how much `point` and `on_page` change across a dot

uniform sampler2D page;

out vec4 color;

vec4 image(vec2 point, vec2 on_page) {
    vec4 tinted = textureLod(page, clamp(on_page, limits.xy, limits.zw), 0.0) * fill;
#ifdef TURNED
    vec2 beyond = abs(point) - size.xy;
    tinted *= clamp(0.5 - (max(beyond.x, beyond.y) - 0.01) * sharpness, 0.0, 1.0);
#endif
    return tinted;
}

// A rounded box, which is also a circle, a capsule and one corner of a polygon.
vec4 shape(vec2 point) {
    vec2 beyond = abs(point) - size.xy + size.z;
    float distance = length(max(beyond, 0.0)) + min(max(beyond.x, beyond.y), 0.0) - size.z;
    float cover = clamp(0.5 - distance, 0.0, 1.0);
    float ring = cover - clamp(0.5 - distance - size.w, 0.0, 1.0);
    return outline * ring + fill * (cover - outline.a * ring);
}

void main() {
    vec4 at = vec4(point, on_page);
#ifdef DOTS
    at += (gl_PointCoord.xyxy - 0.5) * span;
#endif
#if defined(IMAGES) && defined(SHAPES)
    color = sharpness > 0.0 ? image(at.xy, at.zw) : shape(at.xy);
#elif defined(IMAGES)
    color = image(at.xy, at.zw);
#else
    color = shape(at.xy);
#endif
}
