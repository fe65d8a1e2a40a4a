/// A scene that uses every key, each with a value that is not its default.
let everyKey = """
  version: 1
  canvas: {width: 750, height: 1050, background: "#f3f4f6", color: navy, children: [{text: under}]}
  fonts: [fonts/Brand.ttf, /usr/fonts, {file: a.otf, family: A, weight: 500, style: italic}]
  vars: {accent: "#ec4899"}
  data: [{name: Ada, qty: 2}, {name: Bo, qty: 1}]
  name: deck
  copies: "{{qty}}"
  arrange: stack
  showTouches: true
  stack:
    visible: 3
    scale: 0.9
    offset: [1, 12]
    insets: [4, 8]
    animation: {resetDuration: 0.1, shiftDuration: 0.2, swipeDuration: 0.3, undoDuration: 400ms}
  grid: {columns: 4, gap: 5, insets: 6}
  card:
    width: 600
    height: 840
    background: white
    border: {width: 2, color: red}
    borderRadius: [1, 2, 3, 50%]
    shadow: [{x: 1, y: 2, blur: 3, spread: 4, color: blue}, {y: 9}]
    face: back
    swipeDirections: [left, up]
    thickness: 3
    edgeColor: gray
    fontSize: 30
    animation:
      maximumRotationAngle: 20
      minimumSwipeDistance: 90
      minimumSwipeSpeed: 900
      relativeSwipeOverlayFadeDuration: 0.2
      relativeReverseSwipeOverlayFadeDuration: 0.3
      resetSpringDamping: 0.4
      totalResetDuration: 0.5
      totalReverseSwipeDuration: 0.6
      totalSwipeDuration: 0.8
      keepVelocity: true
    content:
      id: box
      if: true
      width: 50%
      height: 20
      minWidth: 1
      minHeight: 2
      maxWidth: 300px
      maxHeight: 40%
      aspectRatio: 3/2
      padding: [1, 2, 3]
      margin: [-4, auto]
      flexDirection: row-reverse
      justifyContent: space-evenly
      alignItems: baseline
      alignContent: center
      alignSelf: flex-end
      flexGrow: 2
      flexShrink: 3
      flexBasis: 10%
      flexWrap: wrap
      columnGap: 7
      rowGap: 6
      gap: 99
      position: absolute
      left: -1
      top: 2%
      right: 3
      bottom: 4
      opacity: 0.5
      rotate: -15
      clip: true
      fontFamily: [Brand, Noto Sans]
      fontSize: 48
      fontWeight: bold
      fontStyle: italic
      color: "{{accent}}"
      lineHeight: 1.5
      letterSpacing: -0.5
      textAlign: justify
      wordBreak: keep-all
      lang: ja
      textShadow: {x: 1, y: 1, blur: 2, color: black}
      textStroke: {width: 3, color: white}
      children:
        - {text: "{{name}}", maxLines: 2, minFontSize: 9, markup: false}
        - {image: a.png, fit: tile, focus: [0.25, 1], fallback: b.png}
    footer: {height: 200, opaque: true, text: foot}
    overlays: {left: {text: l}, right: {text: r}, up: {text: u}, down: {text: d}}
    back:
      text: back
      textTransform: uppercase
      wordSpacing: 2
      direction: rtl
      textWrap: balance
      whiteSpace: pre-line
      tabSize: 4
      overflowWrap: normal
      wordWrap: normal
      textOverflow: ellipsis
      lineClamp: 2
      textDecoration: underline red
      textDecorationLine: overline
      textDecorationStyle: wavy
      textDecorationColor: blue
      textDecorationThickness: 2
      textUnderlineOffset: 3
      textDecorationSkipInk: none
      fontVariantNumeric: tabular-nums
      fontFeatureSettings: ss01
      fontVariationSettings: wdth 75
      fontOpticalSizing: auto
      WebkitTextStroke: 1px red
      WebkitTextStrokeWidth: 2
      WebkitTextStrokeColor: blue
      WebkitTextFillColor: white
      paintOrder: stroke
      WebkitLineClamp: 3
      WebkitBoxOrient: vertical
      WebkitFontSmoothing: antialiased
      MozOsxFontSmoothing: grayscale
      textRendering: optimizeLegibility
  timeline:
    - wait: 0.5
    - flip
    - flip: {from: top, card: 1, perspective: 900, pullBack: false, shade: 0, duration: 2, curve: linear}
    - zoomFade: {card: 2, reverse: true, curve: [0.1, -0.5, 0.9, 1.5]}
    - tap: {card: 1}
    - swipe: up
    - swipe: {direction: right, animated: false, curve: {spring: 0.5}}
    - drag: {by: [10, -20], from: [1, 2], velocity: [3, 4], release: false}
    - drag: {path: [[0.1, 5, 6]]}
    - undo: {animated: false}
    - shift: -2
    - shift: {distance: 3, animated: false}
    - insert: {index: 1, position: 0, row: {name: Cy}}
    - append: {rows: [{name: Di}, {name: Ed}]}
    - delete: {indices: [0, 2]}
    - delete: {positions: [1]}
    - animate: {card: 0, to: {x: 1, y: 2, scale: 3, rotate: 4, opacity: 0.5}}
    - together: [undo, {wait: 1}]
  """
