// Ties the editor, the picture and the controls together.
import { call, escapePath, oneAtATime } from "./api.js";
import { Editor } from "./editor.js";
import { element } from "./element.js";
import { linkTo, linkedState } from "./link.js";
import { hideOutlines, showOutlines } from "./outlines.js";
import { Player } from "./player.js";
import { Strip } from "./strip.js";

const blankScene = `# Change anything, and the picture follows.
canvas: {width: 720, height: 720, background: "linear-gradient(135deg, #4f46e5, #ec4899)"}
vars: {title: Hello}
card:
  width: 400
  height: 520
  borderRadius: 32
  background: white
  shadow: {y: 16, blur: 40, color: "#00000059"}
  content:
    justifyContent: center
    alignItems: center
    children:
      - {text: "{{title}}", fontSize: 72, fontWeight: 800, color: "#1e1b4b"}
  back:
    background: "#1e1b4b"
    justifyContent: center
    alignItems: center
    children:
      - {text: 👋, fontSize: 140}
timeline:
  - wait: 0.3
  - flip
`;

const byId = (id) => document.getElementById(id);
const editor = new Editor(edited);
const player = new Player(fail, drawn);
const strip = new Strip((row) => {
  byId("row").value = row;
  update();
});
/** The scene that was last drawn, and what /v1/inspect said of one moment of it. */
let shown = null;
/** The template on show. The blank scene has no name. */
let template = { name: "", builtIn: true, source: blankScene };
let templates = [];
/** What has been typed for each placeholder. */
let values = new Map();
let typingPause;

const draftKey = () => `draft:${template.name}`;
const fileStem = () => template.name.split(/[/:]/).at(-1) || "scene";

function placeholderParameters() {
  return Object.fromEntries([...values].filter(([, value]) => value).map(([name, value]) => [`set.${name}`, value]));
}

function parameters() {
  const row = byId("row").validity.valid ? byId("row").value || 1 : 1;
  return { beside: template.name || undefined, row, ...placeholderParameters() };
}

function edited() {
  // A link that carried the scene is now out of date.
  if (location.hash.startsWith("#scene=")) history.replaceState(null, "", `#${encodeURIComponent(template.name)}`);
  const isChanged = editor.text !== template.source;
  byId("revert").hidden = !isChanged;
  try {
    if (isChanged) localStorage.setItem(draftKey(), editor.text);
    else localStorage.removeItem(draftKey());
  } catch {
    // A draft that is too large to keep can still be drawn.
  }
  updateSoon();
}

function updateSoon() {
  clearTimeout(typingPause);
  typingPause = setTimeout(update, 80);
}

const update = oneAtATime(async () => {
  const [text, asked, start] = [editor.text, parameters(), performance.now()];
  try {
    const facts = await inspect(text, asked, player.time);
    shown = { text, asked, facts };
    showControls(facts);
    await player.show(text, asked, facts);
    strip.show(text, asked, facts);
    const frames = facts.duration > 0 ? ` · ${facts.frames} frames` : "";
    report(facts.warnings, `${facts.width} × ${facts.height}${frames} · ${Math.round(performance.now() - start)} ms`);
  } catch (error) {
    if (text === editor.text) fail(error);
  }
});

async function inspect(text, asked, at) {
  return { ...(await (await call("v1/inspect", { ...asked, at, details: true }, text)).json()), at };
}

/** Outlines belong to one moment, so they follow the picture only while it is still. */
function drawn(time) {
  hideOutlines();
  if (time !== null) outline();
}

const outline = oneAtATime(async () => {
  const { text, asked, facts } = shown;
  const now = facts.at === player.time ? facts : await inspect(text, asked, player.time).catch(() => null);
  if (now?.at === player.time) showOutlines(now, (view) => isHere(view) && editor.goTo(view.line, view.column));
});

const isHere = ({ file, line }) => line && file.endsWith("<request>");

function fail(error) {
  const diagnostics = error.diagnostics ?? [{ severity: "error", message: String(error) }];
  const count = diagnostics.filter(({ severity }) => severity === "error").length;
  report(diagnostics, count === 1 ? "1 error" : `${count} errors`);
  // A placeholder with no value fails the scene before it can be listed, so its field is made from the text.
  showValues([...editor.text.matchAll(/\{\{(?!=)\s*([^{}|]+?)\s*(?:\|[^{}]*)?\}\}/g)].map((match) => match[1]));
}

function report(diagnostics, summary) {
  byId("status").textContent = summary;
  byId("showing").classList.toggle("broken", diagnostics.some(({ severity }) => severity === "error"));
  editor.mark(diagnostics.filter(isHere));
  byId("problems").replaceChildren(...diagnostics.slice(0, 50).map((diagnostic) => {
    const { severity, message, remedy, file, line, column } = diagnostic;
    const place = isHere(diagnostic) ? `line ${line}` : line ? `${file}:${line}` : severity;
    const onclick = () => isHere(diagnostic) && editor.goTo(line, column);
    const parts = [element("b", {}, place), element("span", {}, message), remedy ? element("small", {}, remedy) : ""];
    return element("li", { className: severity }, element("button", { onclick }, ...parts));
  }));
}

function showControls(facts) {
  byId("rows").hidden = facts.rows < 2 && byId("row").value === "1";
  byId("row").max = byId("row-count").textContent = facts.rows;
  showValues(facts.placeholders);
  for (const field of byId("values").querySelectorAll("input")) field.placeholder = facts.values[field.name] ?? "";
  const query = new URLSearchParams(placeholderParameters());
  if (facts.rows > 1) query.set("row", parameters().row);
  byId("link").hidden = template.builtIn;
  byId("link").href = `v1/templates/${escapePath(template.name)}.png${query.size ? `?${query}` : ""}`;
}

/** One field for each placeholder. They are made anew only when the names change, so that typing keeps its focus. */
function showValues(found) {
  const names = [...new Set(found)];
  const fields = [...byId("values").querySelectorAll("input")].map((field) => field.name);
  if (JSON.stringify(names.toSorted()) === JSON.stringify(fields.toSorted())) return;
  const wasInUse = [...values].some(([name, value]) => value && !names.includes(name));
  values = new Map(names.map((name) => [name, values.get(name) ?? ""]));
  byId("values").hidden = names.length === 0;
  const caption = element("p", {}, "A value typed here beats the row of data, and the row beats the scene’s vars.");
  byId("values").replaceChildren(caption, ...names.map((name) => {
    const oninput = ({ target }) => {
      values.set(name, target.value);
      updateSoon();
    };
    return element("label", {}, `{{${name}}}`, element("input", { name, value: values.get(name), oninput }));
  }));
  if (wasInUse) updateSoon();
}

/** `linked` is what a link carried, which takes the place of the draft. */
async function open(name, linked = null) {
  const entry = templates.find((candidate) => candidate.name === name);
  byId("template").value = entry ? name : "";
  const source = entry ? await (await call(`v1/sources/${escapePath(name)}`)).text() : blankScene;
  if (byId("template").value !== (entry ? name : "")) return;
  // The editor turns every line ending into a line feed.
  template = { name: "", builtIn: true, ...entry, source: source.replace(/\r\n?/g, "\n") };
  if (!linked) history.replaceState(null, "", `#${encodeURIComponent(template.name)}`);
  showValues([]);
  values = new Map(linked?.values ?? []);
  byId("row").value = linked?.row ?? 1;
  player.rewind();
  editor.text = linked?.text ?? localStorage.getItem(draftKey()) ?? template.source;
  byId("revert").hidden = editor.text === template.source;
  await update();
}

async function share() {
  const link = await linkTo({ name: template.name, text: editor.text, row: parameters().row, values: [...values] });
  history.replaceState(null, "", link);
  // Only a secure page has a clipboard.
  const isCopied = await navigator.clipboard?.writeText(link).then(() => true, () => false);
  byId("status").textContent = isCopied ? "The link is copied" : "The link is in the address bar";
}

async function openAddress() {
  const linked = await linkedState();
  const name = location.href.includes("#") ? decodeURIComponent(location.hash.slice(1)) : templates[0]?.name;
  await open(linked?.name ?? name, linked);
}

function save(blob, name) {
  const link = element("a", { href: URL.createObjectURL(blob), download: name });
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

function saveScene() {
  save(new Blob([editor.text]), `${fileStem()}.${/^\s*\{\s*"/.test(editor.text) ? "json" : "yaml"}`);
}

async function download() {
  const choice = byId("format").value;
  const format = choice.replace("-still", "");
  const at = ["png", "jpeg", "webp-still", "svg", "pdf"].includes(choice) ? player.time : undefined;
  const zip = ["frames", "sheet"].includes(format);
  byId("download").disabled = true;
  try {
    const scale = byId("scale").value;
    const response = await call("v1/render", { ...parameters(), format, at, zip, scale }, editor.text);
    save(await response.blob(), zip ? `${fileStem()}-${format}.zip` : `${fileStem()}.${format.replace("jpeg", "jpg")}`);
  } catch (error) {
    fail(error);
  } finally {
    byId("download").disabled = false;
  }
}

async function start() {
  ({ templates } = await (await call("v1/templates")).json());
  const groups = [["Your templates", false], ["Built in", true]].map(([label, builtIn]) =>
    element("optgroup", { label }, ...templates.filter((entry) => entry.builtIn === builtIn).map(({ name, summary }) =>
      element("option", { value: name, title: summary ?? "" }, name.replace(/^builtin:/, "")))));
  const blank = element("option", { value: "" }, "A new scene");
  byId("template").replaceChildren(...groups.filter((group) => group.children.length), blank);
  editor.schema = await (await call("playground/schema.json")).json();
  await openAddress();
}

byId("template").addEventListener("change", ({ target }) => open(target.value).catch(fail));
byId("revert").addEventListener("click", () => editor.replace(template.source));
byId("row").addEventListener("input", updateSoon);
byId("save").addEventListener("click", saveScene);
byId("share").addEventListener("click", () => share().catch(fail));
addEventListener("hashchange", () => openAddress().catch(fail));
byId("download").addEventListener("click", download);
byId("divider").addEventListener("pointerdown", (event) => {
  event.preventDefault();
  event.target.setPointerCapture(event.pointerId);
});
byId("divider").addEventListener("pointermove", ({ target, pointerId, clientX }) => {
  if (!target.hasPointerCapture(pointerId)) return;
  document.body.style.setProperty("--split", `${Math.min(75, Math.max(20, (100 * clientX) / innerWidth))}%`);
});
addEventListener("keydown", (event) => {
  const action = (event.ctrlKey || event.metaKey) && { s: saveScene, Enter: () => player.toggle() }[event.key];
  if (!action) return;
  event.preventDefault();
  action();
});
start().catch(fail);
