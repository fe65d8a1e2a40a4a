# A card for each row of words.csv: the word on the front, and after a flip its meaning.
# For stills, render with `--at 0` for the fronts and `--at 3` for the backs.
canvas: {width: 1020, height: 680, background: "#e9e4d8"}
data: words.csv
name: "{{meaning}}"

# Defaults, for whatever the data has no column for.
vars:
  deck: Japanese · Nature
  number: 1 / 3
  lang: ja # picks the regional forms of letters
  word: 山
  prompt: What does it mean?
  reading: やま · yama
  meaning: mountain
  example: 山の上に雪があります。
  translation: There is snow on top of the mountain.
  picture: mountain.svg
  accent: "#c93d32"

x-label: &label {fontSize: 21, fontWeight: 600, color: "#77715f", maxLines: 1, minFontSize: 14}

card:
  width: 860
  height: 520
  borderRadius: 28
  background: "#fffdf7"
  shadow: {y: 14, blur: 36, color: "#4a3b1f33"}
  color: "#1d2540"
  lang: "{{lang}}"
  content:
    children:
      - {height: 12, flexShrink: 0, background: "{{accent}}"}
      - flexGrow: 1
        padding: [28, 44, 34]
        gap: 12
        children:
          - flexDirection: row
            justifyContent: space-between
            gap: 24
            flexShrink: 0
            children:
              - {<<: *label, id: deck, text: "{{deck}}", color: "{{accent}}"}
              - {<<: *label, id: number, text: "{{number}}", maxWidth: 200, flexShrink: 0}
          # One letter is huge, and a sentence shrinks until it fits.
          - flexGrow: 1
            justifyContent: center
            background: "radial-gradient(circle closest-side, #f6eedb 99%, #f6eedb00)"
            children:
              - {id: word, text: "{{word}}", fontSize: 200, fontWeight: 700, textAlign: center, maxLines: 3, minFontSize: 32}
          - {<<: *label, id: prompt, text: "{{prompt}}", fontWeight: 400, textAlign: center, flexShrink: 0}
  back:
    flexDirection: row
    children:
      - {id: picture, if: "{{picture}}", image: "{{picture}}", width: 340, flexShrink: 0}
      - flexGrow: 1
        flexBasis: 0
        justifyContent: center
        padding: [36, 48]
        gap: 10
        children:
          - {<<: *label, id: reading, if: "{{reading}}", text: "{{reading}}", fontSize: 30, color: "{{accent}}", flexShrink: 0}
          - id: meaning
            text: "{{meaning}}"
            fontFamily: Noto Serif
            fontSize: 76
            fontWeight: 700
            letterSpacing: -1
            maxLines: 3
            minFontSize: 28
          - {if: "{{example}}", width: 56, height: 4, margin: [16, 0, 20], flexShrink: 0, background: "{{accent}}"}
          - {id: example, if: "{{example}}", text: "{{example}}", fontSize: 28, lineHeight: 1.4, maxLines: 2, minFontSize: 18, flexShrink: 0}
          - {<<: *label, id: translation, text: "{{translation}}", fontWeight: 400, lineHeight: 1.4, maxLines: 2, flexShrink: 0}

timeline:
  - wait: 1
  - flip
  - wait: 1.3
