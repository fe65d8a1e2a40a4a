# motion.py adds a timeline. peers/chromium_story.py has the same design.
vars: {n: 0}
canvas: {width: 1080, height: 1920, background: "linear-gradient(#0d1033, #2a1b5e)", color: white}
card:
  width: 920
  height: 1600
  borderRadius: 48
  shadow: {y: 20, blur: 60, color: "#00000080"}
  content:
    background: "linear-gradient(#6366f1, #ec4899)"
    padding: 80
    gap: 60
    children:
      - {id: title, text: Your year in music, fontSize: 80, fontWeight: 800}
      - {text: "You listened on 312 days, most often after dark, and never skipped a sea shanty.", fontSize: 48}
      - {text: "{{= number(n, '#,##0')}}", fontSize: 180, fontWeight: 800}
      - {text: minutes listened, fontSize: 48}
      - {height: 560, borderRadius: 32, background: "#ffffff30"}
