extension StringProtocol {
  /// The text in quotes for a message: cut when long, and with control characters made visible.
  package var quoted: String {
    var text = "\""
    for scalar in unicodeScalars.prefix(200) {
      text += scalar.properties.generalCategory == .control ? scalar.escaped(asASCII: true) : String(scalar)
    }
    return text + (unicodeScalars.dropFirst(200).isEmpty ? "\"" : "…\"")
  }

  /// The text without white space at either end.
  package var trimmed: String {
    guard let first = firstIndex(where: { !$0.isWhitespace }), let last = lastIndex(where: { !$0.isWhitespace })
    else { return "" }
    return String(self[first...last])
  }

  /// The candidate that this text is most likely a misspelling of, if any is close.
  package func nearest(in candidates: some Sequence<String>) -> String? {
    let typed = Array(prefix(80).lowercased().unicodeScalars)
    let allowed = Swift.max(1, (typed.count + 1) / 3)
    let scored = candidates.compactMap { name -> (name: String, cost: Int)? in
      let letters = Array(name.prefix(80).lowercased().unicodeScalars)
      // Each letter more or less costs one, which rules most out with no comparing.
      return abs(letters.count - typed.count) > allowed ? nil : (name, editDistance(typed, letters))
    }
    return scored.filter { $0.cost <= allowed }.min { ($0.cost, $0.name) < ($1.cost, $1.name) }?.name
  }

  /// A remedy for a name that is not among `candidates`: the nearest one, or else all of them.
  package func suggestion(from candidates: [String]) -> String {
    nearest(in: candidates).map { "did you mean \($0.quoted)?" } ?? "use one of: \(candidates.joined(separator: ", "))"
  }
}

/// Insertions, deletions, replacements and swaps of neighbours each cost one.
private func editDistance(_ a: [Unicode.Scalar], _ b: [Unicode.Scalar]) -> Int {
  var (twoBack, previous) = ([Int](), Array(0...b.count))
  for i in a.indices {
    var current = [i + 1]
    for j in b.indices {
      var cost = min(previous[j + 1] + 1, current[j] + 1, previous[j] + (a[i] == b[j] ? 0 : 1))
      if i > 0, j > 0, a[i] == b[j - 1], a[i - 1] == b[j] { cost = min(cost, twoBack[j - 1] + 1) }
      current.append(cost)
    }
    (twoBack, previous) = (previous, current)
  }
  return previous[b.count]
}
