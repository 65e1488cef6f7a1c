// Some of IMAGES, TURNED and SHAPES are defined above this line. Colours have their alpha multiplied in.
in vec2 point;       // from the centre: texels of an image, or pixels of a shape
flat in vec4 size;   // half width and height; then an image's centre on its page, or radius and outline width
flat in vec4 fill;
flat in vec4 outline;
flat in float sharpness;  // pixels to a texel at an image's edge; not above 0 for a shape

uniform sampler2D page;
uniform vec2 texel;

out vec4 color;

vec4 image() {
    // Staying half a texel inside keeps the filter away from the neighbours on the page.
    vec2 inside = clamp(point, 0.5 - size.xy, size.xy - 0.5);
    vec4 tinted = textureLod(page, (size.zw + inside) * texel, 0.0) * fill;
#ifdef TURNED
    vec2 beyond = abs(point) - size.xy;
    tinted *= clamp(0.5 - (max(beyond.x, beyond.y) - 0.01) * sharpness, 0.0, 1.0);
#endif
    return tinted;
}

// A rounded box, which is also a circle, a capsule and one corner of a polygon.
vec4 shape() {
    vec2 beyond = abs(point) - size.xy + size.z;
    float distance = length(max(beyond, 0.0)) + min(max(beyond.x, beyond.y), 0.0) - size.z;
    float cover = clamp(0.5 - distance, 0.0, 1.0);
    float ring = cover - clamp(0.5 - distance - size.w, 0.0, 1.0);
    return outline * ring + fill * (cover - outline.a * ring);
}

void main() {
#if defined(IMAGES) && defined(SHAPES)
    color = sharpness > 0.0 ? image() : shape();
#elif defined(IMAGES)
    color = image();
#else
    color = shape();
#endif
}
