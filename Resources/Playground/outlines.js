// The boxes of the layout, drawn over the picture. A click on one goes to the line that made it.

const overlay = document.getElementById("outlines");
const shape = (tag) => document.createElementNS("http://www.w3.org/2000/svg", tag);

/** `facts` is what /v1/inspect said. Its outlines come bottom first, so the innermost is the one that is hit. */
export function showOutlines({ outlines, width, height }, onPick) {
  overlay.setAttribute("viewBox", `0 0 ${width} ${height}`);
  overlay.replaceChildren(...outlines.map((outline) => {
    const [box, title] = [shape("polygon"), shape("title")];
    box.setAttribute("points", outline.corners.join(" "));
    title.textContent = `${outline.id || "view"} · ${outline.size.map(Math.round).join(" × ")}`;
    box.append(title);
    box.addEventListener("click", () => onPick(outline));
    return box;
  }));
}

export function hideOutlines() {
  overlay.replaceChildren();
}
