// Some of quads.KINDS, DOTS and EFFECT are defined above this line. Colours have their alpha multiplied in.
in vec2 point;  // texels from the centre of an image, or pixels within a shape
in vec2 on_page;
flat in vec4 limits;
flat in vec4 size;
flat in vec4 fill;
flat in vec4 second;
flat in vec3 form;  // which of these it is, and two more numbers. Above 0 is an image.
flat in vec4 span;  // how much `point` and `on_page` change across a dot

const float ELLIPSE = -2.0, ARC = -3.0, SECTOR = -4.0, GRADIENT = -5.0, WEDGE = -5.5, STROKE = -6.0;

uniform sampler2D page;

out vec4 pixel;

// `size` is half the width and height, and form.x the pixels to a texel at the edge.
vec4 image_at(vec2 point, vec2 on_page) {
    vec4 tinted = textureLod(page, clamp(on_page, limits.xy, limits.zw), 0.0) * fill;
#ifdef FLASH
    tinted.rgb = tinted.rgb * (1.0 - second.a) + second.rgb * tinted.a;
#endif
#ifdef TURNED
    vec2 beyond = abs(point) - size.xy;
    tinted *= clamp(0.5 - (max(beyond.x, beyond.y) - 0.01) * form.x, 0.0, 1.0);
#endif
    return tinted;
}

float cover_at(float gap) {
    return clamp(0.5 - gap, 0.0, 1.0);
}

// `gap` is the pixels outside the edge. With form.y at 1, a pixel whose centre is inside is covered whole.
vec4 outlined(float gap, float thickness) {
    float cover = clamp((0.5 - gap) * (1.0 + form.y), 0.0, 1.0);
    float ring = cover - cover_at(gap + thickness);
    return second * ring + fill * (cover - second.a * ring);
}

// `size` is half the width and height, the corners' radius and the outline's thickness.
// A rounded box is also a circle, a capsule and one corner of a polygon.
vec4 box_at(vec2 point) {
    vec2 beyond = abs(point) - size.xy + size.z;
    return outlined(length(max(beyond, 0.0)) + min(max(beyond.x, beyond.y), 0.0) - size.z, size.w);
}

// Each round finds the nearest point of the circle that fits the ellipse best at the last guess.
float ellipse_gap(vec2 point, vec2 radii) {
    point = abs(point) + 0.001;
    vec2 guess = vec2(0.7071);
    for (int turns = 0; turns < 3; turns++) {
        vec2 centre = (radii * radii - radii.yx * radii.yx) * guess * guess * guess / radii;
        vec2 nearest = centre + normalize(point - centre) * length(radii * guess - centre);
        guess = normalize(clamp(nearest / radii, 0.0001, 1.0));
    }
    return length(point - radii * guess) * sign(length(point / radii) - 1.0);
}

// For an arc or a sector, which lies about the x axis, `size` is the radius, the way to its end and a thickness.
vec4 curve_at(vec2 point) {
    if (form.x == ELLIPSE) {
        return outlined(ellipse_gap(point, size.xy), size.w);
    }
    point.y = abs(point.y);
    float past_end = point.y * size.y - point.x * size.z;
    if (form.x == ARC) {
        float gap = past_end < 0.0 ? abs(length(point) - size.x) : length(point - size.x * size.yz);
        return fill * cover_at(gap - 0.5 * size.w);
    }
    float from_side = length(point - size.yz * clamp(dot(point, size.yz), 0.0, size.x));
    return fill * cover_at(max(length(point) - size.x, past_end < 0.0 ? -from_side : from_side));
}

// The colour changes from size.x to size.y away from the origin, and shows from size.z to size.w.
// form.y is the pixels to a unit where a radial gradient ends.
vec4 gradient_at(vec2 point) {
    float along = length(point);
    float cover = along < size.z || along >= size.w ? 0.0 : form.y > 0.0 ? cover_at((along - 1.0) * form.y) : 1.0;
    return mix(fill, second, clamp((along - size.x) / (size.y - size.x), 0.0, 1.0)) * cover;
}

// A triangle with the colour `size` at the origin. Its far side, form.y pixels away, runs from `fill` to `second`.
vec4 wedge_at(vec2 point) {
    float along = point.x + point.y;
    vec2 share = point / max(along, 1.0);
    return (size + (fill - size) * share.x + (second - size) * share.y) * cover_at((along - 1.0) * form.y);
}

float capsule_cover(vec2 point, vec2 end, float radius, float end_radius) {
    float along = clamp(dot(point, end) / dot(end, end), 0.0, 1.0);
    radius = mix(radius, end_radius, along);
    return clamp(cover_at(length(point - along * end) - radius), 0.0, max(2.0 * radius, 0.0));
}

// One piece of a line, from the origin along x. It leaves out what the piece before has covered, so that a
// translucent line is even. `size` is its length, its radius and where that piece began; form.y and form.z are
// the radii at its own end and at that piece's start. form.x is STROKE less the bits of `flags`.
vec4 stroke_at(vec2 point) {
    int flags = int(STROKE - form.x);
    bool ends_loop = (flags & 1) != 0, is_added = (flags & 2) != 0;
    vec4 color = mix(fill, second, clamp(point.x / size.x, 0.0, 1.0));
    float cover = capsule_cover(point, vec2(size.x, 0.0), size.y, form.y);
    float covered = form.z < 0.0 ? 0.0 : capsule_cover(point, size.zw, size.y, form.z);
    if (ends_loop) {
        covered = max(covered, capsule_cover(point - vec2(size.x, 0.0), vec2(1.0, 0.0), form.y, form.y));
    }
    // Drawn over that piece's soft edge, it has to make up for what it hides of it.
    return color * max(cover - covered, 0.0) / (is_added ? 1.0 : max(1.0 - color.a * covered, 0.001));
}

#ifdef EFFECT
vec4 effect(vec4 color);
#endif

void main() {
    vec4 at = vec4(point, on_page);
#ifdef DOTS
    at += (gl_PointCoord.xyxy - 0.5) * span;
#endif
    pixel = vec4(0.0);
#ifdef IMAGES
    if (form.x > 0.0) pixel = image_at(at.xy, at.zw);
#endif
#ifdef BOXES
    if (form.x <= 0.0 && form.x > ELLIPSE) pixel = box_at(at.xy);
#endif
#ifdef CURVES
    if (form.x <= ELLIPSE && form.x >= SECTOR) pixel = curve_at(at.xy);
#endif
#ifdef GRADIENTS
    if (form.x == GRADIENT) pixel = gradient_at(at.xy);
    if (form.x == WEDGE) pixel = wedge_at(at.xy);
#endif
#ifdef STROKES
    if (form.x <= STROKE) pixel = stroke_at(at.xy);
#endif
#ifdef EFFECT
    pixel = effect(pixel);
#endif
}
