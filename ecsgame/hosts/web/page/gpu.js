// Running a frame's commands on WebGL 2. render/commands.py lists them.

export class Gpu {
  #textures = new Map();
  #programs = new Map();
  #bound = new Map();
  #inUse = null;
  #buffers = [];
  #modelRows = 0;
  #refusal = null;

  constructor(gl) {
    this.gl = gl;
    this.largest = gl.getParameter(gl.MAX_TEXTURE_SIZE);
    this.modelTexture = gl.createTexture();
    this.framebuffer = gl.createFramebuffer();
    gl.bindVertexArray(gl.createVertexArray());
    gl.bindBuffer(gl.ARRAY_BUFFER, gl.createBuffer());
    gl.enable(gl.SCISSOR_TEST);
    gl.enable(gl.BLEND);
  }

  // `bytes` holds the buffers end to end. Returns the label and log of a refused program, which draws nothing.
  draw({ commands, lengths, header, instanceBytes, modelsUnit }, bytes) {
    let at = 0;
    this.#buffers = lengths.map((length) => bytes.subarray(at, (at += length)));
    this.#refusal = null;
    Object.assign(this, { header, instanceBytes, modelsUnit });
    for (const [name, ...given] of commands) this[name](...given);
    this.#buffers = [];
    return this.#refusal;
  }

  texture(name, width, height, repeats) {
    const gl = this.gl;
    this.#textures.set(name, gl.createTexture());
    this.#bindTexture(0, this.#textures.get(name));
    gl.texStorage2D(gl.TEXTURE_2D, 1, gl.RGBA8, width, height);
    for (const axis of [gl.TEXTURE_WRAP_S, gl.TEXTURE_WRAP_T]) {
      gl.texParameteri(gl.TEXTURE_2D, axis, repeats ? gl.REPEAT : gl.CLAMP_TO_EDGE);
    }
  }

  pixels(name, x, y, width, height, buffer) {
    const gl = this.gl;
    this.#bindTexture(0, this.#textures.get(name));
    gl.texSubImage2D(gl.TEXTURE_2D, 0, x, y, width, height, gl.RGBA, gl.UNSIGNED_BYTE, this.#buffers[buffer]);
  }

  free(name) {
    const texture = this.#textures.get(name);
    for (const [unit, bound] of this.#bound) if (bound === texture) this.#bound.delete(unit);
    this.gl.deleteTexture(texture);
    this.#textures.delete(name);
  }

  program(name, label, vertex, fragment) {
    const gl = this.gl;
    const linked = gl.createProgram();
    const shaders = [vertex, fragment].map((source, stage) => {
      const shader = gl.createShader(stage ? gl.FRAGMENT_SHADER : gl.VERTEX_SHADER);
      gl.shaderSource(shader, this.header + source);
      gl.compileShader(shader);
      gl.attachShader(linked, shader);
      return shader;
    });
    gl.linkProgram(linked);
    let refusal = null;
    if (!gl.getProgramParameter(linked, gl.LINK_STATUS) && !gl.isContextLost()) {
      const log = shaders.map((it) => gl.getShaderInfoLog(it)).join("") || gl.getProgramInfoLog(linked);
      refusal = [label, log.replaceAll("\0", "").trim() || "it gave no reason"];
    }
    for (const shader of shaders) gl.deleteShader(shader);
    this.#programs.set(name, { linked, refusal, locations: new Map() });
  }

  models(width, rows, rest, buffer) {
    const gl = this.gl;
    const bytes = this.#buffers[buffer];
    const words = new Uint32Array(bytes.buffer, bytes.byteOffset, bytes.length / 4);
    const form = [gl.RGBA_INTEGER, gl.UNSIGNED_INT];
    this.#bindTexture(this.modelsUnit, this.modelTexture);
    if (rows >= this.#modelRows) {
      this.#modelRows = Math.min(rows + (rows >> 2) + 1, this.largest);
      gl.texImage2D(gl.TEXTURE_2D, 0, gl.RGBA32UI, width, this.#modelRows, 0, ...form, null);
      this.#setFiltering(gl.NEAREST);
    }
    if (rows) gl.texSubImage2D(gl.TEXTURE_2D, 0, 0, 0, width, rows, ...form, words, 0);
    if (rest) gl.texSubImage2D(gl.TEXTURE_2D, 0, 0, rows, rest, 1, ...form, words, rows * width * 4);
  }

  instances(buffer) {
    const gl = this.gl;
    gl.bufferData(gl.ARRAY_BUFFER, this.#buffers[buffer], gl.STREAM_DRAW);
    gl.enableVertexAttribArray(0);
    gl.enableVertexAttribArray(1);
  }

  target(name) {
    const gl = this.gl;
    const texture = this.#textures.get(name);
    gl.bindFramebuffer(gl.FRAMEBUFFER, name ? this.framebuffer : null);
    if (name) gl.framebufferTexture2D(gl.FRAMEBUFFER, gl.COLOR_ATTACHMENT0, gl.TEXTURE_2D, texture, 0);
    // WebGL refuses to draw to a texture that is still bound, so it is set aside until the next target.
    for (const [unit, bound] of this.#bound) {
      gl.activeTexture(gl.TEXTURE0 + unit);
      gl.bindTexture(gl.TEXTURE_2D, bound === texture ? null : bound);
    }
  }

  scissor(...area) {
    this.gl.scissor(...area);
  }

  viewport(...area) {
    this.gl.viewport(...area);
  }

  clear(...color) {
    this.gl.clearColor(...color);
    this.gl.clear(this.gl.COLOR_BUFFER_BIT);
  }

  blend(...factors) {
    this.gl.blendFuncSeparate(...factors);
  }

  use(name) {
    this.#inUse = this.#programs.get(name);
    this.#refusal ??= this.#inUse.refusal;
    this.gl.useProgram(this.#inUse.refusal ? null : this.#inUse.linked);
  }

  uniform(name, ...numbers) {
    this.gl[`uniform${numbers.length}f`](this.#location(name), ...numbers);
  }

  sampler(name, unit) {
    this.gl.uniform1i(this.#location(name), unit);
  }

  bind(unit, name, smooth) {
    this.#bindTexture(unit, this.#textures.get(name));
    this.#setFiltering(smooth ? this.gl.LINEAR : this.gl.NEAREST);
  }

  quads(start, count) {
    const gl = this.gl;
    if (this.#inUse.refusal) return;
    // WebGL has no base instance, so the pointers move instead.
    gl.vertexAttribPointer(0, 4, gl.FLOAT, false, this.instanceBytes, start * this.instanceBytes);
    gl.vertexAttribPointer(1, 4, gl.UNSIGNED_BYTE, true, this.instanceBytes, start * this.instanceBytes + 16);
    gl.vertexAttribDivisor(0, 1);
    gl.vertexAttribDivisor(1, 1);
    gl.drawArraysInstanced(gl.TRIANGLE_STRIP, 0, 4, count);
  }

  // Null for a uniform that the program lacks, and WebGL then ignores its value.
  #location(name) {
    const { linked, refusal, locations } = this.#inUse;
    if (!locations.has(name)) locations.set(name, refusal ? null : this.gl.getUniformLocation(linked, name));
    return locations.get(name);
  }

  #bindTexture(unit, texture) {
    this.gl.activeTexture(this.gl.TEXTURE0 + unit);
    this.gl.bindTexture(this.gl.TEXTURE_2D, texture);
    this.#bound.set(unit, texture);
  }

  #setFiltering(filtering) {
    this.gl.texParameteri(this.gl.TEXTURE_2D, this.gl.TEXTURE_MIN_FILTER, filtering);
    this.gl.texParameteri(this.gl.TEXTURE_2D, this.gl.TEXTURE_MAG_FILTER, filtering);
  }
}
