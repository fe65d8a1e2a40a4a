/// Just enough XML for S3's answers, whose elements of interest hold only text.
enum XML {
  /// The text of every `<element>`, with its entities replaced.
  static func texts(of element: String, in document: [UInt8]) -> [String] {
    let opening = Array("\(element)>".utf8)
    return document.split(separator: UInt8(ascii: "<")).filter { $0.starts(with: opening) }
      .map { unescape($0.dropFirst(opening.count)) }
  }

  private static func unescape(_ text: ArraySlice<UInt8>) -> String {
    let pieces = text.split(separator: UInt8(ascii: "&"), omittingEmptySubsequences: false)
    var bytes = Array(pieces[0])
    for piece in pieces.dropFirst() {
      let name = piece.prefix { $0 != UInt8(ascii: ";") }
      bytes += (character(named: String(decoding: name, as: UTF8.self)) ?? "").utf8
      bytes += piece.dropFirst(name.count + 1)
    }
    return String(decoding: bytes, as: UTF8.self)
  }

  private static func character(named name: String) -> String? {
    guard name.hasPrefix("#") else { return ["amp": "&", "lt": "<", "gt": ">", "quot": "\"", "apos": "'"][name] }
    let number = name.hasPrefix("#x") ? UInt32(name.dropFirst(2), radix: 16) : UInt32(name.dropFirst())
    return number.flatMap(Unicode.Scalar.init).map(String.init)
  }
}
