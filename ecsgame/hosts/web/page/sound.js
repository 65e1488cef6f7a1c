// Playing the voices of game/voices.py. A browser stays silent until the player's first key or click.

// Seconds over which a gain glides to a new value, since a jump would click.
const GLIDE = 0.005;

export class Speaker {
  context = null;
  #decoded = new Map();
  #playing = new Map();
  #ended = [];
  #hushed = false;

  constructor(FS) {
    this.FS = FS;
    for (const type of ["keydown", "pointerup"]) addEventListener(type, () => this.#wake(), true);
  }

  hush(hushed) {
    this.#hushed = hushed;
    this.context?.[hushed ? "suspend" : "resume"]();
  }

  takeEnded() {
    return this.#ended.splice(0);
  }

  // Starts the new ones, adjusts the known and stops the rest.
  play(voices) {
    if (!this.context && navigator.userActivation?.hasBeenActive) this.#wake();
    if (!this.context) {
      // Music begins late, but effects that were missed must not all sound at once.
      this.#ended.push(...voices.filter((it) => !it.loop).map((it) => it.id));
      return;
    }
    for (const [id, playing] of this.#playing) {
      if (!voices.some((it) => it.id === id)) this.#stop(id, playing);
    }
    for (const voice of voices) {
      const playing = this.#playing.get(voice.id) ?? this.#start(voice);
      const levels = voice.paused ? [0, 0] : [voice.left, voice.right];
      playing.source.playbackRate.value = voice.paused ? 0 : voice.pitch;
      if (String(levels) !== String(playing.levels)) this.#glide(playing, levels);
    }
  }

  #wake() {
    this.context ??= new AudioContext();
    this.hush(this.#hushed);
  }

  #start({ id, path, left, right, loop, paused, stream }) {
    const context = this.context;
    const levels = paused ? [0, 0] : [left, right];
    const source = new AudioBufferSourceNode(context, { loop });
    const stereo = new GainNode(context, { channelCount: 2, channelCountMode: "explicit" });
    const splitter = source.connect(stereo).connect(context.createChannelSplitter(2));
    const merger = context.createChannelMerger(2);
    const sides = levels.map((gain, side) => {
      const node = splitter.connect(new GainNode(context, { gain }), side);
      node.connect(merger, 0, side);
      return node.gain;
    });
    merger.connect(context.destination);
    const playing = { source, sides, levels };
    this.#playing.set(id, playing);
    source.onended = () => {
      merger.disconnect();
      this.#ended.push(id);
    };
    this.#decode(path, stream).then((buffer) => {
      if (!buffer || !this.#playing.has(id)) return source.onended();
      source.buffer = buffer;
      source.start();
    });
    return playing;
  }

  #stop(id, playing) {
    this.#playing.delete(id);
    this.#glide(playing, [0, 0]);
    if (playing.source.buffer) playing.source.stop(this.context.currentTime + 6 * GLIDE);
  }

  #glide(playing, levels) {
    playing.levels = levels;
    playing.sides.forEach((gain, side) => gain.setTargetAtTime(levels[side], this.context.currentTime, GLIDE));
  }

  // Music is decoded whole too, as only then does it loop with no gap. It is not kept after it stops.
  #decode(path, isMusic) {
    if (this.#decoded.has(path)) return this.#decoded.get(path);
    const decoded = this.context
      .decodeAudioData(this.FS.readFile(path).buffer)
      .catch((error) => console.warn(`${path} cannot be played: ${error.message}`));
    if (!isMusic) this.#decoded.set(path, decoded);
    return decoded;
  }
}
