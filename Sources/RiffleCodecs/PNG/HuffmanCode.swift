internal import CCodecs

/// Deflate's prefix codes.
enum HuffmanCode {
  /// A complete code, with none longer than `longest` bits, for two or more symbols. Unseen symbols get codes too.
  static func codes(for counts: [Int], longest: Int) -> [riffle_code] {
    // Making the rarest symbols commoner flattens the tree.
    var least = counts.reduce(0, +) >> longest + 1
    while true {
      let lengths = lengths(for: counts.map { max($0, least) })
      if lengths.allSatisfy({ $0 <= longest }) { return canonical(lengths, longest: longest) }
      least *= 2
    }
  }

  private static func lengths(for counts: [Int]) -> [Int] {
    let leaves = counts.indices.map { counts[$0] << 9 | $0 }.sorted()
    // The leaves by weight, then the joined nodes as they are made, which is also by weight.
    var weights = leaves.map { $0 >> 9 } + repeatElement(.max, count: leaves.count - 1)
    var parents = [Int](repeating: 0, count: weights.count)
    var (leaf, joined) = (0, leaves.count)
    for node in leaves.count..<weights.count {
      var weight = 0
      for _ in 0..<2 {
        let takesLeaf = leaf < leaves.count && weights[leaf] <= weights[joined]
        let child = takesLeaf ? leaf : joined
        if takesLeaf { leaf += 1 } else { joined += 1 }
        weight += weights[child]
        parents[child] = node
      }
      weights[node] = weight
    }
    var depths = [Int](repeating: 0, count: weights.count)
    for node in (0..<weights.count - 1).reversed() { depths[node] = depths[parents[node]] + 1 }
    var lengths = counts
    for (node, leaf) in leaves.enumerated() { lengths[leaf & 511] = depths[node] }
    return lengths
  }

  private static func canonical(_ lengths: [Int], longest: Int) -> [riffle_code] {
    var next = [Int](repeating: 0, count: longest + 2)
    for length in lengths { next[length + 1] += 1 }
    for length in 1...longest { next[length] = (next[length] + next[length - 1]) << 1 }
    return lengths.map { length in
      defer { next[length] += 1 }
      return riffle_code(Int(riffle_reverse_bits(UInt32(next[length])) >> (32 - length)), bits: length)
    }
  }
}

extension riffle_code {
  init(_ value: Int, bits: Int) { self.init(bits: UInt64(value), count: UInt64(bits)) }

  static func + (first: Self, second: Self) -> Self {
    Self(bits: first.bits | second.bits << first.count, count: first.count + second.count)
  }
}
