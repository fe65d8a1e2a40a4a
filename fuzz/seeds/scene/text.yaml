canvas: {width: 40, height: 30}
data: rows.csv
vars: {size: 8}
card:
  content: {id: t, text: "{{a}} flows on", fontSize: "{{size}}", minFontSize: 4, maxLines: 2, lineHeight: 1.1,
    letterSpacing: 1, textAlign: justify, textShadow: &s {y: 1, blur: 1}, textStroke: {width: 1, color: tan}}
  footer: {height: 9, text: "<u>a</u><img src=a.png>", markup: true, shadow: *s}
  back: {background: "{{c}}"}
timeline: [{flip: {from: top, perspective: 90, duration: 1, curve: {spring: 0.5}}}, zoomFade]
