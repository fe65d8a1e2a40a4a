internal import CCodecs

/// A deflate block's code for bytes and matches.
///
/// A filtered byte is mostly near zero. The others, from 16 to 239, have one length for each group of 16. That costs
/// few bits, makes a small tree, and lets a vector instruction look up 32 bytes at once.
struct HuffmanCode {
  /// Each leaf's first symbol, and the bits that pick one of its symbols.
  private static let leaves: [(symbol: Int, bits: Int)] =
    (0..<286).filter { !(16..<240).contains($0) || $0 % 16 == 0 }.map { ($0, (16..<240).contains($0) ? 4 : 0) }

  /// By symbol.
  let codes: [riffle_code]

  /// `counts` has one for each of the 286 symbols. Every byte and the end of the block get a code, seen or not.
  init(counts: [UInt32]) {
    let leaves = Self.leaves.filter { $0.symbol <= 256 || counts[$0.symbol] > 0 }
    let weights = leaves.map { counts[$0.symbol..<$0.symbol + 1 << $0.bits].reduce(0) { $0 &+ Int($1) } }
    // Making the rarest symbols commoner flattens the tree.
    var least = weights.reduce(0, &+) >> riffle_longest_code + 1
    while true {
      let depths = Self.depths(for: leaves.indices.map { max(weights[$0], least << leaves[$0].bits) })
      least *= 2
      guard leaves.indices.allSatisfy({ depths[$0] + leaves[$0].bits <= riffle_longest_code }) else { continue }
      codes = Self.canonicalCodes(for: leaves, depths: depths)
      return
    }
  }

  /// Starts a block that has this code, and one bit for the distance of a match.
  func writeHeader(to writer: inout riffle_bit_writer) {
    // The lengths are sent in a code of four bits for each of 0 to 14, and for 16, which repeats the one before.
    func code(_ symbol: Int) -> riffle_code { riffle_code(canonical: min(symbol, 15), bits: 4) }
    let order = [16, 17, 18, 0, 8, 7, 9, 6, 10, 5, 11, 4, 12, 3, 13, 2, 14, 1]
    let (dynamicBlock, distances) = (riffle_code(4, bits: 3), 2)
    let sizes = riffle_code(codes.count - 257, bits: 5) + riffle_code(distances - 1, bits: 5)
    riffle_write_code(&writer, dynamicBlock + sizes + riffle_code(order.count - 4, bits: 4))
    for symbol in order { riffle_write_code(&writer, riffle_code(symbol > 16 ? 0 : 4, bits: 3)) }
    var index = 0
    while index < codes.count {
      var repeats = 0
      while index > 0, repeats < min(6, codes.count - index), codes[index + repeats].count == codes[index - 1].count {
        repeats += 1
      }
      riffle_write_code(&writer, repeats < 3 ? code(Int(codes[index].count)) : code(16) + .init(repeats - 3, bits: 2))
      index += repeats < 3 ? 1 : repeats
    }
    for _ in 0..<distances { riffle_write_code(&writer, code(1)) }
  }

  private static func depths(for leafWeights: [Int]) -> [Int] {
    let leaves = leafWeights.indices.map { leafWeights[$0] << 9 | $0 }.sorted()
    // The leaves by weight, then the joined nodes as they are made, which is also by weight.
    var nodes = [(weight: Int, parent: Int, depth: Int)](repeating: (.max, 0, 0), count: 2 * leaves.count - 1)
    for (node, leaf) in leaves.enumerated() { nodes[node].weight = leaf >> 9 }
    var (leaf, joined) = (0, leaves.count)
    for node in leaves.count..<nodes.count {
      var weight = 0
      for _ in 0..<2 {
        let takesLeaf = leaf < leaves.count && nodes[leaf].weight <= nodes[joined].weight
        let child = takesLeaf ? leaf : joined
        if takesLeaf { leaf += 1 } else { joined += 1 }
        weight += nodes[child].weight
        nodes[child].parent = node
      }
      nodes[node].weight = weight
    }
    for node in (0..<nodes.count - 1).reversed() { nodes[node].depth = nodes[nodes[node].parent].depth + 1 }
    var depths = leafWeights
    for (node, leaf) in leaves.enumerated() { depths[leaf & 511] = nodes[node].depth }
    return depths
  }

  private static func canonicalCodes(for leaves: [(symbol: Int, bits: Int)], depths: [Int]) -> [riffle_code] {
    var next = [Int](repeating: 0, count: riffle_longest_code + 2)
    for (leaf, depth) in zip(leaves, depths) { next[depth + leaf.bits + 1] += 1 << leaf.bits }
    for length in 1...riffle_longest_code { next[length] = (next[length] + next[length - 1]) << 1 }
    var codes = [riffle_code](repeating: riffle_code(), count: 286)
    for (leaf, depth) in zip(leaves, depths) {
      let (length, first) = (depth + leaf.bits, next[depth + leaf.bits])
      for place in 0..<1 << leaf.bits { codes[leaf.symbol + place] = .init(canonical: first + place, bits: length) }
      next[length] += 1 << leaf.bits
    }
    return codes
  }
}

extension riffle_code {
  init(_ value: Int, bits: Int) { self.init(bits: UInt64(value), count: UInt64(bits)) }

  /// A Huffman code, which is sent from its highest bit down.
  fileprivate init(canonical value: Int, bits: Int) {
    self.init(bits: UInt64(riffle_reverse_bits(UInt32(truncatingIfNeeded: value)) &>> (32 - bits)), count: UInt64(bits))
  }

  static func + (first: Self, second: Self) -> Self {
    Self(bits: first.bits | second.bits &<< first.count, count: first.count + second.count)
  }
}
