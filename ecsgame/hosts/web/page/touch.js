// Controls on the screen, for a game that needs keys. hosts/web/touch.py chooses them.

// Share of the pad's radius within which a finger steers nowhere.
const DEAD_ZONE = 0.25;
// A direction counts within 67.5 degrees of it, which gives eight equal ways.
const WIDEST = Math.cos((3 * Math.PI) / 8);
const WAYS = { left: [-1, 0], right: [1, 0], up: [0, -1], down: [0, 1] };
const MENU_KEYS = ["key.escape", "key.p", "key.tab"];

export class TouchControls {
  #ways = {};
  #buttons = new Map();

  constructor(events, pad, row) {
    Object.assign(this, { events, pad, row });
    const show = (shown) => document.body.classList.toggle("touch", shown);
    show(matchMedia("(pointer: coarse)").matches);
    addEventListener("pointerdown", (event) => event.pointerType === "touch" && show(true), true);
    addEventListener("keydown", (event) => event.code && event.target.id !== "entry" && show(false));
    this.#watch(pad, (event) => this.#steer(event));
  }

  // What is already there stays, as a finger may be on it.
  follow({ ways, buttons }) {
    this.#ways = ways;
    this.pad.hidden = !Object.keys(ways).length;
    for (const arrow of this.pad.children) arrow.hidden = !(arrow.dataset.way in ways);
    for (const [key, button] of this.#buttons) button.hidden = !(key in buttons);
    for (const [key, label] of Object.entries(buttons)) {
      if (!this.#buttons.has(key)) {
        const button = this.row.appendChild(document.createElement("div"));
        // The corner under the thumb is for a button that is used in play.
        if (MENU_KEYS.includes(key)) button.style.order = 1;
        this.#buttons.set(key, button);
        this.#watch(button, () => [key]);
      }
      this.#buttons.get(key).textContent = label;
    }
  }

  #steer(event) {
    const { left, top, width, height } = this.pad.getBoundingClientRect();
    const [x, y] = [(2 * (event.clientX - left)) / width - 1, (2 * (event.clientY - top)) / height - 1];
    const reach = Math.hypot(x, y);
    const pushed = ([way]) => reach > DEAD_ZONE && WAYS[way][0] * x + WAYS[way][1] * y > WIDEST * reach;
    return Object.entries(this.#ways)
      .filter(pushed)
      .map(([, key]) => key);
  }

  #watch(element, controlsAt) {
    const report = (event) => {
      const controls = event.buttons ? controlsAt(event) : [];
      this.events.hold(`touch ${event.pointerId}`, controls);
      element.classList.toggle("held", controls.length > 0);
    };
    element.addEventListener("pointerdown", (event) => element.setPointerCapture(event.pointerId));
    element.addEventListener("contextmenu", (event) => event.preventDefault());
    for (const type of ["down", "move", "up", "cancel"]) element.addEventListener(`pointer${type}`, report);
  }
}
