# The picture that a shared link unfolds into, at the 1200 × 630 that Open Graph asks for. One for each row of posts.csv.
canvas: {width: 1200, height: 630}
data: posts.csv
name: "{{slug}}"

# Defaults, for whatever the data has no column for.
vars:
  slug: preview
  title: A slow guide to the high valleys
  summary: Nine days on foot, four mountain passes and one very patient mule.
  topic: Journeys
  detail: 12 min read
  site: Field Notes
  logo: logo.svg
  picture: valley.svg
  accent: "#c2412d"

card:
  background: "#fbf6ee"
  color: "#1f1b3d"
  content:
    flexDirection: row
    children:
      - flexGrow: 1
        flexBasis: 0
        padding: [60, 56, 56, 72]
        gap: 24
        children:
          - flexDirection: row
            alignItems: center
            gap: 16
            flexShrink: 0
            children:
              - {if: "{{logo}}", image: "{{logo}}", fit: contain, width: 48, height: 48, flexShrink: 0}
              - {id: site, text: "{{site}}", fontSize: 28, fontWeight: 700, letterSpacing: -0.4, maxLines: 1, minFontSize: 18}

          # A long title shrinks, down to minFontSize, before it is cut.
          - flexGrow: 1
            justifyContent: center
            gap: 20
            children:
              - id: title
                text: "{{title}}"
                fontFamily: Noto Serif
                fontSize: 70
                fontWeight: 700
                lineHeight: 1.12
                letterSpacing: -2
                maxLines: 4
                minFontSize: 36
              - id: summary
                if: "{{summary}}"
                text: "{{summary}}"
                fontSize: 27
                lineHeight: 1.35
                color: "#5d5873"
                maxLines: 2
                minFontSize: 20
                flexShrink: 0

          - flexDirection: row
            alignItems: center
            gap: 20
            flexShrink: 0
            fontSize: 22
            children:
              - id: topic
                if: "{{topic}}"
                text: "{{topic}}"
                maxWidth: 300
                padding: [9, 20]
                borderRadius: 24
                background: "{{accent}}"
                color: white
                fontWeight: 600
                maxLines: 1
                minFontSize: 15
                flexShrink: 0
              - {id: detail, text: "{{detail}}", color: "#5d5873", fontWeight: 500, maxLines: 1, minFontSize: 15}

      # Any photo will do here: it is cropped to the arch.
      - id: picture
        image: "{{picture}}"
        fallback: valley.svg
        width: 410
        height: 574
        margin: [56, 56, 0, 0]
        borderRadius: [205, 205, 0, 0]
