canvas: {width: 40, height: 30, background: "#eee", children: [{text: under}]}
card:
  width: 30
  height: 20
  borderRadius: [1, 2, 3, 50%]
  border: {width: 1, color: red}
  shadow: {x: 1, y: 2, blur: 3, spread: 1}
  content:
    flexDirection: row
    flexWrap: wrap
    gap: 1
    padding: [1, 2]
    children:
      - {image: a.png, fit: tile, width: 9, aspectRatio: 1, rotate: 9, opacity: 0.5, clip: true}
      - {image: a.svg, flexGrow: 1, focus: [0, 1], margin: [1, auto], maxHeight: 50%, shadow: {blur: 2}}
      - {position: absolute, left: 1, right: 2, height: 3, background: "radial-gradient(red, blue)"}
