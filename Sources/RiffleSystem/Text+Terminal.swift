extension String {
  /// The text itself or, if it could steer a terminal, the text quoted.
  package var printable: String {
    unicodeScalars.contains { $0.properties.generalCategory == .control } ? quoted : self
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
