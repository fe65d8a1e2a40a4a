# A stack of dating-style profiles, one for each row of animals.csv. The stamps fade in as a card leaves.
# For a still of each profile, remove `arrange`, `stack` and `timeline`.
canvas:
  width: 750
  height: 1050
  background: linear-gradient(160deg, mistyrose, lavender)
data: animals.csv
arrange: stack
stack: {offset: [0, 40]}

# Defaults, for whatever the data has no column for.
vars:
  name: Juniper
  age: 4
  place: Bramble Hollow, 2 km away
  bio: Night person. Will steal your heart, and then quite possibly your sandwich.
  interests: Foraging, Moonlit walks, Naps
  photo: fox.svg

# Keys that start with x- are ignored, so they can hold styles to reuse.
x-chip: &chip
  padding: [8, 18]
  borderRadius: 22
  background: "#ffffff26"
  border: {width: 1, color: "#ffffff59"}
  fontSize: 20
  fontWeight: 600
  maxLines: 1
  minFontSize: 14
x-stamp: &stamp
  position: absolute
  top: 76
  padding: [4, 24]
  borderRadius: 18
  background: "#ffffffeb"
  fontSize: 76
  fontWeight: 900
  letterSpacing: 4

card:
  width: 600
  height: 840
  borderRadius: 36
  shadow: {y: 16, blur: 40, color: "#3b1d4a38"}
  color: white
  swipeDirections: [left, right]
  # `focus` keeps a face in view when a photo is cropped.
  content: {id: photo, image: "{{photo}}", fallback: fox.svg, focus: [0.5, 0.35]}
  footer:
    height: 360
    padding: [0, 40, 38]
    justifyContent: flex-end
    gap: 10
    background: "linear-gradient(#14102600, #141026b8 42%, #141026f2)"
    children:
      - flexDirection: row
        alignItems: baseline
        gap: 16
        children:
          - {id: name, text: "{{name}}", fontSize: 58, fontWeight: 800, letterSpacing: -1.5, maxLines: 1, minFontSize: 28}
          - {id: age, text: "{{age}}", fontSize: 44, fontWeight: 300, maxLines: 1, maxWidth: 120, flexShrink: 0}
      - id: place
        if: "{{place}}"
        markup: true
        text: '<img src="pin.svg"> {{place}}'
        fontSize: 21
        fontWeight: 500
        opacity: 0.8
        maxLines: 1
        minFontSize: 16
      - {id: bio, if: "{{bio}}", text: "{{bio}}", fontSize: 24, lineHeight: 1.35, maxLines: 2, minFontSize: 18}
      - flexDirection: row
        alignItems: center
        gap: 10
        margin: [10, 0, 0]
        children:
          - {<<: *chip, each: "{{interests}}", as: interest, text: "{{interest}}"}
  overlays:
    right:
      children:
        - {<<: *stamp, text: LIKE, left: 44, rotate: -14, color: "#0c9f6e", border: {width: 8, color: "#0c9f6e"}}
    left:
      children:
        - {<<: *stamp, text: NOPE, right: 44, rotate: 14, color: "#e5304f", border: {width: 8, color: "#e5304f"}}

timeline:
  - wait: 0.6
  - swipe: left
  - wait: 0.5
  - undo
  - wait: 0.5
  - swipe: right
  - wait: 0.8
