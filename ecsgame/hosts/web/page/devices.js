// The keyboard, the mouse and fingers on the picture, in the names of core/controls.py.

const MOUSE_BUTTONS = { 1: "mouse.left", 2: "mouse.right", 4: "mouse.middle" };
// Pixels of scrolling to a notch of the wheel.
const NOTCH = 100;
// Keys whose name is not just their code in snake case, less its "Key", "Digit", "Numpad" or "Arrow".
const OTHER_NAMES = {
  Equal: ["plus", "equals"],
  Add: ["plus"],
  Subtract: ["minus"],
  Quote: ["apostrophe"],
  Backquote: ["grave"],
  BracketLeft: ["left_bracket"],
  BracketRight: ["right_bracket"],
  Control: ["ctrl"],
};

function controlsOf({ code, key }) {
  // Keys that print go by their place. A player may have swapped the others.
  const place = /^(Escape|Control|Backspace|Shift)$/.test(key) ? key : code;
  const name = place.replace(/^(Key|Digit|Numpad|Arrow)/, "").replace(/^(Shift|Control|Alt).+/, "$1");
  const names = OTHER_NAMES[name] ?? [name.replace(/(?<=[a-z])[A-Z]/g, "_$&").toLowerCase()];
  return names.map((it) => `key.${it}`);
}

// What has happened since the last frame. A control is down while any of its sources is.
export class Events {
  #waiting = [];
  #down = new Map();

  add(...event) {
    this.#waiting.push(event);
  }

  take() {
    return this.#waiting.splice(0);
  }

  // From now on, `source` holds down just these controls.
  hold(source, controls) {
    const before = new Set([...this.#down.values()].flat());
    if (controls.length) this.#down.set(source, controls);
    else this.#down.delete(source);
    const after = new Set([...this.#down.values()].flat());
    for (const control of before) if (!after.has(control)) this.add("release", control);
    for (const control of after) if (!before.has(control)) this.add("press", control);
  }

  tap(control) {
    this.hold("tap", [control]);
    this.hold("tap", []);
  }

  releaseAll() {
    for (const source of [...this.#down.keys()]) this.hold(source, []);
  }
}

export class Keyboard {
  #typing = false;
  playing = true;

  // `entry` is an unseen text box. While it has the focus, an input method or a phone's keyboard can type.
  constructor(events, entry, known) {
    this.entry = entry;
    addEventListener("keydown", (event) => {
      if (!this.playing || event.metaKey || event.isComposing || event.keyCode === 229) return;
      const controls = controlsOf(event).filter((it) => known.has(it));
      const prints = [...event.key].length === 1 && event.ctrlKey === event.altKey;
      const boxTakesIt = event.target === entry && (prints || event.key === "Dead");
      const isShortcut = (event.ctrlKey && !prints && /^[^A]/.test(event.code)) || event.code === "F12";
      if (!event.repeat) events.hold(event.code || event.key, controls);
      if (prints && !boxTakesIt) events.add("type_text", event.key);
      if (controls.length && !boxTakesIt && !isShortcut) event.preventDefault();
    });
    addEventListener("keyup", (event) => {
      events.hold(event.code || event.key, []);
      if (event.key === "Meta") events.releaseAll(); // macOS reports no release while Command is down
    });
    addEventListener("blur", () => events.releaseAll());
    // The box always holds a space, so that a phone's Backspace has something to delete.
    const report = (event) => {
      if (event.isComposing) return;
      if (!entry.value) events.tap("key.backspace");
      else if (entry.value !== " ") events.add("type_text", entry.value.slice(1));
      entry.value = " ";
    };
    entry.addEventListener("input", report);
    entry.addEventListener("compositionend", report);
    // A phone opens its keyboard only in answer to a tap.
    addEventListener("click", () => this.#typing && this.#focus());
  }

  follow(typing) {
    if (typing === this.#typing) return;
    this.#typing = typing;
    if (typing) this.#focus();
    else this.entry.blur();
  }

  #focus() {
    this.entry.value = " ";
    this.entry.focus({ preventScroll: true });
    this.entry.setSelectionRange(1, 1);
  }
}

// A finger is the left button. With several on the picture, the pointer follows the latest.
export function watchPointer(events, canvas) {
  let scrolled = 0;
  const report = (event) => {
    const { left, top, width, height } = canvas.getBoundingClientRect();
    const [x, y] = [(event.clientX - left) / width, (event.clientY - top) / height];
    if (event.type !== "pointercancel") events.add("move_pointer", x * canvas.width, y * canvas.height);
    const held = Object.entries(MOUSE_BUTTONS).filter(([bit]) => event.buttons & bit);
    events.hold(`pointer ${event.pointerId}`, held.map(([, control]) => control));
  };
  for (const type of ["down", "move", "up", "cancel"]) canvas.addEventListener(`pointer${type}`, report);
  canvas.addEventListener("pointerdown", (event) => {
    canvas.setPointerCapture(event.pointerId);
    focus(); // in another site's frame, keys go nowhere until then
  });
  canvas.addEventListener("contextmenu", (event) => event.preventDefault());
  canvas.addEventListener("mousedown", (event) => event.button === 1 && event.preventDefault());
  const scroll = (event) => {
    event.preventDefault();
    scrolled -= event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? event.deltaY / NOTCH : Math.sign(event.deltaY);
    if (Math.abs(scrolled) < 1) return;
    events.tap(scrolled > 0 ? "mouse.wheel_up" : "mouse.wheel_down");
    scrolled = 0;
  };
  canvas.addEventListener("wheel", scroll, { passive: false });
}
