internal import CCodecs

/// Deflates with Huffman codes and runs of zeros alone.
///
/// Filtered photos and gradients have few other repeats, and not looking for any is both faster and smaller.
/// What does repeat, such as text and tiles, goes to `matcher`.
struct RunDeflater: Deflater {
  private static let (endOfBlock, longestMatch) = (256, 285)
  private static let distanceOfOne = riffle_code(0, bits: 1)

  /// For each number of words from one, the match that copies a zero to the rest of them.
  private static let matches: [(symbol: Int, rest: riffle_code)] = (1...riffle_longest_run).map { words in
    let length = 8 * words - 4
    let extraBits = max(0, Int.bitWidth - length.leadingZeroBitCount - 3)
    return (
      257 + 4 * extraBits + length >> extraBits, riffle_code(length % (1 << extraBits), bits: extraBits) + distanceOfOne
    )
  }

  let matcher: any Deflater
  private let words = ScratchBuffer<UInt64>()
  private let places = ScratchBuffer<UInt32>()
  private let output = ScratchBuffer<UInt8>()

  func deflate(_ input: UnsafeMutableBufferPointer<UInt8>) throws -> [UInt8] {
    let wordCount = input.count / 8
    guard let bytes = input.baseAddress, wordCount > 256 else { return try matcher.deflate(input) }
    var list = riffle_word_list(words: words.reserve(wordCount + 8), places: places.reserve(wordCount + 8), count: 0)
    riffle_list_words(bytes, wordCount, &list)
    let code = HuffmanCode(counts: Self.estimatedCounts(in: list))
    let codes = code.codes
    if repeatsMuch(bytes, list: list, codes: codes) { return try matcher.deflate(input) }

    var writer = riffle_bit_writer(next: output.reserve(2 * input.count + 512), pending: riffle_code())
    code.writeHeader(to: &writer)
    let runCodes = [riffle_code()] + Self.matches.map { codes[0] + codes[$0.symbol] + $0.rest }
    riffle_write_words(&list, codes, runCodes, codes[Self.longestMatch] + Self.distanceOfOne, &writer)
    for byte in input[(8 * wordCount)...] { riffle_write_code(&writer, codes[Int(byte)]) }
    // An empty stored block brings the data to the end of a byte.
    riffle_write_code(&writer, codes[Self.endOfBlock] + riffle_code(0, bits: 3))
    riffle_write_code(
      &writer, riffle_code(0, bits: (8 - Int(writer.pending.count)) % 8) + riffle_code(0xFFFF_0000, bits: 32))
    return Array(UnsafeBufferPointer(start: output.start, count: writer.next - output.start))
  }

  /// Of each symbol, from a sample. It is at least one for each match that may be needed.
  private static func estimatedCounts(in list: riffle_word_list) -> [UInt32] {
    var (counts, runCounts) = ([UInt32](repeating: 0, count: 286), [UInt32](repeating: 0, count: matches.count + 1))
    withUnsafePointer(to: list) { riffle_tally_words($0, list.count / 512 | 1, &counts, &runCounts) }
    for (match, count) in zip(matches, runCounts.dropFirst()) {
      counts[0] += count
      counts[match.symbol] = max(1, counts[match.symbol] + count)
    }
    counts[longestMatch] = 4 * runCounts[0] + 1
    return counts
  }

  /// Whether matches would save a good part of the bits of a few words, spread over the input.
  private func repeatsMuch(_ bytes: UnsafePointer<UInt8>, list: riffle_word_list, codes: [riffle_code]) -> Bool {
    guard list.count > 100 else { return false }
    let (probes, bitsInMatch) = (12, 16)
    var (total, saved) = (0, 0)
    for probe in 1...probes {
      let word = bytes + 8 * Int(list.places[probe * list.count / (probes + 1)])
      func cost(of count: Int) -> Int { (0..<count).reduce(0) { $0 &+ Int(codes[Int(word[$1])].count) } }
      var length = 0
      if cost(of: 8) > bitsInMatch { riffle_longest_repeat(word, min(word - bytes, 4 << 10), &length) }
      total += cost(of: 8)
      saved += max(0, cost(of: length) - bitsInMatch)
    }
    return saved * 8 > total
  }
}
