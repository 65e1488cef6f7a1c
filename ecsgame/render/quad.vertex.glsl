// The buffers are those of quads.py. An instance is an offset on screen, and the number of its model.
layout(location = 0) in vec3 instance;

uniform usampler2D models;  // 256 to a row, five texels each
uniform vec4 frame;  // the viewport's top left from the picture's, and its size
uniform vec2 texel;

out vec2 point;
out vec2 on_page;
flat out vec4 limits;
flat out vec4 size;
flat out vec4 fill;
flat out vec4 outline;
flat out float sharpness;
flat out vec4 span;

uvec4 words(int part) {
    int model = int(instance.z);
    return texelFetch(models, ivec2(5 * (model & 255) + part, model >> 8), 0);
}

vec4 numbers(int part) {
    return uintBitsToFloat(words(part));
}

vec4 premultiplied(uint color) {
    vec4 channels = vec4(uvec4(color) >> uvec4(0, 8, 16, 24) & 255u) / 255.0;
    return vec4(channels.rgb * channels.a, channels.a);
}

void main() {
    uvec4 paint = words(4);
    float form = uintBitsToFloat(paint.z);
    // A corner is x, y on screen and u, v in the image or shape. A triangle repeats its third.
#ifdef DOTS
    vec4 corner = numbers(0);
    vec4 diagonal = numbers(1) + numbers(2) - 2.0 * corner;
    corner += 0.5 * diagonal;
    span = (diagonal.zw * sign(diagonal.xy)).xyxy * vec4(1.0, 1.0, texel);
    // A point's edges are rounded apart from its neighbours', so a sliver of overlap keeps tiles seamless.
    gl_PointSize = abs(diagonal.x) + 1.0 / 128.0;
    corner.xy += vec2(-1.5, 1.5) / 128.0;
#else
    vec4 corner = numbers(min(gl_VertexID, 2));
    if (gl_VertexID == 3 && form >= 0.0) {
        corner += numbers(1) - numbers(0);
    }
#endif
    vec2 share = (corner.xy + instance.xy - frame.xy) / frame.zw;
    gl_Position = vec4(share * vec2(2.0, -2.0) + vec2(-1.0, 1.0), 0.0, 1.0);
    point = corner.zw;
    size = numbers(3);
    on_page = (size.zw + point) * texel;
    // Staying half a texel inside keeps the filter away from the image's neighbours on the page.
    limits = vec4(size.zw - size.xy + 0.5, size.zw + size.xy - 0.5) * texel.xyxy;
    fill = premultiplied(paint.x);
    outline = premultiplied(paint.y);
    sharpness = form;
}
