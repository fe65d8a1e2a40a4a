/// More steps for the timeline of ``everyKey``, with the keys for views, variables and several targets.
let everyMotionStep = """
    - animate: {card: all, from: {scaleX: 2, scaleY: 3}, to: {rotateX: 4, rotateY: {spread: [5, 6]}}, stagger: 0.1}
    - sequence: [{animate: {view: title, to: {y: 1}, delay: 0.2}}]
    - repeat: {times: 2, steps: [{animate: {var: accent, to: red}}]}
  """
