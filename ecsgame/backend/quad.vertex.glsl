// One instance is one record of quads.py. Each corner is x, y on screen and u, v in the image or shape.
layout(location = 0) in vec4 first;
layout(location = 1) in vec4 second;
layout(location = 2) in vec4 third;
layout(location = 3) in vec4 size_in;
layout(location = 4) in vec4 fill_in;
layout(location = 5) in vec4 outline_in;
layout(location = 6) in float form;

uniform vec2 frame_size;

out vec2 point;
flat out vec4 size;
flat out vec4 fill;
flat out vec4 outline;
flat out float sharpness;

vec4 premultiplied(vec4 color) {
    return vec4(color.rgb * color.a, color.a);
}

void main() {
    vec4 fourth = form < 0.0 ? third : second + (third - first);
    vec4 corner = gl_VertexID < 2 ? (gl_VertexID == 0 ? first : second) : (gl_VertexID == 2 ? third : fourth);
    gl_Position = vec4(corner.xy / frame_size * vec2(2.0, -2.0) + vec2(-1.0, 1.0), 0.0, 1.0);
    point = corner.zw;
    size = size_in;
    fill = premultiplied(fill_in);
    outline = premultiplied(outline_in);
    sharpness = form;
}
