# A film of a card stack in use, with the finger shown: a drag that springs home, a flick, an undo and a swipe.
# The cards are the rows of worlds.csv.
data: worlds.csv
arrange: stack
stack: {scale: 0.92, offset: [0, 40]}
showTouches: true

# Defaults, for whatever the data has no column for.
vars:
  heading: Where next?
  name: Saturn
  pitch: Ringside seats, every night of the year.
  trip: 7 years away
  picture: saturn.svg

x-button: &button {width: 72, height: 72, padding: 18, borderRadius: "50%", background: "#ffffff17"}
x-stamp: &stamp {margin: 32, padding: [6, 22], borderRadius: 14, fontSize: 48, fontWeight: 900, color: "#14122b"}

# The canvas is a view too. Its children lie under the cards.
canvas:
  width: 540
  height: 900
  background: "linear-gradient(#221d4a, #0e0c20)"
  padding: [44, 50, 28]
  justifyContent: space-between
  children:
    - {id: heading, text: "{{heading}}", color: white, fontSize: 40, fontWeight: 800, letterSpacing: -1, maxLines: 1, minFontSize: 18}
    - flexDirection: row
      justifyContent: center
      alignItems: center
      gap: 24
      children:
        - {<<: *button, image: pass.svg}
        - {<<: *button, image: undo.svg, width: 54, height: 54, padding: 14}
        - {<<: *button, image: go.svg}

card:
  width: 440
  height: 600
  borderRadius: 30
  background: white
  shadow: {y: 10, blur: 28, color: "#00000073"}
  swipeDirections: [left, right]
  content: {id: picture, image: "{{picture}}", fallback: saturn.svg}
  footer:
    height: 136
    padding: [0, 30]
    justifyContent: center
    gap: 6
    background: white
    color: "#14122b"
    children:
      - flexDirection: row
        justifyContent: space-between
        alignItems: baseline
        gap: 12
        children:
          - {id: name, text: "{{name}}", fontSize: 38, fontWeight: 800, letterSpacing: -1, maxLines: 1, minFontSize: 18}
          - id: trip
            text: "{{trip}}"
            maxWidth: 150
            flexShrink: 0
            fontSize: 17
            fontWeight: 600
            color: "#6a4fd6"
            maxLines: 1
            minFontSize: 12
      - {id: pitch, text: "{{pitch}}", fontSize: 19, lineHeight: 1.3, color: "#5f5c78", maxLines: 2, minFontSize: 14}
  overlays:
    right:
      alignItems: flex-start
      background: "linear-gradient(to right, #4fe0b066, #4fe0b000)"
      children: [{<<: *stamp, text: GO, rotate: -10, background: "#4fe0b0"}]
    left:
      alignItems: flex-end
      background: "linear-gradient(to left, #ff7a8a66, #ff7a8a00)"
      children: [{<<: *stamp, text: PASS, rotate: 10, background: "#ff7a8a"}]

timeline:
  - wait: 0.4
  # Short of a quarter of the canvas's width, so it springs home.
  - drag: {by: [115, 8], duration: 0.6}
  # Short, but fast enough to count.
  - drag: {by: [-100, 0], duration: 0.25, curve: easeIn, velocity: [-1800, 0]}
  - wait: 0.3
  - undo
  - wait: 0.4
  # Sends the top card to the bottom.
  - shift: 1
  - wait: 0.4
  # Slow, but far enough to count.
  - drag: {by: [190, -20], duration: 0.7}
  - wait: 0.6
