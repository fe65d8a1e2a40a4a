// Calls to the server, and the token that they may need.

/** A refusal by the server, or a failure to reach it. */
export class Problem extends Error {
  constructor(diagnostics) {
    super(diagnostics[0].message);
    this.diagnostics = diagnostics;
  }
}

let signingIn = null;

function askForToken() {
  const dialog = document.getElementById("sign-in");
  const field = document.getElementById("token");
  signingIn ??= new Promise((resolve) => {
    dialog.onclose = () => {
      if (field.validity.valid) sessionStorage.setItem("token", field.value);
      field.value = "";
      signingIn = null;
      resolve();
    };
    dialog.showModal();
  });
  return signingIn;
}

/** A GET, or with a scene a POST. Parameters that are undefined are left out. */
export async function call(path, parameters = {}, scene = undefined) {
  const query = new URLSearchParams(Object.entries(parameters).filter(([, value]) => value !== undefined));
  for (;;) {
    const token = sessionStorage.getItem("token");
    const headers = token ? { Authorization: `Bearer ${token}` } : {};
    const method = scene === undefined ? "GET" : "POST";
    const response = await fetch(`${path}?${query}`, { method, headers, body: scene }).catch(() => {
      throw new Problem([{ severity: "error", message: "the server is out of reach", remedy: "is it still running?" }]);
    });
    if (response.ok) return response;
    if (response.status !== 401) {
      const problem = await response.json().catch(() => ({}));
      throw new Problem(problem.errors ?? [{ severity: "error", message: `the server answered ${response.status}` }]);
    }
    await askForToken();
  }
}

export const escapePath = (name) => name.split("/").map(encodeURIComponent).join("/");

/** The pictures in one of the server's zip archives, which are never compressed, in the order of their numbers. */
export function picturesInArchive(buffer) {
  const view = new DataView(buffer);
  const pictures = [];
  for (let offset = 0; view.getUint32(offset, true) === 0x04034b50; ) {
    const nameLength = view.getUint16(offset + 26, true);
    const start = offset + 30 + nameLength;
    const end = start + view.getUint32(offset + 18, true);
    const number = new TextDecoder().decode(buffer.slice(offset + 30, start)).match(/(\d+)\.png$/)?.[1];
    if (number) pictures[Number(number)] = new Blob([buffer.slice(start, end)], { type: "image/png" });
    offset = end;
  }
  return pictures;
}

/** Wraps a task so that one run is under way at a time, and calls made meanwhile become one more run. */
export function oneAtATime(task) {
  let isRunning = false;
  let isWanted = false;
  return async () => {
    isWanted = true;
    if (isRunning) return;
    isRunning = true;
    try {
      while (isWanted) {
        isWanted = false;
        await task();
      }
    } finally {
      isRunning = false;
    }
  };
}
