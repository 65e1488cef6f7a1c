// The canvas: its size in the screen's own pixels, and the full screen.

import { Gpu } from "./gpu.js";

export class Display {
  #wantsFullscreen = false;
  #exactSize = null;

  // `gpu` is null where there is no WebGL 2.
  constructor(canvas) {
    this.canvas = canvas;
    const gl = canvas.getContext("webgl2", { alpha: false, antialias: false, depth: false });
    this.gpu = gl && new Gpu(gl);
    new ResizeObserver(([{ devicePixelContentBoxSize: exact }]) => {
      this.#exactSize = exact && [exact[0].inlineSize, exact[0].blockSize];
    }).observe(canvas);
    for (const type of ["click", "keydown"]) addEventListener(type, () => this.#enterIfWanted());
  }

  get fullscreen() {
    return this.#wantsFullscreen || !!document.fullscreenElement;
  }

  set fullscreen(wanted) {
    if (wanted === this.fullscreen) return;
    this.#wantsFullscreen = wanted && document.fullscreenEnabled;
    if (wanted) this.#enterIfWanted();
    else if (document.fullscreenElement) document.exitFullscreen();
  }

  // Gives the canvas a pixel for each of the screen's. Returns its size, and its pixels to one of the page's.
  fit() {
    const canvas = this.canvas;
    const { width, height } = canvas.getBoundingClientRect();
    const size = [width, height].map((side, axis) => {
      const [rough, exact] = [side * devicePixelRatio, this.#exactSize?.[axis]];
      return Math.abs(exact - rough) <= 1 ? exact : rough;
    });
    const shrink = Math.min(1, this.gpu.largest / Math.max(...size));
    const [across, down] = size.map((side) => Math.max(1, Math.round(side * shrink)));
    if (canvas.width !== across || canvas.height !== down) [canvas.width, canvas.height] = [across, down];
    return [across, down, devicePixelRatio * shrink];
  }

  // A browser allows it only just after a key or a click, so a wish may have to wait for one.
  #enterIfWanted() {
    if (!this.#wantsFullscreen || navigator.userActivation?.isActive === false) return;
    const settle = () => (this.#wantsFullscreen = false);
    document.documentElement.requestFullscreen().then(settle, settle);
  }
}
