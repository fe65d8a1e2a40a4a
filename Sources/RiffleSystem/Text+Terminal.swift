extension String {
  /// The text itself or, if it could steer a terminal, the text quoted.
  package var printable: String {
    unicodeScalars.contains { $0.properties.generalCategory == .control } ? quoted : self
  }

  /// Lines of text with each character that could steer a terminal written as an escape.
  package var escapingControls: String {
    func isControl(_ scalar: Unicode.Scalar) -> Bool {
      scalar < " " && scalar != "\n" && scalar != "\t" || (0x7F...0x9F).contains(scalar.value)
    }
    guard unicodeScalars.contains(where: isControl) else { return self }
    return unicodeScalars.map { isControl($0) ? $0.escaped(asASCII: true) : String($0) }.joined()
  }

  /// The text as one word of a shell command.
  package var shellWord: String {
    let isPlain = unicodeScalars.allSatisfy {
      $0.isASCII && $0.properties.isAlphabetic || "0123456789_-./=,".unicodeScalars.contains($0)
    }
    if isPlain, !isEmpty { return self }
    return "'" + unicodeScalars.map { $0 == "'" ? "'\\''" : String($0) }.joined() + "'"
  }
}
