// CodeMirror, set up for scenes.
/* global CodeMirror */
import { element } from "./element.js";
import { completionsAt, helpAt } from "./schema.js";

/** Colours what the YAML mode does not know: placeholders, and the keys inside braces. */
const sceneOverlay = {
  token(stream) {
    if (stream.match(/^\{\{.*?\}\}/)) return "slot";
    const followsMark = /[{,]\s*$/.test(stream.string.slice(Math.max(0, stream.pos - 8), stream.pos));
    if (followsMark && stream.match(/^[\w$-]+(?=:(\s|$))/)) return "key";
    stream.next();
    return null;
  },
};

export class Editor {
  constructor(onChange) {
    /** The JSON Schema of scenes, once it has come. */
    this.schema = {};
    this.marked = [];
    this.mirror = CodeMirror(document.getElementById("editor"), {
      mode: "yaml",
      lineNumbers: true,
      tabSize: 2,
      matchBrackets: true,
      // Past this many characters a line holds data, such as an image, and is not worth colouring.
      maxHighlightLength: 1000,
      screenReaderLabel: "The scene, in YAML or JSON. Press Escape to leave.",
      extraKeys: {
        "Ctrl-Space": () => this.complete(),
        "Ctrl-/": "toggleComment",
        "Cmd-/": "toggleComment",
        Enter: (mirror) => mirror.replaceSelection(newLine(mirror)),
        Tab: (mirror) => mirror.execCommand(mirror.somethingSelected() ? "indentMore" : "insertSoftTab"),
        "Shift-Tab": "indentLess",
        Esc: () => document.getElementById("template").focus(),
      },
    });
    this.mirror.addOverlay(sceneOverlay);
    this.mirror.on("change", (_, { origin }) => origin === "setValue" || onChange());
    this.mirror.on("inputRead", (_, { text }) => /^[a-z]$/i.test(text.join()) && this.complete());
    this.mirror.on("cursorActivity", () => this.showHelp());
  }

  get text() {
    return this.mirror.getValue();
  }

  set text(text) {
    this.mirror.setValue(text);
    this.mirror.clearHistory();
  }

  /** Replaces all the text in a way that Ctrl+Z takes back. */
  replace(text) {
    this.mirror.replaceRange(text, { line: 0, ch: 0 }, { line: this.mirror.lineCount(), ch: 0 });
    this.goTo(1);
  }

  mark(diagnostics) {
    for (const [line, severity] of this.marked) this.mirror.removeLineClass(line, "wrap", severity);
    this.marked = diagnostics
      .filter(({ line }) => line <= this.mirror.lineCount())
      .map(({ line, severity }) => [this.mirror.addLineClass(line - 1, "wrap", severity), severity]);
  }

  /** Both count from 1, and the column counts characters. */
  goTo(line, column = 1) {
    const before = [...(this.mirror.getLine(line - 1) || "")].slice(0, column - 1).join("");
    this.mirror.focus();
    this.mirror.setCursor(line - 1, before.length);
    this.mirror.scrollIntoView(null, this.mirror.getScrollInfo().clientHeight / 3);
  }

  textBefore(position) {
    return this.mirror.getRange({ line: 0, ch: 0 }, position);
  }

  complete() {
    const hint = (mirror) => {
      const to = mirror.getCursor();
      const { word, choices } = completionsAt(this.textBefore(to), this.schema);
      // A key that is being corrected has its colon already.
      const hasColon = /^[\w-]*:/.test(mirror.getLine(to.line).slice(to.ch));
      const list = choices.map(({ name, isKey, help }) => ({
        text: isKey && !hasColon ? `${name}: ` : name,
        render: (item) => item.append(element("b", {}, name), element("span", {}, help)),
      }));
      return { list, from: { line: to.line, ch: to.ch - word.length }, to };
    };
    // The list takes no other keys, so Home and End still move the cursor.
    const [up, down] = [-1, 1].map((step) => (_, list) => list.moveFocus(step));
    const [pick, close] = [(_, list) => list.pick(), (_, list) => list.close()];
    const customKeys = { Up: up, Down: down, Enter: pick, Tab: pick, Esc: close };
    this.mirror.showHint({ hint, completeSingle: false, customKeys });
  }

  showHelp() {
    const { line, ch } = this.mirror.getCursor();
    const [restOfKey] = this.mirror.getLine(line).slice(ch).match(/^(?:[\w$-]+:)?/);
    const { name, help } = helpAt(this.textBefore({ line, ch }) + restOfKey, this.schema);
    document.getElementById("help").replaceChildren(...(help ? [element("b", {}, name), help] : []));
  }
}

/** A line break, and the indentation that the next key or item most likely wants. */
function newLine(mirror) {
  const { line, ch } = mirror.getCursor("from");
  const before = mirror.getLine(line).slice(0, ch);
  const [lead] = before.match(/^ *(?:- (?=[\w-]+:\s*$))?/);
  return "\n" + " ".repeat(lead.length + (/:\s*$/.test(before) ? 2 : 0));
}
