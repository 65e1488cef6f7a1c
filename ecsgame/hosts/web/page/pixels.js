// The loops of the stand-in for Pillow. Each writes to its first argument.

const over255 = (value) => (((value + 128) >> 8) + value + 128) >> 8;
const sinc = (x) => (x === 0 ? 1 : Math.sin(Math.PI * x) / (Math.PI * x));

// Each filter's reach in pixels, and its weight at a distance.
const FILTERS = {
  BOX: [0.5, (x) => +(x > -0.5 && x <= 0.5)],
  BILINEAR: [1, (x) => Math.max(0, 1 - Math.abs(x))],
  BICUBIC: [2, (x) => cubic(Math.abs(x))],
  LANCZOS: [3, (x) => (Math.abs(x) < 3 ? sinc(x) * sinc(x / 3) : 0)],
};

const COMBINATIONS = {
  darker: Math.min,
  lighter: Math.max,
  difference: (one, other) => Math.abs(one - other),
  multiply: (one, other) => (one * other) / 255,
};

function cubic(x) {
  return x < 1 ? (1.5 * x - 2.5) * x * x + 1 : x < 2 ? ((2.5 - 0.5 * x) * x - 4) * x + 2 : 0;
}

// For each new pixel along one side, the first old pixel that counts, and the weights from there on.
function taps(from, to, filter) {
  const scale = from / to;
  return Array.from({ length: to }, (_, index) => {
    const centre = (index + 0.5) * scale;
    if (filter === "NEAREST") return [Math.floor(centre), [1]];
    const [reach, weight] = FILTERS[filter];
    const stretch = Math.max(scale, 1);
    const first = Math.max(0, Math.trunc(centre - reach * stretch + 0.5));
    const end = Math.min(from, Math.trunc(centre + reach * stretch + 0.5));
    const weights = Array.from({ length: end - first }, (_, at) => weight((first + at - centre + 0.5) / stretch));
    const total = weights.reduce((sum, it) => sum + it, 0);
    return [first, weights.map((it) => it / total)];
  });
}

// Resizes the middle axis of an array of `outer` by `from` by `inner` bytes.
function resample(out, source, outer, from, to, inner, filter) {
  const all = taps(from, to, filter);
  let written = 0;
  for (let line = 0; line < outer; line++) {
    for (const [first, weights] of all) {
      const start = (line * from + first) * inner;
      for (let at = start; at < start + inner; at++) {
        let sum = 0.5;
        for (let tap = 0; tap < weights.length; tap++) sum += weights[tap] * source[at + tap * inner];
        out[written++] = Math.max(0, Math.min(255, sum));
      }
    }
  }
}

function paeth(left, above, corner) {
  const [a, b, c] = [Math.abs(above - corner), Math.abs(left - corner), Math.abs(left + above - 2 * corner)];
  return a <= b && a <= c ? left : b <= c ? above : corner;
}

// Undoes PNG's prediction. Each row begins with the number of its predictor.
function unfilter(rows, stride, step) {
  for (let start = 0; start < rows.length; start += stride) {
    const predictor = rows[start];
    for (let at = start + 1; predictor && at < start + stride; at++) {
      const left = at - step > start ? rows[at - step] : 0;
      const above = start ? rows[at - stride] : 0;
      if (predictor === 1) rows[at] += left;
      else if (predictor === 2) rows[at] += above;
      else if (predictor === 3) rows[at] += (left + above) >> 1;
      else rows[at] += paeth(left, above, start && at - step > start ? rows[at - stride - step] : 0);
    }
  }
}

const functions = {
  decode(out, rows, width, height, depth, samples, indexed, palette, alphas) {
    const stride = 1 + Math.ceil((width * samples * depth) / 8);
    const most = (1 << depth) - 1;
    unfilter(rows, stride, samples);
    for (let y = 0, to = 0; y < height; y++) {
      for (let x = 0; x < width; x++, to += 4) {
        const bit = x * samples * depth;
        const at = y * stride + 1 + (bit >> 3);
        const first = (rows[at] >> (8 - depth - (bit & 7))) & most;
        for (let band = 0; band < 3; band++) {
          if (indexed) out[to + band] = palette[3 * first + band];
          else out[to + band] = samples > 2 ? rows[at + band] : (first * 255) / most;
        }
        if (indexed) out[to + 3] = first < alphas.length ? alphas[first] : 255;
        else out[to + 3] = samples % 2 ? 255 : rows[at + samples - 1];
      }
    }
  },

  convert(out, source, from, to) {
    const [multiplies, divides, step] = [to === "RGBa", from === "RGBa", +(from !== "L")];
    for (let at = 0, written = 0; at < source.length; at += from.length) {
      const alpha = from.length === 4 ? source[at + 3] : 255;
      if (to.length === 1) {
        out[written++] = (source[at] * 19595 + source[at + 1] * 38470 + source[at + 2] * 7471 + 0x8000) >> 16;
        continue;
      }
      for (let band = 0; band < 3; band++) {
        const level = source[at + band * step];
        if (multiplies) out[written++] = over255(level * alpha);
        else out[written++] = divides && alpha ? Math.min(255, (255 * level) / alpha) : level;
      }
      if (to.length === 4) out[written++] = alpha;
    }
  },

  paste(out, width, height, bands, source, across, down, left, top, mask) {
    const [first, end] = [Math.max(0, -left), Math.min(across, width - left)];
    for (let y = Math.max(0, -top); first < end && y < Math.min(down, height - top); y++) {
      const [start, stop] = [(y * across + first) * bands, (y * across + end) * bands];
      let to = ((y + top) * width + left + first) * bands;
      if (!mask) out.set(source.subarray(start, stop), to);
      for (let at = start; mask && at < stop; at++, to++) {
        const share = mask[Math.trunc(at / bands)];
        out[to] = over255(out[to] * (255 - share) + source[at] * share);
      }
    }
  },

  composite(out, above) {
    for (let at = 0; at < out.length; at += 4) {
      const upper = above[at + 3];
      const lower = (out[at + 3] * (255 - upper)) / 255;
      for (let band = at; upper && band < at + 3; band++) {
        out[band] = (above[band] * upper + out[band] * lower) / (upper + lower) + 0.5;
      }
      out[at + 3] = upper + lower + 0.5;
    }
  },

  combine(out, other, how) {
    const combination = COMBINATIONS[how];
    for (let at = 0; at < out.length; at++) out[at] = combination(out[at], other[at]);
  },

  resize(out, width, height, source, across, down, bands, filter) {
    const between = new Uint8Array(width * down * bands);
    resample(between, source, down, across, width, bands, filter);
    resample(out, between, 1, down, height, width * bands, filter);
  },

  dilate(out, source, width, height, reach) {
    for (let at = 0; at < out.length; at++) {
      const [x, y] = [at % width, Math.trunc(at / width)];
      for (let row = Math.max(0, y - reach); row <= Math.min(height - 1, y + reach); row++) {
        for (let column = Math.max(0, x - reach); column <= Math.min(width - 1, x + reach); column++) {
          out[at] = Math.max(out[at], source[row * width + column]);
        }
      }
    }
  },

  capsule(out, width, height, x1, y1, x2, y2, radius, level) {
    const [dx, dy] = [x2 - x1, y2 - y1];
    const squared = dx * dx + dy * dy || 1;
    const [left, top] = [Math.min(x1, x2), Math.min(y1, y2)].map((it) => Math.max(0, Math.floor(it - radius)));
    const [right, bottom] = [Math.min(width, Math.max(x1, x2) + radius), Math.min(height, Math.max(y1, y2) + radius)];
    for (let y = top; y < bottom; y++) {
      for (let x = left; x < right; x++) {
        const px = x + 0.5 - x1;
        const py = y + 0.5 - y1;
        const along = Math.max(0, Math.min(1, (px * dx + py * dy) / squared));
        if ((px - along * dx) ** 2 + (py - along * dy) ** 2 <= radius * radius) out[y * width + x] = level;
      }
    }
  },
};

// Python's bytearrays are used where they lie.
export function call(name, ...given) {
  const buffers = given.map((it) => it?.getBuffer?.("u8"));
  try {
    functions[name](...given.map((it, at) => buffers[at]?.data ?? it));
  } finally {
    for (const buffer of buffers) buffer?.release();
  }
}
