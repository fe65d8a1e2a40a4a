import FoundationEssentials
import RiffleCodecs
import RiffleCore
import RiffleSystem

/// Pictures in `data:` URIs. librsvg trusts their media type, reads few formats, and ignores orientation and colour
/// profiles, so all but the plainest are decoded here and handed on as PNG.
extension SVGRewriter {
  func rewritePicture(_ element: SVGElement, style: SVGStyle) throws {
    guard let link = element.link?.drop(while: \.isWhitespace), case let uri = String(link), Path.isDataURI(uri)
    else { return }
    let size: Size
    do {
      let file = try DataURI.bytes(of: uri)
      size =
        ImageFormat(sniffing: file) == .svg
        ? try embedDrawing(file, in: element, style: style) : try embedPixels(file, uri: uri, in: element, style: style)
    } catch let error as RiffleError where error.kind == .input {
      warn(of: "an embedded picture (\(error.diagnostics[0].message))")
      (element.link, isChanged) = (nil, true)
      return
    }
    guard element.kind == "image" else { return }
    // A side that is not given follows from the other one.
    let width = style.length(element.value("width"), of: style.viewport.width)
    let height = style.length(element.value("height"), of: style.viewport.height)
    guard width == nil || height == nil else { return }
    element.set("width", to: "\(width ?? height.map { $0 * size.width / size.height } ?? size.width)")
    element.set("height", to: "\(height ?? width.map { $0 * size.height / size.width } ?? size.height)")
    if width != nil || height != nil { isChanged = true }
  }

  /// Returns the picture's own size.
  private func embedPixels(_ file: [UInt8], uri: String, in element: SVGElement, style: SVGStyle) throws -> Size {
    let info = try ImageDecoder.info(of: file, limits: context.limits)
    if let remark = info.note { note("an embedded picture is drawn, but \(remark)") }
    // librsvg smooths every picture, so one with hard pixels is enlarged until the smoothing does not show.
    let isPixelated = ["pixelated", "crisp-edges", "optimizeSpeed"].contains(style["image-rendering"])
    let factor = isPixelated ? max(1, min(64, 1024 / max(info.width, info.height))) : 1
    try count(pixels: info.width * info.height * factor * factor)
    if try factor > 1 || !ImageDecoder.isPlain(file, limits: context.limits) {
      let room = try MemoryBudget.process.reserve(
        4 * info.width * info.height, for: .decoding, cancellation: context.cancellation)
      defer { withExtendedLifetime(room) {} }
      let bitmap = try ImageDecoder.decode(file, limits: context.limits)
      try embed(factor > 1 ? bitmap.enlarged(by: factor) : bitmap, in: element)
    } else if !uri.hasPrefix("data:image/\(info.format);") {
      embed(file, as: info.format, in: element)
    }
    return Size(width: Double(info.width), height: Double(info.height))
  }

  /// librsvg would draw an embedded SVG at its own size, however small, and then enlarge the pixels.
  private func embedDrawing(_ file: [UInt8], in element: SVGElement, style: SVGStyle) throws -> Size {
    var inner = context
    inner.depth += 1
    guard inner.depth <= 3 else { throw RiffleError.input("SVG files are embedded in each other over 3 deep") }
    let drawing = try PreparedSVG(file, context: inner)
    drawing.findings.unsupported.forEach(warn)
    drawing.findings.notes.forEach(note)
    findings.outsideReference = findings.outsideReference ?? drawing.findings.outsideReference
    let size = try context.engine.size(of: drawing.document, cancellation: context.cancellation)
    guard min(size.width, size.height) > 0 else { throw RiffleError.input("it has no size") }
    let share = (style.length(element.value("width"), of: style.viewport.width) ?? size.width) / style.viewport.width
    let longest = (2048 * share).clamped(to: 256...2048)
    let whole = PixelRect(covering: Rect(size: size).scaled(by: longest / max(size.width, size.height)))
    try count(pixels: whole.area)
    try budget.spend(whole.area / 4)
    let bitmap = try context.engine.draw(
      drawing.document, over: whole.rect, area: whole, cancellation: context.cancellation)
    try embed(bitmap, in: element)
    return size
  }

  /// librsvg holds all of a document's pictures at once, so together they are held to the limit of one.
  private func count(pixels: Int) throws {
    embeddedPixels += pixels
    try context.limits.check(.imagePixels, embeddedPixels, of: "the area of the embedded pictures")
  }

  private func embed(_ bitmap: Bitmap, in element: SVGElement) throws {
    embed(try PNGEncoder().encode(bitmap), as: .png, in: element)
  }

  func embed(_ file: [UInt8], as format: ImageFormat, in element: SVGElement) {
    (element.link, isChanged) = ("data:image/\(format);base64," + Data(file).base64EncodedString(), true)
  }
}

extension Bitmap {
  /// With each pixel as a square of `factor` pixels a side.
  fileprivate func enlarged(by factor: Int) -> Bitmap {
    var large: [UInt32] = []
    for y in 0..<height {
      let row = pixels[y * width..<(y + 1) * width].flatMap { repeatElement($0, count: factor) }
      for _ in 0..<factor { large += row }
    }
    return Bitmap(width: width * factor, height: height * factor, pixels: large)
  }
}
