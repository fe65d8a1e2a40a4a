canvas: {width: 330, height: 170, background: "#eef"}
x-box: &box {width: 60, height: 60}
card:
  content:
    flexDirection: row
    flexWrap: wrap
    padding: 15
    gap: 20
    children:
      - {<<: *box, background: "linear-gradient(135deg, #4f46e5, #ec4899)", borderRadius: [24, 0, 24, 6]}
      - {<<: *box, background: "radial-gradient(circle at 30% 30%, white, teal)", borderRadius: "50%"}
      - {<<: *box, background: white, borderRadius: 12, shadow: [{y: 6, blur: 12}, {spread: 2, color: gold}]}
      - {<<: *box, border: {width: 6, color: "#00f8"}, borderRadius: 18, background: tomato}
      - {<<: *box, rotate: -15, text: Tilt, padding: 8, background: white, border: {width: 2, color: black}}
      - {<<: *box, opacity: 0.5, background: red, children: [{height: 30, background: blue}]}
      - {<<: *box, clip: true, borderRadius: 20, background: white, children: [{height: 40, margin: -9, rotate: 20, background: peru}]}
      - {<<: *box, shadow: {x: 4, y: 4, blur: 4, color: black}, borderRadius: 10}
