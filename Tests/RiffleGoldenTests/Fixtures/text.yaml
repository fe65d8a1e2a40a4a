canvas: {width: 420, height: 300, background: white}
card:
  content:
    padding: 12
    gap: 6
    fontSize: 18
    children:
      - {text: "👩‍👩‍👦‍👦 👍🏽 🇯🇵 ❤️ 1️⃣ Efficient AV To ♠ ★ → ∑"}
      - {text: "مرحبا بالعالم 123 and (English) שלום עולם!"}
      - {text: "これは、テストです。한국어 ภาษาไทยง่าย नमस्ते Ελληνικά Привет Tiếng Việt"}
      - {markup: true, text: '<b>bold</b> <i>italic</i> <u>under</u> <s>struck</s> <span color="crimson" size="30">big</span>'}
      - {fontSize: 12, textAlign: justify, text: "Justified lines reach both edges of their box, all but the last of them, which is left to end wherever its words do."}
      - {text: "One line that is cut with an ellipsis, since it is much too long", maxLines: 1, fontFamily: serif}
      - {text: Outlined, fontSize: 40, fontWeight: 900, color: white, textStroke: {width: 2, color: navy}, textShadow: {y: 4, blur: 6}}
