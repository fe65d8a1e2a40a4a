# A deck of 52 poker-size cards, one for each row of deck.csv. `--scale 1.5` gives 300 dots an inch.
# For the back, render with `--row 1 --set face=back`.
canvas: {width: 500, height: 700}
data: deck.csv
name: "{{rank}}-{{suit}}"

# Defaults, for whatever the data has no column for.
vars:
  rank: A
  suit: spades # spades, hearts, diamonds or clubs: the picture of that name
  face: front
  red: "#c8323c"
  black: "#1d2540"

let:
  courts: {J: jack, Q: queen, K: king}
  court: "{{= courts[rank] ?? ''}}"
  # For each number, how far down the pips are in the two outer columns, and in the middle one.
  outer: {4: [0, 432], 5: [0, 432], 6: [0, 216, 432], 7: [0, 216, 432], 8: [0, 216, 432], 9: [0, 144, 288, 432], 10: [0, 144, 288, 432]}
  middle: {2: [0, 432], 3: [0, 216, 432], 5: [216], 7: [108], 8: [108, 324], 9: [216], 10: [72, 360]}

components:
  suit: {image: "{{suit | spades}}.svg", fit: contain}
  index:
    position: absolute
    width: 76
    alignItems: center
    children:
      - {text: "{{rank}}", width: 76, textAlign: center, letterSpacing: -2, maxLines: 1, minFontSize: 14}
      - {use: suit, width: 44, height: 44, margin: [4, 0, 0]}
  # A pip is centred on its `left` and `top`. Those on the lower half are upside down.
  pip: {use: suit, position: absolute, top: "{{y}}", width: 104, height: 104, margin: -52, rotate: "{{= y > 216 ? 180 : 0}}"}
  half:
    height: "50%"
    justifyContent: flex-end
    children:
      - {image: "{{court}}.svg", height: 260}
      - {use: suit, position: absolute, left: 10, top: 10, width: 48, height: 48}

card:
  borderRadius: 28
  background: "#fffaf0"
  border: {width: 2, color: "#e3d9c3"}
  face: "{{face}}"
  color: "{{= contains(['hearts', 'diamonds'], suit) ? red ?? 'red' : black ?? 'black'}}"
  fontFamily: Noto Serif
  fontSize: 62
  fontWeight: 700
  content:
    alignItems: center
    justifyContent: center
    children:
      - {use: index, id: index, left: 14, top: 18}
      - {use: index, right: 14, bottom: 18, rotate: 180}

      - if: "{{= rank == 'A'}}"
        padding: 10
        borderRadius: "50%"
        border: {width: 1, color: "#dba844"}
        children:
          - {padding: 52, borderRadius: "50%", border: {width: 3, color: "#dba844"}, children: [{use: suit, width: 190}]}

      - if: "{{court}}"
        width: 306
        height: 560
        borderRadius: 12
        border: {width: 3, color: "#dba844"}
        clip: true
        children:
          - {use: half}
          - {use: half, rotate: 180}
          - {position: absolute, left: 0, right: 0, top: "50%", height: 8, margin: [-4, 0], background: "#dba844"}

      - position: absolute
        width: 184
        height: 432
        children:
          - {each: "{{= outer[rank] ?? []}}", as: y, use: pip, left: 0}
          - {each: "{{= outer[rank] ?? []}}", as: y, use: pip, left: "100%"}
          - {each: "{{= middle[rank] ?? []}}", as: y, use: pip, left: "50%"}
  back: {image: back.svg}
