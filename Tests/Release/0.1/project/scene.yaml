canvas: {width: 24, height: 16, background: white}
data: rows.csv
name: "{{name}}"
card:
  width: 16
  height: 12
  background: "{{name}}"
  content: {padding: "{{inset | 4}}", children: [{image: dot.svg, height: 4}]}
  back: {background: black}
timeline: [{flip: {duration: 0.4}}]
