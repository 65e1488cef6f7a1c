// The buffers are those of quads.py.
layout(location = 0) in vec4 instance;  // an offset on screen, the number of a model, and radians to turn it by
layout(location = 1) in vec4 paint;

uniform usampler2D models;  // 256 to a row, five texels each
uniform vec4 frame;         // the middle of the pass's area, and half the size of the viewport
uniform vec2 turn;          // the cosine and sine of the pass's angle
uniform vec3 texel;         // the size of one, and where the page's top is: a target's rows run upward

out vec2 point;
out vec2 on_page;
flat out vec4 limits;
flat out vec4 size;
flat out vec4 fill;
flat out vec4 second;
flat out vec3 form;
flat out vec4 span;

const float TRIANGLE = -1.0;

uvec4 words(int part) {
    int model = int(instance.z);
    return texelFetch(models, ivec2(5 * (model & 255) + part, model >> 8), 0);
}

vec4 numbers(int part) {
    return uintBitsToFloat(words(part));
}

vec4 premultiplied(vec4 color) {
    return vec4(color.rgb * color.a, color.a);
}

vec2 turned(vec2 vector, vec2 by) {
    return vector.x * by + vector.y * vec2(-by.y, by.x);
}

vec2 to_page(vec2 texels) {
    return texels * texel.xy + vec2(0.0, texel.z);
}

void main() {
    uvec4 last = words(4);
    form = uintBitsToFloat(last.yzw);
    // A corner is x, y on screen and u, v in the image or shape. A triangle repeats its third.
#ifdef DOTS
    vec4 corner = numbers(0);
    vec4 diagonal = numbers(1) + numbers(2) - 2.0 * corner;
    corner += 0.5 * diagonal;
    span = (diagonal.zw * sign(diagonal.xy)).xyxy * vec4(1.0, 1.0, texel.xy);
    // A point's edges are rounded apart from its neighbours', so a sliver of overlap keeps tiles seamless.
    gl_PointSize = abs(diagonal.x) + 1.0 / 128.0;
    corner.xy += vec2(-1.5, 1.5) / 128.0;
#else
    vec4 corner = numbers(min(gl_VertexID, 2));
    if (gl_VertexID == 3 && form.x != TRIANGLE) {
        corner += numbers(1) - numbers(0);
    }
    span = vec4(0.0);
#endif
#ifdef SPUN
    corner.xy = turned(corner.xy, instance.w == 0.0 ? vec2(1.0, 0.0) : vec2(cos(instance.w), sin(instance.w)));
#endif
    gl_Position = vec4(turned(corner.xy + instance.xy - frame.xy, turn) / vec2(frame.z, -frame.w), 0.0, 1.0);
    point = corner.zw;
    size = numbers(3);
    on_page = to_page(size.zw + point);
    // Staying half a texel inside keeps the filter away from the image's neighbours on the page.
    vec2 near = to_page(size.zw - size.xy + 0.5), far = to_page(size.zw + size.xy - 0.5);
    limits = vec4(min(near, far), max(near, far));
    fill = premultiplied(paint);
    second = premultiplied(vec4(uvec4(last.x) >> uvec4(0, 8, 16, 24) & 255u) / 255.0);
}
