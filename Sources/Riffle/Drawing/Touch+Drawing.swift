import RiffleDisplay
import RiffleImages
import RiffleRaster

extension Touch {
  /// Draws a pale disc with a soft shadow, which shows on light and dark cards alike. `scale` is pixels to the point.
  func draw(on canvas: inout Layer, scale: Double, painter: Painter, pictures: PictureLoader) throws {
    let diameter = min(2 * radius * scale, 1024)
    let disc = BoxShape(Size(width: diameter, height: diameter).pixels(scale: 1).rect, corners: Corners(.percent(50)))
    let items: [DisplayItem] = [
      .boxShadow(disc, Shadow(y: diameter / 24, blur: diameter / 5)),
      .fill(disc, .color(Color(hex: 0xFFFFFF, opacity: 0.55))),
      .border(disc, Border(width: diameter / 28, color: .white)),
    ]
    let commands = try RasterPass.commands(for: items, scale: 1, pictures: pictures)
    var marker = Layer(frame: commands.bounds)
    try painter.paint(commands, on: &marker)
    canvas.draw(marker, through: .translation(center * scale - disc.frame.center), opacity: opacity)
  }
}
