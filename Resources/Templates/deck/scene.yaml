# Tidepool, a small card game, ready to print. Each row of cards.csv is a poker-sized card.
#   riffle render . --face both                 for a print shop: PNGs with their bleed, at 300 dpi
#   riffle render . --pages home -o home.pdf    for a printer that prints both sides
#   riffle render . --pages table               for Tabletop Simulator
dpi: 300
data: cards.csv
name: "{{name}}"

# Defaults, for whatever the data has no column for.
vars:
  name: Scallop
  suit: shell # shell, wave or star: the picture of that name
  points: 1
  kind: Shore
  rule: Keep this card. Two shells that touch score double.
  tint: "#c2573f"

pages:
  home: {size: A4, margin: 5mm, marks: true, backs: duplex} # or Letter
  table: {columns: 10, rows: 7, backs: separate, maxSide: 4096}

card:
  width: 2.5in
  height: 3.5in
  bleed: 0.125in
  safe: 0.125in
  borderRadius: 0.125in
  background: "{{tint}}"
  color: "#fffaf0"
  content:
    background: "linear-gradient(#ffffff30, #00000030)"
    padding: 0.18in
    gap: 0.08in
    children:
      - flexDirection: row
        alignItems: center
        gap: 0.08in
        flexShrink: 0
        children:
          - text: "{{points}}"
            width: 0.36in
            height: 0.36in
            flexShrink: 0
            alignItems: center
            justifyContent: center
            borderRadius: 50%
            background: "#fffaf0"
            color: "{{tint}}"
            fontSize: 16pt
            fontWeight: 800
            maxLines: 1
            minFontSize: 7pt
          - {id: name, text: "{{name}}", fontSize: 15pt, fontWeight: 800, maxLines: 1, minFontSize: 8pt}
      - {image: "{{suit | shell}}.svg", fit: contain, flexGrow: 1, height: 0}
      - height: 0.98in
        flexShrink: 0
        padding: 0.1in
        gap: 0.04in
        borderRadius: 0.08in
        background: "#fffaf0"
        children:
          - {text: "{{kind}}", color: "{{tint}}", fontSize: 7pt, fontWeight: 800, maxLines: 1, flexShrink: 0}
          - {id: rule, text: "{{rule}}", color: "#1f2937", fontSize: 9pt, lineHeight: 1.3, maxLines: 4, minFontSize: 6pt}
  back:
    background: "radial-gradient(#17607a, #0b2a40)"
    alignItems: center
    justifyContent: center
    gap: 0.1in
    children:
      - {image: wave.svg, width: 1.3in, height: 1.3in}
      - {text: TIDEPOOL, fontSize: 15pt, fontWeight: 800, letterSpacing: 2pt}
