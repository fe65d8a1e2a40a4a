canvas: {width: 30, height: 30}
copies: 3
arrange: grid
grid: {columns: 2, gap: 1, insets: [2, 1]}
card: {width: 9, height: 9, background: red}
timeline:
  - tap: {card: 1}
  - together: [{wait: 1}, {animate: {card: 0, curve: [0.1, -0.5, 0.9, 1.5], to: {x: 1, scale: 3, rotate: 4, opacity: 0.5}}}]
