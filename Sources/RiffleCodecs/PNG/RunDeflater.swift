internal import CCodecs

/// Deflates with Huffman codes and runs of zeros alone.
///
/// Filtered photos and gradients have few other repeats, and not looking for any is both faster and smaller.
/// What does repeat, such as text and tiles, goes to `matcher`.
struct RunDeflater: Deflater {
  private static let sampleStep = 7
  private static let endOfBlock = 256

  /// For each number of words, the match that copies a zero to the rest of them.
  private static let matches: [(symbol: Int, rest: riffle_code)] = (0...riffle_longest_run).map { words in
    let length = max(0, 8 * words - 4)
    let extraBits = max(0, Int.bitWidth - length.leadingZeroBitCount - 3)
    let distanceOfOne = riffle_code(0, bits: 1)
    return (
      257 + 4 * extraBits + length >> extraBits, riffle_code(length % (1 << extraBits), bits: extraBits) + distanceOfOne
    )
  }

  let matcher: any Deflater
  private let edges = ScratchBuffer<UInt32>()
  private let sampled = ScratchBuffer<UInt32>()
  private let output = ScratchBuffer<UInt8>()

  func deflate(_ input: UnsafeMutableBufferPointer<UInt8>) throws -> [UInt8] {
    let words = input.count / 8
    guard let bytes = input.baseAddress, words > 256 else { return try matcher.deflate(input) }
    riffle_find_runs(bytes, words, edges.reserve(words + 3))
    var (byteCounts, runCounts) = (
      [UInt32](repeating: 0, count: 256), [UInt32](repeating: 0, count: Self.matches.count)
    )
    let sampleCount = riffle_tally_words(
      bytes, words, edges.start, Self.sampleStep, &byteCounts, &runCounts, sampled.reserve(words))
    guard sampleCount * Self.sampleStep > words / 16 else { return try matcher.deflate(input) }

    var counts = byteCounts.map { Int($0) * Self.sampleStep } + repeatElement(0, count: 30)
    for (match, count) in zip(Self.matches, runCounts).dropFirst() {
      counts[0] += Int(count)
      counts[match.symbol] += Int(count)
    }
    let codes = HuffmanCode.codes(for: counts, longest: riffle_longest_code)
    if repeatsMuch(bytes, sampleCount: sampleCount, codes: codes) { return try matcher.deflate(input) }

    var writer = riffle_bit_writer(next: output.reserve(2 * input.count + 512), pending: riffle_code())
    writeHeader(for: codes, to: &writer)
    let runCodes = [riffle_code()] + Self.matches.dropFirst().map { codes[0] + codes[$0.symbol] + $0.rest }
    riffle_write_words(bytes, words, edges.start, codes, runCodes, &writer)
    for byte in input[(8 * words)...] { riffle_write_code(&writer, codes[Int(byte)]) }
    // An empty stored block brings the data to the end of a byte.
    riffle_write_code(&writer, codes[Self.endOfBlock] + riffle_code(0, bits: 3))
    riffle_write_code(
      &writer, riffle_code(0, bits: (8 - Int(writer.pending.count)) % 8) + riffle_code(0xFFFF_0000, bits: 32))
    return Array(UnsafeBufferPointer(start: output.start, count: writer.next - output.start))
  }

  /// Whether matches would save a good part of the bits of a few words, spread over the input.
  private func repeatsMuch(_ bytes: UnsafePointer<UInt8>, sampleCount: Int, codes: [riffle_code]) -> Bool {
    let (probes, shortestMatch, bitsInMatch) = (24, 4, 16)
    var (total, saved) = (0, 0)
    for probe in 1...probes {
      let word = bytes + 8 * Int(sampled.start[probe * sampleCount / (probes + 1)])
      func cost(of count: Int) -> Int { (0..<count).reduce(0) { $0 + Int(codes[Int(word[$1])].count) } }
      var length = 0
      if cost(of: 8) > bitsInMatch { riffle_longest_repeat(word, min(word - bytes, 8 << 10), &length) }
      total += cost(of: 8)
      saved += length < shortestMatch ? 0 : max(0, cost(of: length) - bitsInMatch)
    }
    return saved * 8 > total
  }

  private func writeHeader(for codes: [riffle_code], to writer: inout riffle_bit_writer) {
    let distanceLengths = [1, 1]
    let lengths = codes.map { Int($0.count) } + distanceLengths
    var counts = [Int](repeating: 0, count: riffle_longest_code + 1)
    for length in lengths { counts[length] += 1 }
    let lengthCodes = HuffmanCode.codes(for: counts, longest: 7)
    let order = [16, 17, 18, 0, 8, 7, 9, 6, 10, 5, 11, 4, 12, 3, 13, 2, 14, 1]
    let dynamicBlock = riffle_code(4, bits: 3)
    let sizes = riffle_code(codes.count - 257, bits: 5) + riffle_code(distanceLengths.count - 1, bits: 5)
    riffle_write_code(&writer, dynamicBlock + sizes + riffle_code(order.count - 4, bits: 4))
    for symbol in order {
      riffle_write_code(&writer, riffle_code(symbol < lengthCodes.count ? Int(lengthCodes[symbol].count) : 0, bits: 3))
    }
    for length in lengths { riffle_write_code(&writer, lengthCodes[length]) }
  }
}
