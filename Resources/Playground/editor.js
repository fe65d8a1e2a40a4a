// A text area over a coloured copy of its text, with line numbers and marks for errors.

const kinds = {
  slot: /\{\{.*?\}\}/,
  comment: /(?<=^|\s)#.*/,
  key: /(?<=^\s*(?:- +)*|[{,]\s*)(?:[\w$-]+(?=:(?:\s|$))|"[^"]*"(?=\s*:))/,
  string: /(?<=^|[\s[{,:])(?:"(?:[^"\\]|\\.)*"|'[^']*')/,
  number: /(?<=(?:[:,-]\s|\[)\s*)(?:-?\d*\.?\d+%?|true|false)(?=\s*(?:[,\]}#]|$))/,
  mark: /[[\]{},]|:(?=\s|$)|-(?<=^\s*-)(?=\s)/,
};
const token = new RegExp(Object.entries(kinds).map(([kind, { source }]) => `(?<${kind}>${source})`).join("|"), "g");
// Past this many characters a line holds data, such as an image, and is not worth colouring.
const longestColoured = 1000;

export function element(tag, properties = {}, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

function coloured(text) {
  const line = element("div", { className: "line", source: text });
  let end = 0;
  for (const match of text.length > longestColoured ? [] : text.matchAll(token)) {
    const kind = Object.keys(kinds).find((name) => match.groups[name] !== undefined);
    const pieces = kind === "string" ? match[0].split(/(\{\{.*?\}\})/) : [match[0]];
    line.append(text.slice(end, match.index));
    line.append(...pieces.map((piece, index) => element("span", { className: index % 2 ? "slot" : kind }, piece)));
    end = match.index + match[0].length;
  }
  line.append(text.slice(end));
  return line;
}

export class Editor {
  #area = document.getElementById("source");
  #lines = document.getElementById("lines");
  #letsTabLeave = false;

  constructor(onChange) {
    this.#area.addEventListener("input", () => {
      this.#paint();
      onChange();
    });
    this.#area.addEventListener("keydown", (event) => this.#press(event));
    // The area is as large as its text, so it scrolls only in the moment before the copy has grown.
    this.#area.addEventListener("scroll", () => this.#area.scrollTo(0, 0));
  }

  get text() {
    return this.#area.value;
  }

  set text(text) {
    this.#area.value = text;
    this.#area.setSelectionRange(0, 0);
    this.#paint();
    document.getElementById("editor").scrollTo(0, 0);
  }

  /** Replaces all the text in a way that Ctrl+Z takes back. */
  replace(text) {
    this.#area.select();
    this.#type(text);
    this.goTo(1, 1);
  }

  mark(diagnostics) {
    for (const line of this.#lines.children) line.className = "line";
    for (const { line, severity } of diagnostics) this.#lines.children[line - 1]?.classList.add(severity);
  }

  goTo(line, column = 1) {
    const lines = this.text.split("\n");
    const before = lines.slice(0, line - 1).reduce((sum, text) => sum + text.length + 1, 0);
    const offset = before + [...(lines[line - 1] ?? "")].slice(0, column - 1).join("").length;
    this.#area.focus({ preventScroll: true });
    this.#area.setSelectionRange(offset, offset);
    this.#lines.children[line - 1]?.scrollIntoView({ block: "center" });
  }

  /** Makes anew only the lines between the first and the last that changed. */
  #paint() {
    const [wanted, shown] = [this.text.split("\n"), [...this.#lines.children]];
    const most = Math.min(wanted.length, shown.length);
    let [head, tail] = [0, 0];
    while (head < most && shown[head].source === wanted[head]) head++;
    while (head + tail < most && shown.at(-1 - tail).source === wanted.at(-1 - tail)) tail++;
    for (const line of shown.slice(head, shown.length - tail)) line.remove();
    const next = shown[shown.length - tail] ?? null;
    for (const text of wanted.slice(head, wanted.length - tail)) this.#lines.insertBefore(coloured(text), next);
  }

  #press(event) {
    const isCommand = event.ctrlKey || event.metaKey;
    const mayLeave = this.#letsTabLeave;
    if (event.key !== "Shift") this.#letsTabLeave = event.key === "Escape";
    if (event.isComposing) return;
    const { selectionStart: start, selectionEnd: end, value } = this.#area;
    const lineStart = value.slice(0, start).lastIndexOf("\n") + 1;
    if (event.key === "Enter" && !isCommand) {
      const before = value.slice(lineStart, start);
      const [lead] = before.match(/^ *(?:- (?=[\w-]+:\s*$))?/);
      this.#type("\n" + " ".repeat(lead.length + (/:\s*$/.test(before) ? 2 : 0)));
    } else if (event.key === "Tab" && !isCommand && !mayLeave) {
      if (start === end && !event.shiftKey) this.#type("  ");
      else if (event.shiftKey) this.#changeLines(lineStart, (text) => text.replace(/^ {1,2}/gm, ""));
      else this.#changeLines(lineStart, (text) => text.replace(/^(?=.)/gm, "  "));
    } else if (event.key === "/" && isCommand) {
      this.#changeLines(lineStart, (text) =>
        /^ *[^#\s]/m.test(text) ? text.replace(/^( *)(?=\S)/gm, "$1# ") : text.replace(/^( *)# ?/gm, "$1"));
    } else {
      return;
    }
    event.preventDefault();
  }

  #changeLines(start, change) {
    const { selectionStart, selectionEnd, value } = this.#area;
    const last = selectionEnd > selectionStart ? selectionEnd - 1 : selectionEnd;
    const end = (value + "\n").indexOf("\n", last);
    const text = change(value.slice(start, end));
    if (text === value.slice(start, end)) return;
    this.#area.setSelectionRange(start, end);
    this.#type(text);
    this.#area.setSelectionRange(selectionEnd > selectionStart ? start : start + text.length, start + text.length);
  }

  /** Only this old command keeps the browser's undo history. */
  #type(text) {
    this.#area.focus({ preventScroll: true });
    document.execCommand("insertText", false, text);
  }
}
