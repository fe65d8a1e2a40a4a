// A small picture of every row. Only those in view exist, and they are fetched one by one.
import { call, oneAtATime } from "./api.js";
import { element } from "./element.js";

const [strip, track] = ["strip", "track"].map((id) => document.getElementById(id));
const [pictureHeight, gap] = [64, 8];

export class Strip {
  constructor(onPick) {
    this.onPick = onPick;
    this.scene = null;
    this.buttons = new Map();
    this.fetchPictures = oneAtATime(() => this.fetchMissing());
    strip.addEventListener("scroll", () => this.place());
    new ResizeObserver(() => this.place()).observe(strip);
  }

  /** `facts` is what /v1/inspect said of the row in `parameters`. */
  show(text, { row, ...parameters }, facts) {
    const width = Math.round(Math.min(3, Math.max(0.3, facts.width / facts.height)) * pictureHeight);
    const scale = Math.max(0.001, (pictureHeight * devicePixelRatio) / facts.height);
    const version = JSON.stringify([text, parameters]);
    this.scene = { text, parameters: { ...parameters, scale }, version, rows: facts.rows, row: Number(row), width };
    strip.hidden = facts.rows < 2;
    track.style.width = `${facts.rows * (width + gap)}px`;
    const left = (row - 1) * (width + gap);
    if (left < strip.scrollLeft || left + width > strip.scrollLeft + strip.clientWidth) strip.scrollLeft = left;
    this.place();
  }

  place() {
    if (!this.scene) return;
    const { rows, row, width } = this.scene;
    const first = 1 + Math.floor(strip.scrollLeft / (width + gap));
    const last = strip.hidden ? 0 : Math.min(rows, first + Math.ceil(strip.clientWidth / (width + gap)));
    for (const [number, button] of this.buttons) {
      if (number >= first && number <= last) continue;
      button.remove();
      this.buttons.delete(number);
    }
    for (let number = first; number <= last; number++) {
      if (!this.buttons.has(number)) {
        const properties = { title: `Row ${number}`, onclick: () => this.onPick(number) };
        this.buttons.set(number, track.appendChild(element("button", properties, element("canvas"))));
      }
      const button = this.buttons.get(number);
      Object.assign(button.style, { left: `${(number - 1) * (width + gap)}px`, width: `${width}px` });
      button.setAttribute("aria-current", number === row);
    }
    this.fetchPictures();
  }

  async fetchMissing() {
    for (const [row, button] of this.buttons) {
      const { text, parameters, version } = this.scene;
      if (button.version === version) continue;
      button.version = version;
      const picture = await call("v1/render", { ...parameters, row }, text)
        .then((response) => response.blob())
        .then(createImageBitmap)
        .catch(() => null);
      // Picking the row shows what is wrong with it.
      button.classList.toggle("error", !picture);
      const canvas = Object.assign(button.firstChild, picture ? { width: picture.width, height: picture.height } : { width: 1 });
      if (picture) canvas.getContext("2d").drawImage(picture, 0, 0);
    }
  }
}
