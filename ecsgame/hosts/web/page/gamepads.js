// Gamepads, each with the lowest number that was free. The browser has no events for them, so they are polled.

const MOST_PADS = 8;
// In the order of the standard mapping.
const BUTTONS = [
  ...["a", "b", "x", "y", "left_shoulder", "right_shoulder", "left_trigger", "right_trigger"],
  ...["back", "start", "left_stick", "right_stick", "up", "down", "left", "right"],
];
const AXES = ["left_x", "left_y", "right_x", "right_y"];

export class Gamepads {
  // By the browser's index: our number, the device, and what was last reported of each control.
  #known = new Map();

  constructor(events) {
    this.events = events;
  }

  poll() {
    const present = connected();
    for (const [index, { number }] of this.#known) {
      if (present.some((it) => it.index === index)) continue;
      this.#known.delete(index);
      this.events.add("disconnect_pad", number);
    }
    for (const device of present) {
      const pad = this.#known.get(device.index) ?? this.#connect(device.index);
      if (!pad) continue;
      pad.device = device;
      AXES.forEach((name, at) => this.#report(pad, name, device.axes[at] ?? 0, true));
      BUTTONS.forEach((name, at) => {
        const [button, isAxis] = [device.buttons[at], name.endsWith("trigger")];
        this.#report(pad, name, +((isAxis ? button?.value : button?.pressed) ?? 0), isAxis);
      });
    }
  }

  rumble(rumbles) {
    for (const [number, strongMagnitude, weakMagnitude, seconds] of rumbles) {
      const motors = [...this.#known.values()].find((it) => it.number === number)?.device.vibrationActuator;
      const effect = { strongMagnitude, weakMagnitude, duration: 1000 * seconds };
      motors?.playEffect("dual-rumble", effect).catch(() => {}); // it may lack such motors
    }
  }

  #connect(index) {
    const taken = [...this.#known.values()].map((it) => it.number);
    let number = 1;
    while (taken.includes(number)) number++;
    if (number > MOST_PADS) return null;
    this.events.add("connect_pad", number);
    return this.#known.set(index, { number, reported: {} }).get(index);
  }

  #report(pad, name, value, isAxis) {
    if (value === (pad.reported[name] ?? 0)) return;
    pad.reported[name] = value;
    if (isAxis) this.events.add("move_axis", `pad${pad.number}.${name}`, value);
    else this.events.add(value ? "press" : "release", `pad${pad.number}.${name}`);
  }
}

function connected() {
  try {
    return [...navigator.getGamepads()].filter((it) => it?.connected);
  } catch {
    return []; // forbidden in some frames, and absent without HTTPS
  }
}
