internal import CCairo
import RiffleCore
import RiffleSystem
import RiffleViews

/// Reads the fonts that scenes bring, and keeps those in recent use. They stay in memory and are never installed.
package final class FontStore: ReclaimableCache {
  private static let extensions = ["ttf", "otf", "ttc", "otc", "woff", "woff2"]
  private static let budget = 32 << 20
  private let cache = Monitor(LRUCache<[ExactString], (faces: [FontFace], cost: Int)>(budget: FontStore.budget))

  package var byteCount: Int { cache.update { $0.totalCost } }

  package init() { MemoryBudget.process.add(self) }

  package func removeAll() { cache.update { $0.removeAll() } }

  /// The faces in `entries`, each a file or a folder.
  package func fonts(in entries: [FontFile], files: any FileSource, limits: Limits) throws -> FontSet {
    guard !entries.isEmpty else { return .empty }
    var (all, spent) = ([FontFace](), 0)
    for entry in entries {
      try AllowedRange(1...1000).check(entry.weight, "the weight of \(entry.path.quoted)")
      for path in try Self.paths(in: entry.path, files: files) {
        all += try faces(inFile: path, files: files, limits: limits, spent: &spent).map { $0.described(by: entry) }
      }
    }
    return FontSet(all)
  }

  private static func paths(in path: String, files: any FileSource) throws -> [String] {
    guard let inside = try files.files(under: path) else { return [path] }
    let fonts = inside.filter { extensions.contains(Path.fileExtension(of: $0)) && !Path.name(of: $0).hasPrefix(".") }
    guard !fonts.isEmpty else {
      throw RiffleError.input("the folder \(path.quoted) holds no font", remedy: "add TTF, OTF or WOFF2 files to it")
    }
    return fonts.map { Path.join(path, $0) }
  }

  /// `spent` is what the scene's fonts so far cost. The cache makes room for them all, or it would keep none in time.
  private func faces(inFile path: String, files: any FileSource, limits: Limits, spent: inout Int) throws -> [FontFace]
  {
    let key = files.version(of: path).map { [ExactString(path), ExactString($0)] }
    if let key, let kept = cache.update({ $0.value(for: key) }) {
      spent += kept.cost
      return kept.faces
    }
    let bytes = try files.contents(of: path, within: .imageBytes, of: limits)
    var (faces, cost) = try Self.read(bytes, from: path, limits: limits)
    guard !faces.isEmpty else {
      throw RiffleError.input(
        "\(path.quoted) is not a font, or is damaged", remedy: "use a TTF, OTF, WOFF or WOFF2 file")
    }
    for index in faces.indices { faces[index].mendThinWeight() }
    cost += 256 << 10
    spent += cost
    guard let key else { return faces }
    cache.update { [faces, cost, spent] cache in
      cache.budget = max(Self.budget, spent + spent / 2)
      cache.insert((faces, cost), for: key, cost: cost)
    }
    return faces
  }

  /// FreeType names the faces, and unpacks WOFF, which HarfBuzz cannot read.
  private static func read(_ bytes: [UInt8], from path: String, limits: Limits) throws -> ([FontFace], size: Int) {
    let isPacked = bytes.starts(with: "wOF".utf8)
    if isPacked {
      let unpackedSize = bytes.dropFirst(16).prefix(4).reduce(0) { $0 << 8 | Int($1) }
      try limits.check(.imageBytes, unpackedSize, of: "\(path.quoted), once unpacked,")
    }
    var library: FT_Library?
    guard FT_Init_FreeType(&library) == 0 else { throw RiffleError.system("cannot start FreeType") }
    defer { FT_Done_FreeType(library) }
    var (faces, blob, count) = ([FontFace](), OpaquePointer?.none, 1)
    defer { hb_blob_destroy(blob) }
    bytes.withUnsafeBufferPointer { file in
      for index in 0..<(isPacked ? 1 : 64) where index < count {
        var face: FT_Face?
        guard FT_New_Memory_Face(library, file.baseAddress, file.count, index, &face) == 0, let face else { return }
        defer { FT_Done_Face(face) }
        count = face.pointee.num_faces
        blob = blob ?? wholeFile(of: face, wasPacked: isPacked)
        guard blob != nil, let pattern = FcFreeTypeQueryFace(face, path, UInt32(index), nil) else { return }
        defer { FcPatternDestroy(pattern) }
        let isVariable = face.pointee.face_flags & FT_FACE_FLAG_MULTIPLE_MASTERS != 0
        FontFace(pattern: FontPattern(pointer: pattern), file: path, isVariable: isVariable, blob: blob)
          .map { faces.append($0) }
      }
    }
    return (faces, Int(hb_blob_get_length(blob ?? hb_blob_get_empty())))
  }

  private static func wholeFile(of face: FT_Face, wasPacked: Bool) -> OpaquePointer? {
    var length = FT_ULong()
    guard FT_Load_Sfnt_Table(face, 0, 0, nil, &length) == 0, length < 1 << 31 else { return nil }
    var bytes = [UInt8](repeating: 0, count: Int(length))
    guard FT_Load_Sfnt_Table(face, 0, 0, &bytes, &length) == 0 else { return nil }
    if wasPacked { mendEndOfLastGlyph(in: &bytes) }
    return bytes.withUnsafeBytes {
      hb_blob_create($0.bindMemory(to: CChar.self).baseAddress, UInt32(length), HB_MEMORY_MODE_DUPLICATE, nil, nil)
    }
  }

  /// FreeType 2.12 unpacks WOFF2 with a `loca` table that ends past `glyf`, and HarfBuzz then drops the last glyph.
  private static func mendEndOfLastGlyph(in font: inout [UInt8]) {
    func number(at offset: Int, size: Int) -> Int {
      font.dropFirst(offset).prefix(size).reduce(0) { $0 << 8 | Int($1) }
    }
    func table(_ name: String) -> (offset: Int, length: Int)? {
      let entry = (0..<number(at: 4, size: 2)).map { 12 + 16 * $0 }.first { font.dropFirst($0).starts(with: name.utf8) }
      return entry.map { (number(at: $0 + 8, size: 4), number(at: $0 + 12, size: 4)) }
    }
    guard font.starts(with: [0, 1, 0, 0]), let head = table("head"), let glyphs = table("glyf"),
      let places = table("loca")
    else { return }
    let (size, end) = number(at: head.offset + 50, size: 2) == 0 ? (2, glyphs.length / 2) : (4, glyphs.length)
    let last = places.offset + places.length - size
    guard last >= 0, last + size <= font.count else { return }
    for byte in 0..<size { font[last + byte] = UInt8(truncatingIfNeeded: end >> (8 * (size - 1 - byte))) }
  }
}
