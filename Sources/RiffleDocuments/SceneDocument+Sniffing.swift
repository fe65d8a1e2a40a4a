extension SceneDocument {
  /// Tells a scene from rows of data without parsing it, so that a broken scene still counts as one.
  package static func looksLikeScene(_ bytes: [UInt8]) -> Bool {
    ["canvas:", "card:", "\"canvas\"", "\"card\""].contains { bytes.firstRange(of: Array($0.utf8)) != nil }
  }
}
