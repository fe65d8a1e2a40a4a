import RiffleCore
import RiffleViews

/// A React element as JSON has it: a tag and its props.
struct Element {
  /// What React draws of `children`.
  enum Child {
    case text(String, at: FileLocation)
    case element(Element)
  }

  let tag: String
  /// Without those that are null.
  let props: [Node.Member]
  let location: FileLocation

  /// React's own, which `JSON.stringify` leaves in.
  static let idleKeys = ["key", "ref", "_owner", "_store", "$$typeof"]

  init(_ node: Node) throws {
    guard let members = node.members else {
      throw RiffleError.input(
        "an element is a mapping, not \(node.shown)", remedy: "write it as {type: div, props: {children: Hello}}",
        at: node.location)
    }
    if let other = members.first(where: { $0.key != "type" && $0.key != "props" && !Self.idleKeys.contains($0.key) }) {
      throw RiffleError.input(
        "unknown key \(other.key.quoted) in an element",
        remedy: other.key.nearest(in: ["type", "props"]).map { "did you mean \($0.quoted)?" } ?? "put it under `props`",
        at: other.location)
    }
    guard let tag = node["type"]?.text else {
      throw RiffleError.input(
        "the element has no tag as its `type`",
        remedy: "JSON.stringify drops components and fragments, so replace each with what it renders first",
        at: node.location)
    }
    if let props = node["props"], props.members == nil, !props.isNull {
      throw RiffleError.input(
        "props needs a mapping, not \(props.shown)", remedy: "write it as {children: Hello}", at: props.location)
    }
    (self.tag, location) = (tag, node.location)
    props = node["props"]?.members?.filter { !$0.value.isNull } ?? []
  }

  subscript(prop: String) -> Node? { props.first { $0.key == prop }?.value }

  /// Lists are flattened, null, true and false are dropped, and text is joined to the text before it.
  func children() throws -> [Child] {
    var children: [Child] = []
    func add(_ node: Node) throws {
      switch node.content {
      case .null: break
      case .scalar where node.isBoolean: break
      case .scalar(let text):
        guard case .text(var joined, let location)? = children.last else {
          return children.append(.text(text, at: node.location))
        }
        children.removeLast()
        joined += text
        children.append(.text(joined, at: location))
      case .list(let items): try items.forEach(add)
      case .mapping: children.append(.element(try Element(node)))
      }
    }
    try self["children"].map(add)
    return children
  }

  /// The declarations of `style`, without those that React leaves out.
  func declarations() throws -> [(name: String, value: String, location: FileLocation)] {
    guard let style = self["style"] else { return [] }
    if let text = style.text { return try StyleText.declarations(in: text).map { ($0.name, $0.value, style.location) } }
    guard let members = style.members else {
      throw RiffleError.input(
        "style needs a mapping, not \(style.shown)", remedy: "write it as {marginTop: 8}", at: style.location)
    }
    return try members.compactMap { member in
      if member.value.isNull && !member.value.isCutByComment || member.value.isBoolean { return nil }
      let value = try Self.text(of: member).trimmed
      return value.isEmpty ? nil : (member.key, value, member.location)
    }
  }

  static func text(of member: Node.Member) throws -> String {
    if let text = member.value.text { return text }
    throw RiffleError.input(
      "\(member.key) needs text or a number, not \(member.value.shown)",
      remedy: member.value.isCutByComment ? Node.commentRemedy : "write a single value", at: member.value.location)
  }
}
