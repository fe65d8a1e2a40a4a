canvas: {width: 130, height: 160, background: "#eef"}
arrange: grid
grid: {columns: 2, gap: 10}
data: [{n: A, tint: teal}, {n: B, tint: slateblue}, {n: C, tint: tomato}, {n: D, tint: peru}]
card:
  borderRadius: 10
  shadow: {y: 2, blur: 6}
  content: {text: "{{n | A}}", fontSize: 40, color: white, background: "{{tint | teal}}", justifyContent: center, textAlign: center}
  back: {text: Back, fontSize: 16, padding: 4, background: gold}
timeline: [{tap: {card: 1}}]
