/// Where an animation is written while it is encoded, so that it is never in memory whole.
package protocol OutputFile: AnyObject {
  func write(_ bytes: [UInt8], at offset: Int) throws
  /// Ends the file, dropping whatever an earlier attempt left beyond `size`.
  func finish(size: Int) throws
}

/// A file that grows at its end, in memory or through to an output.
struct FileBuilder {
  /// What has not gone to the output yet.
  var tail: [UInt8]
  private let output: (any OutputFile)?
  private var written = 0

  init(_ opening: [UInt8], output: (any OutputFile)?) { (tail, self.output) = (opening, output) }

  var size: Int { written + tail.count }

  /// Call between frames, with the share of them that is done.
  mutating func makeRoom(done: Int, of total: Int) throws {
    if let output {
      try output.write(tail, at: written)
      written = size
      tail.removeAll(keepingCapacity: true)
    } else if size > 4 << 20, tail.capacity - size < size / 8 {
      // Growing by doubling would hold a large file twice. Room that is never used takes no memory.
      tail.reserveCapacity(min(2 * size * total / done, 1 << 30))
    }
  }

  /// Corrects the first bytes to `opening`. Returns the file, or nothing if it went to the output.
  mutating func finish(opening: [UInt8] = []) throws -> [UInt8] {
    guard let output else {
      tail.replaceSubrange(opening.indices, with: opening)
      return tail
    }
    try output.write(tail, at: written)
    try output.write(opening, at: 0)
    try output.finish(size: size)
    return []
  }
}
