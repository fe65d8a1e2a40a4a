canvas: {width: 130, height: 160, background: "#eef"}
arrange: stack
stack: {visible: 3, offset: [0, 7], insets: 20}
showTouches: true
data: [{n: A, tint: teal}, {n: B, tint: slateblue}, {n: C, tint: tomato}, {n: D, tint: peru}]
card:
  borderRadius: 10
  shadow: {y: 2, blur: 6}
  content: {text: "{{n | A}}", fontSize: 40, color: white, background: "{{tint | teal}}", justifyContent: center, textAlign: center}
  footer: {height: 20, background: white}
  overlays:
    left: {text: NOPE, padding: 6, color: white, background: "#f008", textAlign: right}
    right: {text: LIKE, padding: 6, color: white, background: "#0a08"}
timeline: [{wait: 0.1}, {insert: {index: 0, position: 0, row: {n: X, tint: black}}}, {wait: 0.1}, {delete: {positions: [0, 1, 2]}}, {wait: 0.1}, {append: {rows: [{n: Y, tint: green}]}}, {wait: 0.1}]
