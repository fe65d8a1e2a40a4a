# The rows of cards.csv are dealt and fanned out. They gather, the top one turns over, and the title rises.
data: cards.csv
arrange: stack
stack: {visible: 7, scale: 1}

# Defaults, for whatever the data has no column for.
vars:
  title: Far Orbits
  tagline: A card game of small moons. Out this spring.
  name: Ember
  kind: Volcanic moon
  light: "#ffd98a"
  dark: "#d6452b"

x-line: &line {flexShrink: 0, maxLines: 1, minFontSize: 11}

canvas:
  width: 720
  height: 900
  background: "linear-gradient(#0d1033, #2a1b5e)"
  padding: [0, 40, 56]
  justifyContent: flex-end
  textAlign: center
  color: white
  children:
    - {<<: *line, id: title, text: "{{title}}", fontSize: 76, fontWeight: 800, letterSpacing: -2}
    - {<<: *line, id: title, text: "{{tagline}}", fontSize: 24, color: "#c3b8f5"}

card:
  width: 250
  height: 350
  borderRadius: 18
  thickness: 6
  edgeColor: "#e9c877"
  shadow: {y: 8, blur: 22, color: "#00000080"}
  face: back
  back: {image: back.svg}
  content:
    background: "linear-gradient(#232866, #12143a)"
    border: {width: 5, color: "#e9c877"}
    borderRadius: 18
    padding: [28, 18, 22]
    children:
      - flexGrow: 1
        alignItems: center
        children:
          - width: 176
            height: 176
            borderRadius: 88
            background: "radial-gradient(circle at 32% 28%, {{light}}, {{dark}} 62%, #12143a)"
      - {<<: *line, id: name, text: "{{name}}", fontSize: 36, fontWeight: 800}
      - {<<: *line, id: kind, text: "{{kind}}", fontSize: 17, color: "#e9c877"}
      - id: glint
        position: absolute
        left: 70
        top: -80
        width: 110
        height: 510
        rotate: 20
        background: "linear-gradient(to right, #fff0, #ffffffa6, #fff0)"

timeline:
  - animate: {card: all, from: {y: 800, rotate: -30}, to: {y: -90, rotate: 0}, stagger: 0.1, curve: easeOut}
  - animate: {card: all, to: {x: {spread: [150, -150]}, rotate: {spread: [22, -22]}}, curve: {spring: 0.7}, duration: 1}
  - together:
      - animate: {card: all, to: {x: 0, rotate: {spread: [0, -16]}, scale: 1.4}, duration: 0.9}
      - flip: {delay: 0.2}
      - animate: {view: glint, from: {x: -300}, to: {x: 300}, delay: 0.9, duration: 0.8}
      - animate: {view: title, from: {opacity: 0, y: 50}, stagger: 0.2, delay: 1.1, curve: easeOut}
  - wait: 1.5
