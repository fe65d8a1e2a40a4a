canvas: {width: 130, height: 160, background: "#eef"}
card:
  borderRadius: 10
  shadow: {y: 2, blur: 6}
  content: {text: "{{n | A}}", fontSize: 40, color: white, background: "{{tint | teal}}", justifyContent: center, textAlign: center}
  width: 90
  height: 120
  back: {text: Back, fontSize: 24, padding: 8, background: gold}
timeline: [zoomFade]
