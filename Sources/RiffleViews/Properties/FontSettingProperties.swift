import RiffleCore
import RiffleSyntax

/// OpenType features and the axes of variable fonts.
enum FontSettingProperties {
  static let all: [any PropertyDeclaration] = [
    StyleProperty.fontVariantNumeric, StyleProperty.fontFeatureSettings, StyleProperty.fontVariationSettings,
    StyleProperty.fontOpticalSizing,
  ]
}

/// The value of an OpenType feature or of a variable font's axis.
package struct FontSetting: Sendable, Hashable {
  /// Four ASCII characters.
  package var tag: String
  package var value: Double

  package init(_ tag: String, _ value: Double) { (self.tag, self.value) = (tag, value) }

  fileprivate var hasValidTag: Bool { tag.utf8.count == 4 && tag.utf8.allSatisfy { $0 >= 0x20 && $0 < 0x7F } }
}

extension TextStyle {
  /// A form of digits, which the font must have.
  @nonexhaustive
  public enum NumericVariant: String, Sendable, CaseIterable {
    case liningNums = "lining-nums"
    case oldstyleNums = "oldstyle-nums"
    case proportionalNums = "proportional-nums"
    case tabularNums = "tabular-nums"
    case diagonalFractions = "diagonal-fractions"
    case stackedFractions = "stacked-fractions"
    case ordinal
    case slashedZero = "slashed-zero"

    fileprivate var tag: String {
      switch self {
      case .liningNums: "lnum"
      case .oldstyleNums: "onum"
      case .proportionalNums: "pnum"
      case .tabularNums: "tnum"
      case .diagonalFractions: "frac"
      case .stackedFractions: "afrc"
      case .ordinal: "ordn"
      case .slashedZero: "zero"
      }
    }
  }
}

extension StyleProperty<[TextStyle.NumericVariant]> {
  static let fontVariantNumeric = Self(
    "fontVariantNumeric", .text,
    Scalar<TextStyle.NumericVariant>.choice.spaced(1...8, like: "tabular-nums slashed-zero").or(["normal": []]),
    initial: [], "The forms of digits, such as tabular-nums.")
}

extension StyleProperty<[FontSetting]> {
  static let fontFeatureSettings = Self(
    "fontFeatureSettings", .text,
    settings(
      Scalar<Double>.number(0...65_535, isWhole: true).or(["on": 1, "off": 0]), unsaid: 1, like: "'ss01', 'liga' 0"),
    initial: [], "OpenType features to turn on or off, as in \"'ss01', 'liga' 0\".")
  static let fontVariationSettings = Self(
    "fontVariationSettings", .text, settings(.number(-32_767...32_767), unsaid: nil, like: "'wdth' 75, 'opsz' 32"),
    initial: [], "The axes of a variable font, as in \"'wdth' 75, 'opsz' 32\".")

  /// Tags with commas between them. Their quotes may be left out, since YAML takes a pair away.
  private static func settings(_ number: Scalar<Double>, unsaid: Double?, like example: String) -> Scalar<[FontSetting]>
  {
    let (expected, most) = ("tags of four characters, each with its value", 64)
    return Scalar<[FontSetting]>(
      expected: expected, schema: { _ in Schema.type("string") },
      parse: { text in
        if text.isKeyword("normal") { return [] }
        let items = text.commaSeparated
        guard items.count <= most else { throw Mismatch(expected: "at most \(most) tags", remedy: "use fewer") }
        return try items.map { item in
          let words = String(item.map { $0 == "'" || $0 == "\"" ? " " : $0 }).words
          guard (1...2).contains(words.count), let value = words.count == 2 ? try number.parse(words[1]) : unsaid,
            case let setting = FontSetting(words[0], value), setting.hasValidTag
          else { throw Mismatch(expected: expected, remedy: "write it as \"\(example)\"", found: item) }
          return setting
        }
      }
    ).checking { settings, name in
      guard settings.count <= most, settings.allSatisfy(\.hasValidTag) else {
        throw RiffleError.input("\(name) needs at most \(most) \(expected)", remedy: "use tags as in \(example)")
      }
      for setting in settings { try number.check(setting.value, "\(setting.tag) in \(name)") }
    }
  }
}

extension StyleProperty<Bool> {
  static let fontOpticalSizing = Self(
    "fontOpticalSizing", .text, .oneOf([("auto", true), ("none", false)]), initial: false,
    "With auto, a variable font's optical size follows fontSize. Default none.")
}

extension ResolvedTextStyle {
  /// A later setting beats an earlier one.
  package var fontFeatures: [FontSetting] {
    values[.fontVariantNumeric].map { FontSetting($0.tag, 1) } + values[.fontFeatureSettings]
  }

  /// A later setting beats an earlier one.
  package func fontVariations(atSize size: Double) -> [FontSetting] {
    let isOptical = values[own: .fontOpticalSizing] ?? usesBrowserMetrics
    return (isOptical ? [FontSetting("opsz", size)] : []) + values[.fontVariationSettings]
  }
}

extension ViewConvertible {
  /// Picks forms of digits, such as those of equal width.
  public func fontVariantNumeric(_ variants: TextStyle.NumericVariant...) -> View {
    setting(.fontVariantNumeric, to: variants)
  }

  /// Turns OpenType features on (1) or off (0), as in `["ss01": 1, "liga": 0]`.
  public func fontFeatureSettings(_ features: KeyValuePairs<String, Int>) -> View {
    setting(.fontFeatureSettings, to: features.map { FontSetting($0.key, Double($0.value)) })
  }

  /// Sets the axes of a variable font, as in `["wdth": 75]`.
  public func fontVariationSettings(_ axes: KeyValuePairs<String, Double>) -> View {
    setting(.fontVariationSettings, to: axes.map { FontSetting($0.key, $0.value) })
  }

  /// Sets whether a variable font's optical size follows the font size.
  public func fontOpticalSizing(_ follows: Bool = true) -> View { setting(.fontOpticalSizing, to: follows) }
}
