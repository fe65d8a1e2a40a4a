import RiffleCore
import RiffleSyntax
import RiffleSystem

/// JSON Lines in which each line is an object of settings. Values stay text, as they were typed.
package struct SettingsLines {
  package struct Setting {
    package var name: String
    package var location: FileLocation
    /// One for a plain value, one for each item of a list, and `key=value` for each member of an object.
    package var values: [String]
  }

  private let scanner: TextScanner

  package init(_ stream: any ByteStream, path: String, limits: Limits) throws {
    scanner = try TextScanner(stream, path: path, limits: limits)
  }

  /// The next line that is not blank, or nil after the last. A broken line is a failure of its own.
  package func next() throws -> (location: FileLocation, settings: Result<[Setting], RiffleError>)? {
    scanner.beginItem()
    while let line = try scanner.readLine() {
      if line.bytes.allSatisfy(\.isSpace) { continue }
      let parser = JSONParser(TextScanner(line: line.bytes, number: line.number, of: scanner))
      let settings = Result { try Self.settings(from: parser) }.mapError(RiffleError.init)
      return (FileLocation(file: scanner.path, line: line.number), settings)
    }
    return nil
  }

  private static func settings(from parser: JSONParser) throws -> [Setting] {
    let node = try parser.document()
    guard parser.problems.isEmpty else { throw RiffleError(.input, parser.problems) }
    guard let members = node.members else {
      throw RiffleError.input("a line must be an object, not \(node.shown)", at: node.location)
    }
    return try members.filter { !$0.value.isNull }.map {
      Setting(name: $0.key, location: $0.location, values: try values(of: $0.value))
    }
  }

  private static func values(of node: Node) throws -> [String] {
    func text(of node: Node) throws -> String {
      if let text = node.isNull ? "" : node.text { return text }
      throw RiffleError.input("expected text or a number, not \(node.shown)", at: node.location)
    }
    guard let members = node.members else { return try (node.items ?? [node]).map(text) }
    return try members.map { member in
      guard !member.key.contains("=") else { throw RiffleError.input("a name cannot hold =", at: member.location) }
      return "\(member.key)=\(try text(of: member.value))"
    }
  }
}
