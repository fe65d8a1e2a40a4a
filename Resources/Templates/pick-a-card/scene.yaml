# One round of pick-a-card. The rows of symbols.csv lie face down, and the one that is tapped turns over.
# Choose another with `--set pick=N`, from 0 to 7.
data: symbols.csv
arrange: grid
grid: {columns: 4, gap: 28}
showTouches: true

# Defaults, for whatever the data has no column for.
vars:
  pick: 0
  heading: Pick a card
  caption: Eight signs. One of them is yours.
  numeral: I
  name: The Sun
  meaning: A bright start
  symbol: sun.svg

x-line: &line {flexShrink: 0, maxLines: 1, minFontSize: 11}

canvas:
  width: 1040
  height: 900
  background: "radial-gradient(#1f5a50, #0b2626)"
  padding: [40, 60, 52]
  justifyContent: space-between
  # Cards inherit the canvas's text settings.
  fontFamily: Noto Serif
  textAlign: center
  color: "#e9c877"
  children:
    - {<<: *line, id: heading, text: "{{heading}}", fontSize: 54, fontWeight: 700}
    - {<<: *line, id: caption, text: "{{caption}}", fontSize: 24, fontStyle: italic, color: "#a9c9bd"}

card:
  width: 200
  height: 300
  borderRadius: 16
  background: "#fff8e8"
  shadow: {y: 8, blur: 18, color: "#00000073"}
  color: "#1f3d3a"
  face: back
  back: {image: back.svg}
  content:
    padding: 10
    children:
      - flexGrow: 1
        padding: [12, 10, 16]
        borderRadius: 9
        border: {width: 2, color: "#d9b364"}
        children:
          - {<<: *line, id: numeral, text: "{{numeral}}", fontSize: 16, fontWeight: 700, letterSpacing: 2, color: "#a8742c"}
          - {id: symbol, image: "{{symbol}}", fallback: sun.svg, fit: contain, flexGrow: 1, flexBasis: 0, margin: 8}
          - {<<: *line, id: name, text: "{{name}}", fontSize: 25, fontWeight: 700}
          - {<<: *line, id: meaning, text: "{{meaning}}", fontSize: 15, fontStyle: italic, maxLines: 2, margin: [3, 0, 0]}

timeline:
  - wait: 0.6
  - tap: {card: "{{pick}}"}
  - wait: 0.4
