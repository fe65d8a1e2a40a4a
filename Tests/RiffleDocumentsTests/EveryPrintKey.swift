/// A scene that uses every key for print.
let everyPrintKey = """
  dpi: 300
  card: {width: 2.5in, height: 3.5in, bleed: 0.125in, safe: 0.125in}
  pages:
    home: {size: A4, landscape: true, margin: 5mm, gap: 1mm, marks: true, bleed: true, backs: duplex, flip: short}
    table: {columns: 10, rows: 7, backs: separate, maxSide: 4096}
  """
