# A 4:5 product card for a feed or a catalogue, one for each row of products.csv. `--scale 1.5` gives 1080 × 1350.
canvas: {width: 720, height: 900}
data: products.csv
name: "{{sku}}"

# Defaults, for whatever the data has no column for.
vars:
  sku: product
  brand: SLOW MORNING
  title: Tidepool teapot
  description: Speckled stoneware with a cane handle. Pours four cups and never drips.
  price: $48
  was: "" # the price before a sale
  badge: ""
  rating: 4.9
  reviews: 212 reviews
  action: Shop now
  photo: teapot.svg
  accent: "#1f5a60"

x-line: &line {maxLines: 1, minFontSize: 13}

card:
  background: "#fffcf7"
  color: "#26201a"
  content:
    children:
      # The photo takes whatever room the words leave.
      - {id: photo, image: "{{photo}}", fallback: teapot.svg, flexGrow: 1, flexBasis: 0, focus: [0.5, 0.55]}
      - <<: *line
        id: badge
        if: "{{badge}}"
        text: "{{badge}}"
        position: absolute
        left: 44
        top: 40
        maxWidth: 320
        padding: [10, 20]
        borderRadius: 24
        background: "#fffcf7"
        color: "{{accent}}"
        fontSize: 21
        fontWeight: 700

      - padding: [34, 44, 40]
        gap: 10
        children:
          - flexDirection: row
            alignItems: center
            justifyContent: space-between
            gap: 24
            fontSize: 18
            children:
              - {<<: *line, id: brand, text: "{{brand}}", fontWeight: 700, letterSpacing: 2.5, color: "{{accent}}"}
              - <<: *line
                id: rating
                if: "{{rating}}"
                markup: true
                text: '<img src="star.svg"> <b>{{rating}}</b>  <span color="#756b60">{{reviews}}</span>'
                maxWidth: 280
                flexShrink: 0
          - id: title
            text: "{{title}}"
            fontFamily: Noto Serif
            fontSize: 48
            letterSpacing: -1
            fontWeight: 700
            lineHeight: 1.15
            maxLines: 2
            minFontSize: 30
          - id: description
            if: "{{description}}"
            text: "{{description}}"
            fontSize: 22
            lineHeight: 1.4
            color: "#756b60"
            maxLines: 2
            minFontSize: 17
          - flexDirection: row
            alignItems: center
            justifyContent: space-between
            gap: 24
            margin: [16, 0, 0]
            children:
              - flexDirection: row
                alignItems: baseline
                gap: 14
                children:
                  - {<<: *line, id: price, text: "{{price}}", fontSize: 46, fontWeight: 700, letterSpacing: -1}
                  - {<<: *line, id: was, if: "{{was}}", markup: true, text: "<s>{{was}}</s>", fontSize: 26, color: "#8c8276"}
              - <<: *line
                id: action
                if: "{{action}}"
                text: "{{action}}"
                maxWidth: 280
                flexShrink: 0
                padding: [17, 36]
                borderRadius: 32
                background: "{{accent}}"
                color: white
                fontSize: 23
                fontWeight: 600
