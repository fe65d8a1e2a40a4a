import RiffleCore

extension NumberFormat.Section {
  private typealias Token = NumberFormat.Token

  /// What a section with no date in it shows.
  func text(for number: Double) -> String {
    let (text, isZero) = unsigned(abs(number))
    return number < 0 && !isZero ? "-" + text.drop(while: \.isWhitespace) : text
  }

  private func unsigned(_ number: Double) -> (text: String, isZero: Bool) {
    guard let firstDigit = tokens.firstIndex(where: { $0.digit != nil }) else {
      return (
        tokens.map { $0 == .general ? Self.general(number) : $0.literalText }.joined(), !tokens.contains(.general)
      )
    }
    if let slash = tokens[firstDigit...].firstIndex(of: .slash), tokens[slash - 1].digit != nil,
      let fraction = fraction(number, slash: slash)
    {
      return fraction
    }
    let exponentIndex = tokens.firstIndex { if case .exponent = $0 { true } else { false } }
    var (body, digits) = (Array(tokens[..<(exponentIndex ?? tokens.count)]), DecimalDigits(number))
    if tokens.contains(.percent) { digits.point += 2 }
    // A comma between digits groups them, and one after the last divides by a thousand.
    var isGrouped = false
    for index in body.indices.reversed() where body[index] == .comma {
      guard let before = body[..<index].last(where: { $0 != .comma }), before.digit != nil || before == .point else {
        continue
      }
      if body.dropFirst(index + 1).first?.digit != nil { isGrouped = true } else { digits.point -= 3 }
      body.remove(at: index)
    }
    let point = body.firstIndex(of: .point) ?? body.count
    let (whole, decimals) = (body[..<point], body.dropFirst(point + 1))
    let (width, precision) = (whole.count { $0.digit != nil }, decimals.count { $0.digit != nil })
    var ending = ""
    if let exponentIndex, case .exponent(let letter, let showsPlus) = tokens[exponentIndex] {
      // `##0.0E+0` keeps the exponent a multiple of three.
      let isStepped = width > 1 && whole.contains(.digit("#"))
      let exponentFor = { (point: Int) in
        isStepped ? Int((Double(point - 1) / Double(width)).rounded(.down)) * width : point - width
      }
      var exponent = digits.isZero ? 0 : exponentFor(digits.point)
      if !digits.isZero { exponent = exponentFor(digits.rounded(toDecimals: precision - exponent).point) }
      digits.point -= exponent
      ending =
        "\(letter)\(exponent < 0 ? "-" : showsPlus ? "+" : "")"
        + Self.fill(tokens[(exponentIndex + 1)...], with: "\(abs(exponent))")
    }
    digits = digits.rounded(toDecimals: precision)
    let after = Self.fill(decimals: decimals, with: digits.fraction(precision))
    // LibreOffice leaves out a point that no digit follows.
    let showsPoint = point < body.count && (precision == 0 || after.hasDigits || decimals.contains(.digit("?")))
    let before = Self.fill(whole, with: digits.whole, isGrouped: isGrouped)
    return (before + (showsPoint ? "." : "") + after.text + ending, digits.isZero)
  }

  private static func general(_ number: Double) -> String {
    var digits = DecimalDigits(number)
    guard !digits.isZero, digits.point > 16 || digits.point < -8 else { return digits.text }
    let exponent = digits.point - 1
    digits.point = 1
    return "\(digits.text)E\(exponent < 0 ? "-" : "+")\(abs(exponent).padded(to: 2))"
  }

  /// Puts digits in their places from the right. The first place takes all that are left over.
  private static func fill(_ places: ArraySlice<Token>, with digits: String, isGrouped: Bool = false) -> String {
    var (rest, reversed, count) = (digits[...], [String](), 0)
    let first = places.firstIndex { $0.digit != nil }
    func put(_ digit: Character) {
      if isGrouped, count > 0, count % 3 == 0 { reversed.append(",") }
      reversed.append(String(digit))
      count += 1
    }
    while first == nil, let digit = rest.popLast() { put(digit) }
    for index in places.indices.reversed() {
      guard let kind = places[index].digit else {
        reversed.append(places[index].literalText)
        continue
      }
      if let digit = rest.popLast() ?? (kind == "0" ? "0" : nil) {
        put(digit)
      } else if kind == "?" {
        reversed.append(" ")
      }
      while index == first, let digit = rest.popLast() { put(digit) }
    }
    return reversed.reversed().joined()
  }

  /// Puts digits in their places from the left. Only a `0` shows a zero at the end.
  private static func fill(decimals places: ArraySlice<Token>, with digits: String) -> (text: String, hasDigits: Bool) {
    let pairs = Array(zip(places.compactMap(\.digit), digits))
    var shown = pairs[..<(pairs.lastIndex { $0 == "0" || $1 != "0" }.map { $0 + 1 } ?? 0)]
    let hasDigits = !shown.isEmpty
    let parts = places.map { token -> String in
      guard let kind = token.digit else { return token.literalText }
      return shown.popFirst().map { String($0.1) } ?? (kind == "?" ? " " : "")
    }
    return (parts.joined(), hasDigits)
  }

  /// `# ?/?`, `??/??` or `# ?/8`. Nil if no denominator follows the slash.
  private func fraction(_ number: Double, slash: Int) -> (text: String, isZero: Bool)? {
    let written = tokens[(slash + 1)...].map { $0.digit.map(String.init) ?? $0.literalText }
      .prefix { $0.count == 1 && "0123456789#?".contains($0) }
    guard !written.isEmpty, number < 1e12 else { return nil }
    let start = tokens[..<slash].lastIndex { $0.digit == nil }.map { $0 + 1 } ?? 0
    let lead = tokens[..<start]
    let hasWhole = lead.contains { $0.digit != nil }
    let fixed = Int(written.joined()).flatMap { (1...1_000_000).contains($0) ? $0 : nil }
    let part = number - number.rounded(.down)
    let error = { (denominator: Int) in abs((part * Double(denominator)).rounded() / Double(denominator) - part) }
    let most = [9, 99, 999, 9999][min(written.count, 4) - 1]
    let denominator = fixed ?? (1...most).min { error($0) < error($1) - 1e-14 } ?? 1
    let total = Int((number * Double(denominator)).rounded())
    let (whole, numerator) = hasWhole ? total.quotientAndRemainder(dividingBy: denominator) : (0, total)
    let ending = tokens[(slash + 1 + written.count)...].map(\.literalText).joined()
    let before = Self.fill(
      lead.filter { $0 != .comma }[...], with: hasWhole && (whole > 0 || numerator == 0) ? "\(whole)" : "",
      isGrouped: lead.contains(.comma))
    guard numerator > 0 || !hasWhole else { return (before.trimmed + ending, total == 0) }
    return (before + Self.fill(tokens[start..<slash], with: "\(numerator)") + "/\(denominator)" + ending, total == 0)
  }
}
