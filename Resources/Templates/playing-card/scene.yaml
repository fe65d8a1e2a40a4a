# A deck of 52 poker-size cards, one for each row of deck.csv. `--scale 1.5` gives 300 dots an inch.
# For the back, render with `--row 1 --set face=back`.
canvas: {width: 500, height: 700}
data: deck.csv
name: "{{rank}}-{{suit}}"

# Defaults, for whatever the data has no column for.
vars:
  rank: A
  suit: spades # spades, hearts, diamonds or clubs: the picture of that name
  ink: "#1d2540"
  face: front
  # Each of the rest turns on one part of the middle of the card.
  emblem: 1 # one large pip
  court: "" # jack, queen or king
  center: "" # a pip in the middle
  ends: "" # a pip at the top and one at the bottom
  corners: "" # a pip in each corner
  waist: "" # a pair half-way down
  thirds: "" # two pairs between the corners
  upper: "" # a pip this far from the top
  lower: "" # a pip this far from the bottom

x-suit: &suit {image: "{{suit | spades}}.svg", fit: contain}
x-index: &index
  position: absolute
  width: 76
  alignItems: center
  children:
    - {text: "{{rank}}", width: 76, textAlign: center, letterSpacing: -2, maxLines: 1, minFontSize: 14}
    - {<<: *suit, width: 44, height: 44, margin: [4, 0, 0]}
# A pip is centred on its `left` and `top`. Those on the lower half are upside down.
x-pip: &pip {<<: *suit, position: absolute, width: 104, height: 104, margin: -52}
x-low: &low {<<: *pip, rotate: 180}
x-half: &half
  height: "50%"
  justifyContent: flex-end
  children:
    - {image: "{{court}}.svg", height: 260}
    - {<<: *suit, position: absolute, left: 10, top: 10, width: 48, height: 48}

card:
  borderRadius: 28
  background: "#fffaf0"
  border: {width: 2, color: "#e3d9c3"}
  face: "{{face}}"
  color: "{{ink}}"
  fontFamily: Noto Serif
  fontSize: 62
  fontWeight: 700
  content:
    alignItems: center
    justifyContent: center
    children:
      - {<<: *index, id: index, left: 14, top: 18}
      - {<<: *index, right: 14, bottom: 18, rotate: 180}

      - if: "{{emblem}}"
        padding: 10
        borderRadius: "50%"
        border: {width: 1, color: "#dba844"}
        children:
          - {padding: 52, borderRadius: "50%", border: {width: 3, color: "#dba844"}, children: [{<<: *suit, width: 190}]}

      - if: "{{court}}"
        width: 306
        height: 560
        borderRadius: 12
        border: {width: 3, color: "#dba844"}
        clip: true
        children:
          - *half
          - {<<: *half, rotate: 180}
          - {position: absolute, left: 0, right: 0, top: "50%", height: 8, margin: [-4, 0], background: "#dba844"}

      - position: absolute
        width: 184
        height: 432
        children:
          - {<<: *pip, if: "{{center}}", left: "50%", top: "50%"}
          - {<<: *pip, if: "{{ends}}", left: "50%", top: 0}
          - {<<: *low, if: "{{ends}}", left: "50%", top: "100%"}
          - {<<: *pip, if: "{{corners}}", left: 0, top: 0}
          - {<<: *pip, if: "{{corners}}", left: "100%", top: 0}
          - {<<: *low, if: "{{corners}}", left: 0, top: "100%"}
          - {<<: *low, if: "{{corners}}", left: "100%", top: "100%"}
          - {<<: *pip, if: "{{waist}}", left: 0, top: "50%"}
          - {<<: *pip, if: "{{waist}}", left: "100%", top: "50%"}
          - {<<: *pip, if: "{{thirds}}", left: 0, top: 144}
          - {<<: *pip, if: "{{thirds}}", left: "100%", top: 144}
          - {<<: *low, if: "{{thirds}}", left: 0, top: 288}
          - {<<: *low, if: "{{thirds}}", left: "100%", top: 288}
          - {<<: *pip, if: "{{upper}}", left: "50%", top: "{{upper | 0}}"}
          - {<<: *low, if: "{{lower}}", left: "50%", bottom: "{{lower | 0}}"}
  back: {image: back.svg}
