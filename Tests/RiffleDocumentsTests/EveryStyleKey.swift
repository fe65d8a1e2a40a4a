/// A scene that uses every key of CSS's boxes and paint.
let everyStyleKey = """
  canvas: {width: 9, height: 9}
  card:
    content:
      children:
      - {image: a.png, objectFit: none, objectPosition: top, imageRendering: pixelated, tint: red}
      - {
        marginTop: 1em, paddingTop: 2%, borderTop: 1px dashed,
        borderTopWidth: 2, borderTopStyle: dotted, borderTopColor: red,
        marginRight: 1em, paddingRight: 2%, borderRight: 1px dashed,
        borderRightWidth: 2, borderRightStyle: dotted, borderRightColor: red,
        marginBottom: 1em, paddingBottom: 2%, borderBottom: 1px dashed,
        borderBottomWidth: 2, borderBottomStyle: dotted, borderBottomColor: red,
        marginLeft: 1em, paddingLeft: 2%, borderLeft: 1px dashed,
        borderLeftWidth: 2, borderLeftStyle: dotted, borderLeftColor: red,
        marginInline: 1em, paddingInline: 2%, borderInline: 1px dashed,
        borderInlineWidth: 2, borderInlineStyle: dotted, borderInlineColor: red,
        marginBlock: 1em, paddingBlock: 2%, borderBlock: 1px dashed,
        borderBlockWidth: 2, borderBlockStyle: dotted, borderBlockColor: red,
        borderWidth: 1 2, borderStyle: double, borderColor: red blue, borderTopLeftRadius: 1, borderTopRightRadius: 2 3,
        borderBottomRightRadius: 4%, borderBottomLeftRadius: 1mm, boxShadow: inset 0 1px red, shadow: {inset: true},
        outline: 1px red, outlineWidth: 2, outlineStyle: dashed, outlineColor: blue, outlineOffset: -1,
        style: 'top: 1px', display: flex, inset: 0 auto, flex: 1, flexFlow: row wrap, order: 1, zIndex: -1,
        boxSizing: content-box, overflow: hidden, overflowX: auto, overflowY: scroll, visibility: hidden,
        backgroundColor: red, backgroundImage: url(a.png), backgroundSize: cover, backgroundPosition: left,
        backgroundRepeat: round, backgroundOrigin: content-box, backgroundClip: text, WebkitBackgroundClip: text,
        mask: url(a.png), maskImage: url(b.png), maskSize: 9, maskPosition: 1 2, maskRepeat: space,
        maskComposite: intersect, clipPath: circle(), filter: blur(1px), backdropFilter: invert(), mixBlendMode: hue,
        isolation: isolate, transform: skew(1deg), transformOrigin: top, translate: 1 2, scale: 2}
  """
