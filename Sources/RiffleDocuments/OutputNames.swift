import RiffleCore
import RiffleSyntax

/// Makes file names from data: each stays inside its folder, and no two are the same on any file system.
package struct OutputNames {
  /// The most bytes in a name, which leaves room for a number and an extension.
  private static let longest = 120
  private static let reservedOnWindows = Set(
    ["con", "prn", "aux", "nul"] + (1...9).flatMap { ["com\($0)", "lpt\($0)"] })
  /// The output's format adds its own extension.
  private static let pictureExtensions = [".png", ".jpg", ".jpeg", ".gif", ".apng", ".webp", ".svg", ".pdf"]

  /// Fingerprints stand in for the names, so that a million of them stay small. A collision only adds a number.
  private var taken: Set<Int> = []
  private var lastNumbers: [Int: Int] = [:]

  /// `text` as one file name with no extension, or nil if nothing of it is left.
  package static func safe(_ text: String) -> String? {
    var name = ""
    for scalar in withoutExtension(text.trimmed).unicodeScalars.drop(while: { isForbidden($0) || isTrimmed($0) }) {
      guard name.utf8.count + scalar.utf8.count <= longest else { break }
      if !isForbidden(scalar) { name.unicodeScalars.append(scalar) } else if name.last != "-" { name += "-" }
    }
    while let last = name.unicodeScalars.last, isTrimmed(last) { name.unicodeScalars.removeLast() }
    return name.isEmpty ? nil : reservedOnWindows.contains(name.lowercased()) ? name + "_" : name
  }

  /// `name`, or else `name-2`, `name-3` and so on.
  mutating func claim(_ name: String) -> String {
    let key = Self.fingerprint(name)
    if taken.insert(key).inserted { return name }
    var number = lastNumbers[key] ?? 1
    repeat { number += 1 } while !taken.insert(Self.fingerprint("\(name)-\(number)")).inserted
    lastNumbers[key] = number
    return "\(name)-\(number)"
  }

  private static func withoutExtension(_ name: String) -> Substring {
    guard name.utf8.suffix(5).contains(UInt8(ascii: ".")) else { return name[...] }
    let ending = name.suffix(5).lowercased()
    return name.dropLast(pictureExtensions.first(where: ending.hasSuffix)?.count ?? 0)
  }

  private static func isForbidden(_ scalar: Unicode.Scalar) -> Bool {
    if scalar.isASCII { return scalar < " " || "/\\:*?\"<>|\u{7F}".utf8.contains(UInt8(scalar.value)) }
    return scalar.properties.isBidiControl
      || [.control, .lineSeparator, .paragraphSeparator].contains(scalar.properties.generalCategory)
  }

  /// At the start these hide a file or make it an option, and at the end Windows drops them.
  private static func isTrimmed(_ scalar: Unicode.Scalar) -> Bool {
    scalar == "." || scalar == "-" || scalar.properties.isWhitespace
  }

  /// A string's hash allows for the ways of composing an accent, which some file systems ignore as they do case.
  private static func fingerprint(_ name: String) -> Int {
    name.uppercased().lowercased().hashValue
  }
}
