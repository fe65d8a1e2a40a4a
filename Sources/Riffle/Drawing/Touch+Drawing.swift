import RiffleRaster

extension Touch {
  /// Draws a pale disc with a soft shadow, which shows on light and dark cards alike. `scale` is pixels to the point.
  func draw(on canvas: inout Layer, scale: Double, painter: Painter) throws {
    let diameter = min(2 * radius * scale, 1024)
    let disc = RoundedRect(
      Size(width: diameter, height: diameter).pixels(scale: 1), corners: Corners(.percent(50)), scale: 1)
    let commands =
      try DisplayList.shadows([Shadow(y: diameter / 24, blur: diameter / 5)], under: disc, scale: 1)
      + DisplayList.background([.color(Color(hex: 0xFFFFFF, opacity: 0.55))], of: disc, scale: 1)
      + DisplayList.border(Border(width: diameter / 28, color: .white), of: disc, scale: 1)
    var marker = Layer(frame: commands.bounds)
    try painter.paint(commands, on: &marker)
    canvas.draw(marker, through: .translation(center * scale - disc.frame.rect.center), opacity: opacity)
  }
}
