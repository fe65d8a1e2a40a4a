# Sixty cards of three types from one workbook. `--set lang=fr` gives the French ones.
canvas: {width: 500, height: 700}
data: {file: game.xlsx, sheets: [Creatures, Spells, Lands]}
folder: "{{lang}}"
name: "{{= pad($row, 2)}}-{{= slug(name_en)}}"
vars:
  lang: en
  art: ../../../../Resources/Templates/trading-card
  factions:
    fire: {color: "#8f2434", picture: dragon}
    water: {color: "#17539c", picture: whale}
    leaf: {color: "#1c6b55", picture: moth}
  types:
    en: {Creatures: Creature, Spells: Spell, Lands: Land}
    fr: {Creatures: Créature, Spells: Sort, Lands: Terrain}
let:
  tint: "{{= factions[faction].color}}"
symbols:
  "{fire}": '<img src="{{art}}/fire.svg">'
  "{water}": '<img src="{{art}}/water.svg">'
  "{leaf}": '<img src="{{art}}/leaf.svg">'
  Flying: <b>Flying</b>
  Vol: <b>Vol</b>
components:
  row: {flexDirection: row, alignItems: center, gap: 8, flexShrink: 0}
  stat: {markup: true, text: '<img src="{{art}}/{{icon}}.svg"> {{value}}', fontSize: 28, fontWeight: 800}
card:
  borderRadius: 24
  background: "linear-gradient(170deg, {{tint}}, #1a1222)"
  color: "#fff6e0"
  lang: "{{lang}}"
  content:
    padding: 22
    gap: 12
    children:
      - use: row
        children:
          - {id: name, text: "{{= column('name_' ~ lang)}}", flexGrow: 1, fontSize: 32, fontWeight: 700, maxLines: 1, minFontSize: 18}
          - {id: cost, text: "{{cost}}", rich: true, fontSize: 30, fontWeight: 800, flexShrink: 0}
      - image: "{{art}}/{{= factions[faction].picture}}.svg"
        height: "{{= $sheet == 'Lands' ? 420 : 300}}"
        borderRadius: "{{= $sheet == 'Spells' ? 150 : 12}}"
        flexShrink: 0
      - use: row
        children:
          - {id: type, text: "{{= types[lang][$sheet]}}", flexGrow: 1, fontSize: 22, fontWeight: 600}
          - {each: "{{rarity}}", id: pip, width: 16, height: 16, borderRadius: 8, background: gold}
      - flexGrow: 1
        justifyContent: center
        padding: 12 18
        borderRadius: 12
        background: "#fdf6e3"
        children:
          - {id: rules, text: "{{= column('rules_' ~ lang)}}", rich: true, color: "#2a1c14", fontSize: 24, lineHeight: 1.3}
      - use: row
        gap: 20
        height: 36
        children:
          - {id: number, text: "{{$row}} / {{$rows}}", flexGrow: 1, fontSize: 18}
          - if: "{{= $sheet == 'Creatures'}}"
            use: row
            gap: 20
            children:
              - {use: stat, with: {icon: sword, value: "{{attack}}"}}
              - {use: stat, with: {icon: shield, value: "{{defense}}"}}
