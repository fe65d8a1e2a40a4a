// What the JSON Schema of scenes says of a place in a scene that is still being typed, and so cannot be parsed.

/** Stands for an item of a list, in a path of keys. */
const item = Symbol("item");
const key = /^\s*"?([\w$-]+)"?\s*:(?=\s|$)/;
const flowToken = /"?([\w$-]+)"?\s*:(?=\s|$)|"(?:[^"\\]|\\.)*"?|'[^']*'?|\s#.*|[[\]{},]/g;

/** The keys and items that lead to the end of `text`, and whether the last of them still awaits its value. */
function placeAtEnd(text) {
  const blocks = [];
  const flows = [];
  let isValue = false;
  const lines = text.split("\n");
  lines.forEach((line, index) => {
    if (!flows.length) {
      if (/^\s*(#|$)/.test(line) && index < lines.length - 1) return;
      [line, isValue] = enterBlock(line, blocks);
      if (!/^\s*(&\S+\s+)?[[{]/.test(line)) return;
    }
    for (const [token, name] of line.matchAll(flowToken)) {
      const last = flows.length - 1;
      if (token === "{") flows.push(null);
      else if (token === "[") flows.push(item);
      else if (token === "}" || token === "]") flows.pop();
      else if (last >= 0 && flows[last] !== item && (name || token === ",")) flows[last] = name || null;
    }
  });
  if (flows.length) isValue = typeof flows[flows.length - 1] === "string";
  return { path: [...blocks.map(({ name }) => name), ...flows.filter(Boolean)], isValue };
}

/** Follows a line's indentation, dashes and key. Returns the rest of it, and whether it had a key. */
function enterBlock(line, blocks) {
  const leave = (indent, isItem) => {
    // A list may stand at the indentation of its own key.
    const isOver = (block) => block.indent > indent || (block.indent === indent && (!isItem || block.name === item));
    while (blocks.length && isOver(blocks[blocks.length - 1])) blocks.pop();
  };
  const [lead] = line.match(/^ *(?:- +)*/);
  for (const { index } of lead.matchAll(/-/g)) {
    leave(index, true);
    blocks.push({ indent: index, name: item });
  }
  leave(lead.length, false);
  const [found, name] = line.slice(lead.length).match(key) || [""];
  if (name) blocks.push({ indent: lead.length, name });
  return [line.slice(lead.length + found.length), Boolean(name)];
}

/** A part of the schema, with all that it refers to or offers as a choice. */
function forms(part, schema, found = new Set()) {
  if (typeof part !== "object" || found.has(part)) return found;
  found.add(part);
  const referred = part.$ref ? [schema.definitions[part.$ref.split("/").pop()]] : [];
  for (const inner of referred.concat(part.allOf, part.anyOf, part.oneOf, part.then, part.else)) {
    forms(inner, schema, found);
  }
  return found;
}

function formsAt(path, schema) {
  return path.reduce((outer, name) => {
    const inner = outer.map((form) =>
      name === item ? form.items : (form.properties || {})[name] || form.additionalProperties);
    return [...inner.reduce((found, part) => forms(part, schema, found), new Set())];
  }, [...forms(schema, schema)]);
}

/** The word that `text` ends in, and the keys or the values that it could become. */
export function completionsAt(text, schema) {
  const [word] = text.slice(-100).match(/[\w-]*$/);
  const before = text.slice(0, text.length - word.length);
  if (!/(^|\n *|(^|\s)- +|[[{,]\s*|: +)$/.test(before.slice(-200))) return { word, choices: [] };
  const { path, isValue } = placeAtEnd(before);
  const choices = new Map();
  for (const form of formsAt(path, schema)) {
    for (const name of form.enum || (form.type === "boolean" ? [true, false] : [])) {
      if (isValue || path[path.length - 1] === item) choices.set(`${name}`, { name: `${name}`, isKey: false, help: "" });
    }
    for (const [name, { description }] of Object.entries((!isValue && form.properties) || {})) {
      if (!choices.has(`${name}:`)) choices.set(`${name}:`, { name, isKey: true, help: description || "" });
    }
  }
  const matching = [...choices.values()].filter(({ name }) => name.toLowerCase().startsWith(word.toLowerCase()));
  // Once a value is whole, Enter should start a new line.
  return { word, choices: matching.some(({ name, isKey }) => name === word && !isKey) ? [] : matching };
}

/** The innermost key at the end of `text`, and what it means. */
export function helpAt(text, schema) {
  const { path } = placeAtEnd(text);
  while (path[path.length - 1] === item) path.pop();
  const described = path.length ? formsAt(path, schema).find(({ description }) => description) : null;
  return { name: path[path.length - 1], help: described ? described.description : "" };
}
