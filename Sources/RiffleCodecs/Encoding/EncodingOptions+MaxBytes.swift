import RiffleCore

extension EncodingOptions {
  /// Encodes at the chosen quality or, if that is past `maxBytes`, at the highest lower one that is not.
  func bestThatFits(defaultQuality: Int, encode: (_ quality: Int) throws -> [UInt8]) throws -> Encoded {
    var tooHigh = quality ?? defaultQuality
    var best = try encode(tooHigh)
    guard let maxBytes, best.count > maxBytes else { return Encoded(bytes: best) }
    var (fitting, smallest) = (0, best.count)
    best = []
    while tooHigh - fitting > 1 {
      let middle = (fitting + tooHigh) / 2
      let bytes = try encode(middle)
      smallest = min(smallest, bytes.count)
      if bytes.count <= maxBytes { (fitting, best) = (middle, bytes) } else { tooHigh = middle }
    }
    guard fitting > 0 else { throw Self.doesNotFit(in: maxBytes, smallest: smallest) }
    let note = Diagnostic(.note, "the quality was lowered to \(fitting) to fit in \(maxBytes.counting("byte"))")
    return Encoded(bytes: best, notes: [note])
  }

  static func doesNotFit(in maxBytes: Int, smallest: Int) -> RiffleError {
    .input(
      "the file does not fit in \(maxBytes.counting("byte")): the smallest reached is \(smallest.counting("byte"))",
      remedy: "raise \(option: "max-bytes"), or lower \(option: "scale") or an animation's \(option: "fps")")
  }
}
