// Loads the game that index.html describes, and plays it: one call into Python a frame.

import { Events, Keyboard, watchPointer } from "./devices.js";
import { Display } from "./display.js";
import { Gamepads } from "./gamepads.js";
import * as letters from "./letters.js";
import { startPython } from "./python.js";
import { offerFile, showGame, showMessage, showNotice, showProgress } from "./screens.js";
import { Speaker } from "./sound.js";
import { Saves, openDatabase } from "./storage.js";
import { TouchControls } from "./touch.js";

const find = (id) => document.getElementById(id);
const config = JSON.parse(find("config").textContent);
const MILLISECONDS_BETWEEN_STORES = 200;
// By then the game has imported most of what it will.
const MILLISECONDS_BEFORE_KEEPING_BYTECODE = 1000;

class Player {
  events = new Events();
  #lastFrame = null;
  #lastStore = 0;
  #stopped = false;

  constructor(display, pyodide, saves) {
    Object.assign(this, { display, pyodide, saves });
    this.speaker = new Speaker(pyodide.FS);
    this.gamepads = new Gamepads(this.events);
    this.keyboard = new Keyboard(this.events, find("entry"), new Set(config.controls));
    this.touch = new TouchControls(this.events, find("pad"), find("buttons"));
    watchPointer(this.events, display.canvas);
    const seed = new URLSearchParams(location.search).get("seed");
    const page = { ...letters, largest: display.gpu.largest, draw: (frame, bytes) => this.#draw(frame, bytes) };
    this.host = pyodide.pyimport("ecsgame.hosts.web.host").Host(page, JSON.stringify({ ...config, seed }));
    this.#watchPage();
  }

  // The first has no time, so that its cost is not taken for lag.
  frame(now) {
    if (this.#stopped) return;
    const seconds = (now - (this.#lastFrame ?? now)) / 1000;
    this.#lastFrame = now;
    this.gamepads.poll();
    const [size, fullscreen, events] = [this.display.fit(), this.display.fullscreen, this.events.take()];
    const news = { seconds, size, fullscreen, events, ended: this.speaker.takeEnded() };
    const state = JSON.parse(this.host.frame(JSON.stringify(news)));
    if (now - this.#lastStore > MILLISECONDS_BETWEEN_STORES) {
      this.#lastStore = now;
      this.saves.store();
    }
    if (state.error) return this.stop("failed", "The game has stopped", state.error);
    if (state.over) return this.stop("over", config.title, "");
    this.display.canvas.style.cursor = state.cursor ? "" : "none";
    this.display.fullscreen = state.fullscreen;
    this.keyboard.follow(state.typing);
    this.speaker.play(state.voices);
    this.gamepads.rumble(state.rumbles);
    if (state.touch) this.touch.follow(state.touch);
    requestAnimationFrame((time) => this.#safely(() => this.frame(time)));
  }

  stop(state, heading, text) {
    if (this.#stopped) return;
    this.#stopped = true;
    this.keyboard.playing = false;
    this.speaker.hush(true);
    const buttons = { "Play again": () => location.reload() };
    if (this.host.is_recording) buttons["Download a recording"] = () => this.#offerRecording();
    showMessage(state, heading, text, buttons);
    if (state === "failed") console.error(text);
    this.#save();
  }

  #draw(frame, bytes) {
    const buffer = bytes.getBuffer("u8");
    try {
      return JSON.stringify(this.display.gpu.draw(JSON.parse(frame), buffer.data));
    } finally {
      buffer.release();
    }
  }

  #watchPage() {
    // A hidden page gets no frames, and the time until its next one must not count.
    document.addEventListener("visibilitychange", () => {
      this.#lastFrame = null;
      this.events.releaseAll();
      this.speaker.hush(document.hidden || this.#stopped);
      if (document.hidden) this.#save();
      else this.saves.load();
    });
    addEventListener("pagehide", () => this.#save());
    this.display.canvas.addEventListener("webglcontextlost", () => {
      const cause = "The browser took its graphics away, as it may when memory is short or a driver restarts.";
      this.stop("failed", "The picture was lost", cause);
    });
    const tools = {
      pause: () => this.events.tap("key.pause"),
      fullscreen: () => this.events.tap("key.f11"),
      recording: () => this.#offerRecording(),
    };
    for (const [id, use] of Object.entries(tools)) find(id).addEventListener("click", use);
    // A button that kept the focus would be pressed again by the game's next Space.
    find("tools").addEventListener("mousedown", (event) => event.preventDefault());
    find("fullscreen").hidden = !document.fullscreenEnabled;
  }

  #save() {
    try {
      this.host.save();
    } finally {
      this.saves.store();
    }
  }

  #offerRecording() {
    offerFile(`${config.name}.recording`, this.host.recording());
  }

  #safely(action) {
    try {
      action();
    } catch (error) {
      this.stop("failed", "The game has stopped", String(error));
    }
  }
}

async function start() {
  const display = new Display(find("picture"));
  if (!display.gpu) {
    const remedy = "Turn on hardware acceleration in this browser's settings, or try another browser.";
    return showMessage("failed", "This game needs WebGL 2", remedy, {});
  }
  const database = await openDatabase();
  const { pyodide, keepBytecode } = await startPython(config, database, showProgress);
  const saves = new Saves(database, pyodide.FS, () =>
    showNotice("This browser did not keep the save. Its storage may be full or turned off."),
  );
  await saves.load();
  // Named, so that it can be looked at from the browser's console.
  const player = (globalThis.player = new Player(display, pyodide, saves));
  showGame();
  if (display.gpu.gl.isContextLost()) display.canvas.dispatchEvent(new Event("webglcontextlost"));
  player.frame(null);
  performance.mark("first frame");
  setTimeout(keepBytecode, MILLISECONDS_BEFORE_KEEPING_BYTECODE);
}

start().catch((error) => {
  console.error(error);
  showMessage("failed", "The game could not start", String(error), { "Try again": () => location.reload() });
});
