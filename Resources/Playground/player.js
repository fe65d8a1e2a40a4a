// The picture and its timeline. Scrubbing asks for one frame at a time; playing asks for them all, once.
import { call, oneAtATime, picturesInArchive } from "./api.js";

const framesASecond = 50;
// A long timeline is played with fewer and smaller frames, so that it still starts soon and fits in one response.
const mostFramesPlayed = 400;
const mostPixelsPlayed = 150e6;
const restAtEnd = 0.6;
const margin = 56;

const [canvas, stage, slider, clock, button] = ["picture", "stage", "time", "clock", "play"].map((id) =>
  document.getElementById(id));

export class Player {
  #scene = null;
  /** Stands for one spell of playing. Null while paused. */
  #playing = null;
  #onProblem;
  #onDraw;

  /** `onDraw` hears of each picture: its moment if it is a still, and null while playing. */
  constructor(onProblem, onDraw) {
    this.#onProblem = onProblem;
    this.#onDraw = onDraw;
    slider.addEventListener("input", () => {
      this.pause();
      this.#tellTime();
      this.#refresh();
    });
    button.addEventListener("click", () => this.toggle());
    new ResizeObserver(() => this.#fit()).observe(stage);
  }

  /** The moment on show, in seconds. */
  get time() {
    return Math.min(slider.valueAsNumber / framesASecond, this.#scene?.facts.duration ?? 0);
  }

  /** Shows a scene at the same moment as the last. `facts` is what /v1/inspect said of it. */
  async show(text, parameters, facts) {
    const scale = Math.min(2, Math.ceil(this.#zoom(facts) * devicePixelRatio * 4) / 4);
    this.#scene = { text, parameters: { ...parameters, scale }, facts, film: null };
    slider.max = facts.frames - 1;
    document.getElementById("timeline").hidden = facts.duration === 0;
    this.#tellTime();
    if (this.#playing && facts.duration > 0) return void this.#play();
    this.pause();
    await this.#drawStill();
  }

  rewind() {
    this.pause();
    slider.value = 0;
  }

  toggle() {
    if (!this.#playing) return void this.#play();
    this.pause();
    this.#refresh();
  }

  pause() {
    this.#playing = null;
    button.setAttribute("aria-label", "Play");
    button.setAttribute("aria-busy", false);
  }

  #refresh = oneAtATime(() => this.#drawStill().catch(this.#onProblem));

  async #drawStill() {
    const [scene, time] = [this.#scene, this.time];
    const response = await call("v1/render", { ...scene.parameters, at: time }, scene.text);
    const picture = await createImageBitmap(await response.blob());
    if (scene === this.#scene && !this.#playing) this.#draw(picture, time);
  }

  async #play() {
    const scene = this.#scene;
    if (!scene?.facts.duration) return;
    const spell = (this.#playing = {});
    const { duration, width, height } = scene.facts;
    const fps = Math.max(0.01, Math.min(framesASecond, mostFramesPlayed / duration));
    const scale = Math.min(scene.parameters.scale, Math.sqrt(mostPixelsPlayed / (width * height * duration * fps)));
    button.setAttribute("aria-label", "Pause");
    button.setAttribute("aria-busy", true);
    try {
      scene.film ??= call("v1/render", { ...scene.parameters, format: "frames", fps, scale }, scene.text)
        .then((response) => response.arrayBuffer())
        .then(picturesInArchive);
      const frames = await scene.film;
      if (this.#playing === spell) button.setAttribute("aria-busy", false);
      const start = performance.now() / 1000 - (this.time < duration ? this.time : 0);
      for (let shown = -1; this.#playing === spell; await new Promise(requestAnimationFrame)) {
        const time = Math.min((performance.now() / 1000 - start) % (duration + restAtEnd), duration);
        const index = time === duration ? frames.length - 1 : Math.min(Math.floor(time * fps), frames.length - 1);
        if (index === shown) continue;
        const picture = await createImageBitmap(frames[(shown = index)]);
        if (this.#playing !== spell) break;
        slider.value = time === duration ? slider.max : Math.floor(time * framesASecond);
        this.#tellTime();
        this.#draw(picture, this.time);
      }
    } catch (error) {
      scene.film = null;
      if (this.#playing !== spell) return;
      this.pause();
      this.#onProblem(error);
    }
  }

  #draw(picture, time) {
    [canvas.width, canvas.height] = [picture.width, picture.height];
    canvas.getContext("2d").drawImage(picture, 0, 0);
    canvas.dataset.time = time;
    picture.close();
    this.#fit();
    this.#onDraw(this.#playing ? null : time);
  }

  #zoom({ width, height }) {
    const room = Math.min((stage.clientWidth - margin) / width, (stage.clientHeight - margin) / height);
    return Math.max(0.01, Math.min(1, room));
  }

  #fit() {
    if (this.#scene) canvas.style.width = `${Math.round(this.#scene.facts.width * this.#zoom(this.#scene.facts))}px`;
  }

  #tellTime() {
    clock.value = `${this.time.toFixed(2)} / ${(this.#scene?.facts.duration ?? 0).toFixed(2)} s`;
  }
}
