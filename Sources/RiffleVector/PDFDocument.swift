internal import CCairo
import RiffleCore
import RiffleSystem

/// A PDF. Each page goes to a temporary file as it is added. Only the last step, in libqpdf, holds every object.
package final class PDFDocument: VectorDocument {
  /// What most readers allow along a side of a page, in PostScript's points.
  private static let longestSide = 14_400.0

  private let file: TemporaryFile
  private let surface: Surface
  private let painter: VectorPainter
  private var boxes: [PageBoxes?] = []

  package init() throws {
    file = try TemporaryFile()
    surface = Surface(owning: cairo_pdf_surface_create(file.path, 1, 1))
    // With no date in it, the same input gives the same bytes.
    cairo_pdf_surface_set_metadata(surface.handle, CAIRO_PDF_METADATA_CREATE_DATE, "")
    cairo_pdf_surface_set_metadata(surface.handle, CAIRO_PDF_METADATA_CREATOR, "Riffle")
    painter = VectorPainter(on: surface)
  }

  package func add(_ page: VectorPage) throws {
    let media = Rect(size: page.size).scaled(by: page.printScale)
    guard max(media.width, media.height) <= Self.longestSide else {
      throw RiffleError.input(
        "a PDF's page is at most 200 inches on a side", remedy: "raise the scene's `dpi`, or use png")
    }
    cairo_pdf_surface_set_size(surface.handle, media.width, media.height)
    let resolution = (page.dpi ?? 96) * page.scale
    cairo_surface_set_fallback_resolution(surface.handle, resolution, resolution)
    try painter.draw(page, unit: page.printScale)
    cairo_show_page(painter.canvas.context)
    try painter.canvas.check()
    boxes.append(page.trimBox.map { PageBoxes(bleed: media, trim: $0.scaled(by: page.printScale)) })
  }

  package func finish(write: ([UInt8]) throws -> Void) throws {
    cairo_surface_finish(surface.handle)
    try surface.check()
    // Cairo names a picture in a page's resources once for each use, which PDF forbids. Copying the file mends that too.
    try PageBoxes.adding(boxes, to: file).read(write)
  }
}
