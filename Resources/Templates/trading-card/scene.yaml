# A game card for each row of creatures.csv. It flips to show its back, then zooms away.
# These are pictures for a screen. For cards to print, with bleed and pages, start from `riffle init deck`.
canvas:
  width: 750
  height: 1050
  background: "radial-gradient(#2f2a52, #12101f)"
data: creatures.csv
name: "{{name}}"

# Defaults, for whatever the data has no column for.
vars:
  name: Cinderwing
  kind: Dragon hatchling
  rarity: Rare
  element: fire # fire, water or leaf: the icon of that name
  cost: 4
  art: dragon.svg
  ability: Kindle
  price: 2
  effect: Deal 3 damage to each creature that blocks this turn.
  weakness: water
  flavor: Small enough to carry. Nobody has tried twice.
  attack: 5
  defense: 3
  number: 001 / 120
  tint: "#8f2434"

x-gold: &gold "linear-gradient(135deg, #fbe9b0, #c8963f 30%, #f6dc96 55%, #a8742c)"
x-line: &line {maxLines: 1, minFontSize: 13}
x-stat: &stat
  markup: true
  maxWidth: 130
  padding: [7, 18]
  borderRadius: 26
  background: "#140f1c"
  border: {width: 2, color: "#d9b364"}
  fontSize: 30
  fontWeight: 800
  maxLines: 1
  minFontSize: 16
  flexShrink: 0

card:
  width: 630
  height: 880
  borderRadius: 32
  shadow: {y: 18, blur: 44, color: "#00000099"}
  background: *gold
  color: "#fff6e0"
  content:
    padding: 10
    children:
      - flexGrow: 1
        padding: [18, 22]
        borderRadius: 23
        background: "linear-gradient(170deg, {{tint}}, #1a1222 85%)"
        children:
          - flexDirection: row
            alignItems: center
            gap: 10
            height: 62
            padding: [0, 2, 10, 6]
            flexShrink: 0
            children:
              - id: name
                text: "{{name}}"
                flexGrow: 1
                fontFamily: Noto Serif
                fontSize: 42
                fontWeight: 700
                textShadow: {y: 2, blur: 4, color: "#00000080"}
                maxLines: 1
                minFontSize: 20
              - {<<: *line, id: cost, text: "{{cost}}", fontSize: 38, fontWeight: 800, maxWidth: 80, flexShrink: 0}
              - {image: "{{element | fire}}.svg", width: 48, height: 48, flexShrink: 0}

          - id: art
            image: "{{art}}"
            fallback: dragon.svg
            height: 406
            flexShrink: 0
            borderRadius: [14, 14, 0, 0]
            border: {width: 3, color: "#d9b364"}

          - flexDirection: row
            alignItems: center
            justifyContent: space-between
            gap: 16
            height: 46
            margin: [-3, -8, 0]
            padding: [0, 28]
            flexShrink: 0
            borderRadius: 8
            background: *gold
            color: "#2a1c14"
            fontWeight: 700
            children:
              - {<<: *line, id: kind, text: "{{kind}}", fontSize: 22}
              - {<<: *line, id: rarity, if: "{{rarity}}", text: "◆ {{rarity}}", fontSize: 18, maxWidth: 180, flexShrink: 0}

          - flexGrow: 1
            flexBasis: 0
            justifyContent: center
            gap: 10
            padding: [14, 24]
            borderRadius: [0, 0, 14, 14]
            background: "linear-gradient(#fdf6e3, #efe0bf)"
            color: "#2a1c14"
            children:
              # With `markup`, an <img> flows like a letter. Values from the data are never read as markup.
              - id: rules
                if: "{{effect}}"
                markup: true
                text: '<b>{{ability}}.</b> Pay {{price | 0}} <img src="{{element | fire}}.svg">: {{effect}}'
                fontSize: 25
                lineHeight: 1.3
                maxLines: 4
                minFontSize: 16
              - id: weakness
                if: "{{weakness}}"
                markup: true
                text: 'Takes <b>double</b> damage from <img src="{{weakness}}.svg">.'
                fontSize: 25
                flexShrink: 0
              - {if: "{{flavor}}", height: 1, margin: [4, 0, 2], background: "#2a1c1440", flexShrink: 0}
              - id: flavor
                if: "{{flavor}}"
                text: "{{flavor}}"
                fontFamily: Noto Serif
                fontStyle: italic
                fontSize: 21
                color: "#6b5540"
                maxLines: 2
                minFontSize: 15
                flexShrink: 0

          - flexDirection: row
            alignItems: center
            gap: 10
            height: 68
            padding: [14, 0, 0, 6]
            flexShrink: 0
            children:
              - {<<: *line, id: number, text: "{{number}}", flexGrow: 1, fontSize: 17, letterSpacing: 2, color: "#d9b364"}
              - {<<: *stat, id: attack, text: '<img src="sword.svg"> {{attack | 0}}'}
              - {<<: *stat, id: defense, text: '<img src="shield.svg"> {{defense | 0}}'}
  back:
    padding: 10
    children: [{image: back.svg, flexGrow: 1, borderRadius: 23}]

timeline:
  - wait: 0.8
  - flip
  - wait: 0.6
  - zoomFade
