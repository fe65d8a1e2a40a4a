# A short film for each row of listeners.csv. Counters run up to the row's numbers, and bars grow to its shares.
data: listeners.csv
name: "{{name}}"

# Defaults, for whatever the data has no column for. The timeline animates the last three.
vars:
  name: Otter
  minutes: 48213
  songs: 3120
  first: Sea shanties
  firstShare: 46
  second: Jazz
  secondShare: 31
  third: Ambient
  thirdShare: 14
  accent: "#1db954"
  minutesSoFar: 0
  songsSoFar: 0
  growth: 0

x-line: &line {flexShrink: 0, maxLines: 1, minFontSize: 11}

components:
  counter:
    id: counter
    children:
      - {<<: *line, text: "{{= number(value, '#,##0')}}", fontSize: 88, fontWeight: 800, fontVariantNumeric: tabular-nums, color: "{{accent}}"}
      - {text: "{{label}}", fontSize: 24, color: "#a1a1aa"}
  bar:
    id: bar
    gap: 8
    children:
      - flexDirection: row
        gap: 16
        fontSize: 24
        fontWeight: 600
        children:
          - {text: "{{label}}", flexGrow: 1, maxLines: 1}
          - {text: "{{= round((share ?? 0) * growth)}}%", flexShrink: 0, fontVariantNumeric: tabular-nums}
      - height: 16
        borderRadius: 8
        background: "#27272a"
        children:
          - {width: "{{= (share ?? 0) * growth}}%", height: 16, borderRadius: 8, background: "{{accent}}"}

canvas: {width: 540, height: 960, background: "#101012", color: white}

card:
  content:
    padding: [72, 48]
    justifyContent: space-between
    children:
      - children:
          - {id: heading, text: YOUR YEAR IN MUSIC, fontSize: 20, fontWeight: 700, letterSpacing: 3, color: "{{accent}}"}
          - {<<: *line, id: heading, text: "{{name}}", fontSize: 64, fontWeight: 800}
      - {use: counter, with: {value: "{{minutesSoFar}}", label: minutes listened}}
      - {use: counter, with: {value: "{{songsSoFar}}", label: different songs}}
      - gap: 24
        children:
          - {use: bar, with: {label: "{{first}}", share: "{{firstShare}}"}}
          - {use: bar, with: {label: "{{second}}", share: "{{secondShare}}"}}
          - {use: bar, with: {label: "{{third}}", share: "{{thirdShare}}"}}

timeline:
  - together:
      curve: easeOut
      steps:
        - animate: {view: heading, from: {y: 320}, duration: 0.6}
        - animate: {view: counter, from: {opacity: 0, y: 30}, stagger: 0.6, delay: 0.5}
        - animate: {var: minutesSoFar, to: "{{minutes}}", delay: 0.5, duration: 2}
        - animate: {var: songsSoFar, to: "{{songs}}", delay: 1.1, duration: 1.6}
        - animate: {view: bar, from: {opacity: 0, x: -30}, stagger: 0.12, delay: 2.2}
        - animate: {var: growth, to: 1, delay: 2.5, duration: 1.2}
  - wait: 1.5
