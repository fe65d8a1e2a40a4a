canvas: {width: 130, height: 160, background: "#eef"}
card:
  borderRadius: 10
  shadow: {y: 2, blur: 6}
  content: {text: "{{n | A}}", fontSize: 40, color: white, background: "{{tint | teal}}", justifyContent: center, textAlign: center}
  width: 90
  height: 120
  back: {text: Back, fontSize: 24, padding: 8, background: gold}
timeline: [{animate: {to: {x: 15, rotate: 30, scale: 0.6, opacity: 0.7}, curve: {spring: 0.5}}}]
