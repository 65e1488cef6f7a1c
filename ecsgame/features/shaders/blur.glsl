// A Gaussian blur along one axis. `stride` is a quarter of its reach, as a share of the page.
uniform vec2 stride;

vec4 effect(vec4 color) {
    vec4 sum = vec4(0.0);
    for (float tap = -4.0; tap <= 4.0; tap++) {
        sum += textureLod(page, on_page + tap * stride, 0.0) * exp(-tap * tap / 7.0);
    }
    return sum / 4.6175;
}
