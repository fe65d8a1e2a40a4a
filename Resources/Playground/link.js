// A scene in a link. It lies after the #, so no server sees it until it is drawn.
/* global CompressionStream, DecompressionStream */

const through = (bytes, stream) => new Response(new Blob([bytes]).stream().pipeThrough(stream));

/** `state` has the template's name, the scene's text, the row and the typed values. */
export async function linkTo(state) {
  const bytes = await through(JSON.stringify(state), new CompressionStream("deflate-raw")).arrayBuffer();
  const base64 = btoa(Array.from(new Uint8Array(bytes), (byte) => String.fromCharCode(byte)).join(""));
  return `${location.href.split("#")[0]}#scene=${base64.replace(/\+/g, "-").replace(/\//g, "_").replace(/=/g, "")}`;
}

/** The state that the page's address carries, or null. */
export async function linkedState() {
  const [, packed] = location.hash.match(/^#scene=(.*)/) || [];
  if (packed === undefined) return null;
  try {
    const bytes = Uint8Array.from(atob(packed.replace(/-/g, "+").replace(/_/g, "/")), (byte) => byte.charCodeAt(0));
    return await through(bytes, new DecompressionStream("deflate-raw")).json();
  } catch (error) {
    throw new Error("the link is damaged, or was cut short");
  }
}
