canvas: {width: 40, height: 20, background: white}
vars: {inset: 2, distance: 12}
card:
  width: 8
  height: 8
  content:
    background: "#2563eb"
    padding: "{{inset}}"
    children:
      - {id: dot, width: 2, height: 2, background: black}
timeline:
  - animate: {to: {x: "{{distance}}"}, duration: 0.6, curve: linear}
