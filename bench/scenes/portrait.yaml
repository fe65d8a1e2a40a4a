# The card of the animations. The benchmark appends each one's timeline.
canvas: {width: 750, height: 1050, background: "#f3f4f6"}
card:
  width: 600
  height: 840
  borderRadius: 36
  shadow: {y: 12, blur: 32, color: "#0000004d"}
  content: {image: photo.jpg, fit: cover}
  footer:
    height: 240
    padding: [100, 40, 0, 40]
    gap: 8
    color: white
    background: "linear-gradient(#0000, #000d)"
    children:
      - {text: Mission Commander, fontSize: 48, fontWeight: 700, lineHeight: 1.21}
      - {text: Series 1 · No. 063, fontSize: 28, lineHeight: 1.21, color: "#e5e7eb"}
  back: {image: dot.svg, fit: tile, background: "linear-gradient(144.46deg, #4f46e5, #ec4899)"}
