canvas: {width: 30, height: 30}
data: [{a: 1}, {a: 2}, {a: 3}]
arrange: stack
showTouches: true
stack: {visible: 2, scale: 0.9, offset: [1, 2], insets: 2}
card: {background: red, overlays: {left: {background: blue}}, animation: {minimumSwipeSpeed: 90}}
timeline:
  - drag: {by: [-9, 2], from: [1, 2], velocity: [3, 4]}
  - undo
  - drag: {path: [[0.1, 5, 6]]}
  - swipe: left
  - shift: -2
  - insert: {index: 1, position: 0, row: {a: 4}}
  - append: {rows: [{a: 5}]}
  - delete: {indices: [0, 2]}
