# One view a line, on 96 × 72 points. A name that starts with backdrop or blend has stripes under it.
units-absolute: {style: "flex: none; width: 0.5in; height: 8mm; margin-left: 12pt; margin-top: 0.2cm; background: teal"}
units-font: {style: "flex: none; font-size: 20px; width: 2.5em; height: 2rem; border: 0.2em solid navy; border-radius: 0.5em"}
units-calc: {style: "flex: none; width: calc(100% - 1rem); height: clamp(10px, 50%, 30px); margin-left: max(4px, 12.5%); background: teal"}
color-current: {style: "color: crimson; border: 4px solid; box-shadow: 4px 4px; background: color-mix(in srgb, currentColor 20%, white)"}
color-oklch: {style: "background: oklch(70% 0.12 200); border: 12px solid oklab(0.6 0.1 0.1 / 0.5)"}
color-lab: {style: "background: lab(60 40 -30); border: 12px solid; border-color: lch(70 40 120) hwb(30 10% 20%) color(display-p3 0.3 0.5 0.7) color(srgb-linear 0.2 0.1 0.6)"}
color-mix: {style: "background: color-mix(in oklch, red 30%, blue); border: 12px solid color-mix(in oklab, teal, transparent 40%)"}
display-none: {style: "display: flex", children: [{style: "flex: 1; background: red"}, {style: "display: none; flex: 1; background: blue"}, {style: "flex: 1; background: gold"}]}
order: {style: "display: flex", children: [{style: "flex: 1; order: 2; background: red"}, {style: "flex: 2; background: blue"}, {style: "flex: 1; order: -1; background: gold"}]}
z-index: {children: [{style: "position: absolute; width: 36px; height: 28px; z-index: 2; background: red"}, {style: "position: absolute; width: 36px; height: 28px; left: 14px; top: 10px; z-index: 1; background: blue"}, {style: "position: absolute; width: 36px; height: 28px; left: 28px; top: 20px; background: gold"}]}
z-index-nested: {children: [{style: "position: absolute; width: 36px; height: 28px; overflow: hidden", children: [{style: "flex: none; height: 99px; z-index: 1; background: red"}]}, {style: "position: absolute; width: 36px; height: 28px; left: 14px; top: 10px; background: blue"}]}
z-index-context: {children: [{style: "position: absolute; width: 36px; height: 28px; opacity: 0.9", children: [{style: "flex: 1; z-index: 9; background: red"}]}, {style: "position: absolute; width: 36px; height: 28px; left: 14px; top: 10px; background: blue"}]}
z-index-negative: {style: "background: gold", children: [{style: "position: absolute; width: 36px; height: 28px; left: -8px; top: -8px; z-index: -1; background: red"}]}
overflow: {style: "overflow: hidden; border: 4px solid navy; border-radius: 16px", children: [{style: "position: absolute; width: 36px; height: 28px; left: -9px; top: -9px; background: red"}]}
visibility: {style: "visibility: hidden; background: red; display: flex", children: [{style: "flex: 1; background: blue"}, {style: "flex: 1; visibility: visible; background: gold"}]}
background-color: {style: "background-image: linear-gradient(red, transparent); background-color: gold"}
gradient-repeating-linear: {style: "background: repeating-linear-gradient(45deg, navy 0 6px, gold 6px 14px)"}
gradient-repeating-radial: {style: "background: repeating-radial-gradient(circle at 30% 40%, navy 4px, gold 20px)"}
gradient-conic: {style: "background: conic-gradient(from 30deg at 40% 60%, red, gold 90deg, teal 60%, red)"}
gradient-repeating-conic: {style: "background: repeating-conic-gradient(navy 0 25%, gold 0 50%) 0 0 / 24px 24px"}
gradient-oklab: {style: "background: linear-gradient(to right in oklab, blue, yellow)"}
gradient-modern-colors: {style: "background: linear-gradient(to right, oklch(55% 0.2 260), oklch(85% 0.15 90))"}
gradient-longer-hue: {style: "background: linear-gradient(90deg in hsl longer hue, red, orange)"}
gradient-midpoint: {style: "background: linear-gradient(90deg, black, 35%, white)"}
gradient-calc: {style: "background: radial-gradient(circle 20px at right 20px top 16px, red calc(100% - 8px), navy)"}
gradient-under-border: {style: "background: linear-gradient(90deg, red, gold, teal, blue); border: 14px solid rgb(0 0 0 / 20%)"}
gradient-under-opaque-border: {style: "background: linear-gradient(90deg, red, gold, teal, blue); border: 14px solid black"}
background-dots: {style: "background-image: radial-gradient(navy 3px, transparent 4px); background-size: 12px 12px"}
background-grid: {style: "background-image: linear-gradient(red 2px, transparent 2px), linear-gradient(90deg, blue 2px, transparent 2px); background-size: 16px 16px, 20px 20px"}
background-url: {style: "background-image: url(paint.png)"}
background-cover: {style: "background: url(paint.png) right / cover"}
background-contain: {style: "background: url(paint.png) center / contain no-repeat gold"}
background-size: {style: "background-image: url(paint.png); background-size: 50% auto"}
background-position: {style: "background-image: url(paint.png); background-position: right 6px bottom 4px; background-repeat: no-repeat"}
background-repeat-x: {style: "background: url(paint.png) 5px 50% repeat-x"}
background-space: {style: "background-image: url(paint.png); background-repeat: space; background-size: 20px"}
background-round: {style: "background-image: url(paint.png); background-repeat: round; background-size: 20px 20px"}
background-large-tile: {style: "background: linear-gradient(90deg, red, gold, teal, blue) -270px 0 / 300px 300px"}
background-origin: {style: "padding: 8px; border: 4px solid #0003; background: url(paint.png) no-repeat; background-origin: content-box"}
background-clip: {style: "padding: 6px; border: 6px solid #0003; border-radius: 20px; background: teal; background-clip: content-box"}
background-two-boxes: {style: "border: 6px solid transparent; border-radius: 16px; background: linear-gradient(white, white) padding-box, linear-gradient(90deg, red, gold, teal, blue) border-box"}
text-clip: {style: "font-size: 40px; line-height: 48px; font-weight: 900; color: transparent; background: linear-gradient(90deg, red, gold, teal, blue); background-clip: text", text: Hill}
text-clip-child: {style: "font-size: 40px; line-height: 48px; font-weight: 900; color: transparent; background: linear-gradient(90deg, red, gold, teal, blue); -webkit-background-clip: text", children: [{text: Hill}]}
border-one-side: {style: "border-left: 6px solid teal; background: #eee"}
border-sides: {style: "border-style: solid; border-width: 4px 8px 12px 16px; border-color: red gold teal blue"}
border-sides-round: {style: "border: 8px solid; border-color: red gold teal blue; border-radius: 20px"}
border-top-round: {style: "border-top: 8px solid red; border-radius: 16px; background: #ddd"}
border-inline: {style: "border-inline: 6px solid red; border-block-width: 2px; border-block-color: blue"}
border-dashed: {style: "border: 4px dashed navy"}
border-dashed-thin: {style: "border: 2px dashed navy; background: gold"}
border-dashed-round: {style: "border: 4px dashed navy; border-radius: 14px"}
border-dotted: {style: "border: 6px dotted navy"}
border-dotted-thin: {style: "border-bottom: 3px dotted navy"}
border-dotted-round: {style: "border: 6px dotted navy; border-radius: 50%"}
border-double: {style: "border: 9px double navy; border-radius: 12px"}
radius-corners: {style: "background: teal; border-top-left-radius: 30px; border-bottom-right-radius: 40px 12px"}
radius-elliptical: {style: "background: teal; border: 4px solid navy; border-radius: 40px 10px / 12px 30px"}
outline: {style: "background: gold; border-radius: 8px; outline: 3px solid navy; outline-offset: 4px"}
shadow-spread-small-radius: {style: "margin: 8px; background: gold; border-radius: 2px; box-shadow: 0 0 0 18px navy"}
shadow-spread-circle: {style: "margin: 14px 26px; background: gold; border-radius: 50%; box-shadow: 0 0 0 22px navy"}
shadow-inset: {style: "background: gold; border-radius: 12px; box-shadow: inset 4px 6px 10px navy"}
shadow-inset-spread: {style: "border: 4px solid red; border-radius: 16px; box-shadow: 0 0 0 6px navy inset, 0 4px 6px black"}
transform-translate: {style: "background: linear-gradient(90deg, red, gold, teal, blue); transform: translate(-12.5%, 8px)"}
transform-scale: {style: "background: linear-gradient(90deg, red, gold, teal, blue); transform: scale(-1, 0.5)"}
transform-skew: {style: "background: linear-gradient(90deg, red, gold, teal, blue); transform: skew(-15deg, 5deg)"}
transform-order: {style: "background: linear-gradient(90deg, red, gold, teal, blue); transform: scale(0.5) rotate(30deg) translateX(40px)"}
transform-matrix: {style: "background: linear-gradient(90deg, red, gold, teal, blue); transform: matrix(0.8, 0.2, -0.3, 0.7, 4, -2)"}
transform-origin: {style: "background: linear-gradient(90deg, red, gold, teal, blue); rotate: 10deg; transform-origin: left top"}
transform-parts: {style: "background: linear-gradient(90deg, red, gold, teal, blue); translate: 10px 4px; rotate: 90deg; scale: 0.75 0.5"}
text-scaled: {style: "font-size: 10px; line-height: 12px; font-weight: 900; transform: scale(4); transform-origin: 0 0", text: Hill}
filter-blur: {style: "background: linear-gradient(90deg, red, gold, teal, blue); filter: blur(2px)"}
filter-blur-wide: {style: "background: linear-gradient(90deg, red, gold, teal, blue); filter: blur(9px)"}
filter-brightness: {style: "background: linear-gradient(90deg, red, gold, teal, blue); filter: brightness(1.5)"}
filter-contrast: {style: "background: linear-gradient(90deg, red, gold, teal, blue); filter: contrast(40%)"}
filter-grayscale: {style: "background: linear-gradient(90deg, red, gold, teal, blue); filter: grayscale(0.8)"}
filter-invert: {style: "background: linear-gradient(90deg, red, gold, teal, blue); filter: invert(0.8)"}
filter-opacity: {style: "background: linear-gradient(90deg, red, gold, teal, blue); filter: opacity(40%)"}
filter-saturate: {style: "background: linear-gradient(90deg, red, gold, teal, blue); filter: saturate(0.4)"}
filter-sepia: {style: "background: linear-gradient(90deg, red, gold, teal, blue); filter: sepia(1)"}
filter-hue-rotate: {style: "background: linear-gradient(90deg, red, gold, teal, blue); filter: hue-rotate(120deg)"}
filter-chain: {style: "background: linear-gradient(90deg, red, gold, teal, blue); filter: brightness(3) blur(1px) contrast(0.5)"}
filter-drop-shadow: {style: "border: 6px solid gold; border-radius: 50%; filter: drop-shadow(4px 5px 2px navy)"}
backdrop-blur: {style: "border-radius: 14px; background: #fff4; backdrop-filter: blur(3px)"}
backdrop-blur-wide: {style: "backdrop-filter: blur(12px) saturate(1.8)"}
backdrop-faded: {style: "opacity: 0.7; backdrop-filter: invert(1)"}
backdrop-under-effects: {style: "background: #00f8; opacity: 0.8; filter: sepia(1); mix-blend-mode: multiply; backdrop-filter: invert(1)"}
backdrop-in-clip: {style: "overflow: hidden; border-radius: 20px", children: [{style: "flex: 1; backdrop-filter: grayscale(1)"}]}
backdrop-in-transform: {style: "transform: translate(6px, 4px)", children: [{style: "flex: 1; backdrop-filter: invert(1)"}]}
backdrop-root: {style: "opacity: 0.9; padding: 8px", children: [{style: "flex: 1; border: 2px solid; backdrop-filter: invert(1)"}]}
blend-multiply: {style: "background: linear-gradient(#d34, #2b8c, #46e); mix-blend-mode: multiply"}
blend-screen: {style: "background: linear-gradient(#d34, #2b8c, #46e); mix-blend-mode: screen"}
blend-overlay: {style: "background: linear-gradient(#d34, #2b8c, #46e); mix-blend-mode: overlay"}
blend-darken: {style: "background: linear-gradient(#d34, #2b8c, #46e); mix-blend-mode: darken"}
blend-lighten: {style: "background: linear-gradient(#d34, #2b8c, #46e); mix-blend-mode: lighten"}
blend-color-dodge: {style: "background: linear-gradient(#d34, #2b8c, #46e); mix-blend-mode: color-dodge"}
blend-color-burn: {style: "background: linear-gradient(#d34, #2b8c, #46e); mix-blend-mode: color-burn"}
blend-hard-light: {style: "background: linear-gradient(#d34, #2b8c, #46e); mix-blend-mode: hard-light"}
blend-soft-light: {style: "background: linear-gradient(#d34, #2b8c, #46e); mix-blend-mode: soft-light"}
blend-difference: {style: "background: linear-gradient(#d34, #2b8c, #46e); mix-blend-mode: difference"}
blend-exclusion: {style: "background: linear-gradient(#d34, #2b8c, #46e); mix-blend-mode: exclusion"}
blend-hue: {style: "background: linear-gradient(#d34, #2b8c, #46e); mix-blend-mode: hue"}
blend-saturation: {style: "background: linear-gradient(#d34, #2b8c, #46e); mix-blend-mode: saturation"}
blend-color: {style: "background: linear-gradient(#d34, #2b8c, #46e); mix-blend-mode: color"}
blend-luminosity: {style: "background: linear-gradient(#d34, #2b8c, #46e); mix-blend-mode: luminosity"}
blend-in-clip: {style: "overflow: hidden; border-radius: 20px", children: [{style: "flex: 1; background: white; mix-blend-mode: difference"}]}
blend-isolated: {style: "isolation: isolate; border-left: 20px solid red", children: [{style: "flex: 1; margin-left: -10px; background: gold; mix-blend-mode: difference"}]}
mask-gradient: {style: "background: linear-gradient(90deg, red, gold, teal, blue); mask-image: linear-gradient(black, transparent)"}
mask-picture: {style: "background: linear-gradient(90deg, red, gold, teal, blue); mask-image: url(paint.png); mask-size: 36px 36px; mask-position: center; mask-repeat: no-repeat"}
mask-layers: {style: "background: navy; box-shadow: 0 0 0 9px red; mask: radial-gradient(black 4px, transparent 5px) 0 0 / 12px 12px, linear-gradient(90deg, black, transparent 50%)"}
mask-rounded: {style: "border-radius: 20px; mask-image: linear-gradient(black, #0004)", children: [{style: "flex: 1; background: red"}]}
mask-intersect: {style: "background: navy; mask-image: linear-gradient(black, transparent), linear-gradient(90deg, black, transparent); mask-composite: intersect"}
clip-circle: {style: "background: linear-gradient(90deg, red, gold, teal, blue); clip-path: circle(40% at 30% 50%)"}
clip-ellipse: {style: "background: linear-gradient(90deg, red, gold, teal, blue); clip-path: ellipse(closest-side 20px)"}
clip-inset: {style: "background: linear-gradient(90deg, red, gold, teal, blue); box-shadow: 0 0 0 9px black; clip-path: inset(-4px 25% 8px 0 round 12px)"}
clip-polygon: {style: "background: linear-gradient(90deg, red, gold, teal, blue); clip-path: polygon(evenodd, 50% 0, 80% 100%, 0 35%, 100% 35%, 20% 100%)"}
object-fill: {style: "flex: none; width: 72px; height: 48px; background: #ddd; object-fit: fill", image: paint.png}
object-contain: {style: "flex: none; width: 72px; height: 48px; background: #ddd; object-fit: contain", image: paint.png}
object-cover: {style: "flex: none; width: 72px; height: 48px; background: #ddd; object-fit: cover", image: paint.png}
object-none: {style: "flex: none; width: 72px; height: 48px; background: #ddd; object-fit: none", image: paint.png}
object-scale-down: {style: "flex: none; width: 72px; height: 48px; background: #ddd; object-fit: scale-down", image: paint.png}
object-position: {style: "flex: none; width: 72px; height: 48px; object-fit: contain; object-position: right top", image: paint.png}
object-position-cover: {style: "flex: none; width: 72px; height: 48px; object-fit: cover; object-position: 0 100%; border-radius: 12px", image: paint.png}
image-pixelated: {style: "flex: none; width: 72px; height: 48px; object-fit: fill; image-rendering: pixelated", image: paint.png}
