# Preview cards. The benchmark supplies the rows: each has a title, and perhaps a photo of its own.
canvas: {width: 1200, height: 630, background: "linear-gradient(117.7deg, #4f46e5, #ec4899)"}
vars: {photo: photo.jpg}
card:
  width: 1080
  height: 520
  borderRadius: 32
  background: white
  shadow: {y: 16, blur: 40, color: "#00000059"}
  content:
    flexDirection: row
    padding: [60, 42, 60, 60]
    gap: 48
    children:
      - {image: "{{photo}}", fit: cover, width: 400, height: 400, borderRadius: 20}
      - width: 530
        padding: [20, 0, 13, 0]
        justifyContent: space-between
        children:
          - {id: title, text: "{{title}}", fontSize: 56, fontWeight: 700, lineHeight: 1.214, color: "#111827"}
          - {text: cards.example · 5 min read, fontSize: 26, lineHeight: 1.23, color: "#6b7280"}
