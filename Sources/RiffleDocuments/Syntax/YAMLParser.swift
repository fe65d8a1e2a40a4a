import RiffleCore

/// Builds nodes from YAML events. Depth, aliases and duplicate keys are checked as the events arrive.
final class YAMLParser {
  let events: YAMLEvents
  /// Faults that did not stop the reading.
  var problems: [Diagnostic] = []
  private let scanner: TextScanner
  private let limits: Limits
  private var anchors: [String: Node] = [:]
  /// How much more aliases may add. It grows with what is written out, so a long file may use many.
  private var aliasAllowance: Int

  init(_ scanner: TextScanner) {
    events = YAMLEvents(scanner)
    (self.scanner, limits) = (scanner, scanner.limits)
    aliasAllowance = max(0, limits[.views]) * 25
  }

  /// The file's only document. Empty ones, which a stray `---` makes, do not count.
  func document() throws -> Node? {
    var root: Node?
    while case let start = try events.next(), start.kind == .documentStart {
      let node = try node(from: events.next())
      _ = try events.next()
      if node.isNull { continue }
      guard root == nil else {
        throw RiffleError.input("a second document starts here", remedy: "keep one scene in a file", at: start.location)
      }
      root = node
    }
    return root
  }

  /// The value that starts with `event`.
  func node(from event: YAMLEvents.Event, depth: Int = 0, isInFlow: Bool = false) throws -> Node {
    try limits.checkDocumentDepth(depth, at: event.location)
    aliasAllowance += 20
    if let tag = event.tag, !tag.hasPrefix("tag:yaml.org,2002:") {
      let remedy = "put a value that starts with ! in quotes"
      problems.append(Diagnostic(.error, "unknown YAML tag \(tag.quoted)", remedy: remedy, at: event.location))
    }
    let content: Node.Content
    switch event.kind {
    case .alias(let name): return try resolve(name, depth: depth, at: event.location)
    case .scalar(let text, let isPlain):
      if isPlain, isInFlow { try checkBrackets(in: text, at: event.location) }
      let isNull = isPlain && event.tag?.hasSuffix(":str") != true && (text.isEmpty || text == "~" || text == "null")
      content = isNull ? .null : .scalar(text)
    case .listStart:
      var items: [Node] = []
      while case let item = try events.next(), item.kind != .end {
        items.append(try node(from: item, depth: depth + 1, isInFlow: event.isFlow))
      }
      content = .list(items)
    case .mappingStart: content = .mapping(try members(of: event, depth: depth + 1))
    default: throw RiffleError.input("invalid YAML: a value is missing", remedy: "add one", at: event.location)
    }
    let isBoolean = event.kind == .scalar("true", isPlain: true) || event.kind == .scalar("false", isPlain: true)
    let node = Node(content, at: event.location, isCutByComment: event.isCutByComment, isBoolean: isBoolean)
    try scanner.count(values: node.text == nil ? 1 : node.weight, at: event.location)
    if let anchor = event.anchor { anchors[anchor] = node }
    return node
  }

  private func members(of start: YAMLEvents.Event, depth: Int) throws -> [Node.Member] {
    var (own, merged): ([Node.Member], [Node.Member]) = ([], [])
    while case let event = try events.next(), event.kind != .end {
      if event.kind == .mappingStart, start.isFlow {
        throw RiffleError.input(
          "YAML reads {{ without quotes as a mapping", remedy: YAMLPitfalls.placeholderRemedy, at: start.location)
      }
      let key = try node(from: event, depth: depth)
      let value = try node(from: events.next(), depth: depth, isInFlow: start.isFlow)
      if event.kind == .scalar("<<", isPlain: true) {
        merged += try mergedMembers(of: value, at: event.location)
      } else if let name = key.text {
        own.append(Node.Member(key: name, location: event.location, value: value))
      } else {
        problems.append(
          Diagnostic(.error, "a key must be a name, not \(key.shown)", remedy: "name it", at: key.location))
      }
    }
    problems += Node.removeDuplicates(from: &own)
    guard !merged.isEmpty else { return own }
    // The mapping's own keys win, then those merged first.
    var taken = Set(own.map(\.key))
    return own + merged.filter { taken.insert($0.key).inserted }
  }

  private func mergedMembers(of value: Node, at location: FileLocation) throws -> [Node.Member] {
    try (value.items ?? [value]).flatMap { source in
      guard let members = source.members else {
        throw RiffleError.input("<< needs a mapping, not \(source.shown)", remedy: "write <<: *name", at: location)
      }
      return members
    }
  }

  private func resolve(_ name: String, depth: Int, at location: FileLocation) throws -> Node {
    guard let node = anchors[name] else {
      throw RiffleError.input(
        "no anchor named \(name.quoted) ends before this alias",
        remedy: "mark an earlier value with &\(name), or put text that starts with * in quotes", at: location)
    }
    try limits.checkDocumentDepth(depth + node.height, at: location)
    aliasAllowance -= node.weight
    if aliasAllowance < 0 { try limits.check(.views, .max, of: "what the aliases expand to", at: location) }
    try scanner.count(values: node.weight, at: location)
    return node
  }

  /// Between braces a comma ends a value, even inside `rgb(0, 0, 0)`.
  private func checkBrackets(in text: String, at location: FileLocation) throws {
    guard let open = text.utf8.firstIndex(of: UInt8(ascii: "(")), !text.utf8.contains(UInt8(ascii: ")")),
      ["rgb", "rgba", "hsl", "hsla", "gradient", "bezier"].contains(where: text[..<open].hasSuffix)
    else { return }
    throw RiffleError.input(
      "inside { } or [ ] a comma ends the value, which leaves \(text.quoted)", remedy: "put the whole value in quotes",
      at: location)
  }
}
