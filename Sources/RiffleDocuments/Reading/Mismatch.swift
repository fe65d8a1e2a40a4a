/// Why some text is not the value that a key needs.
struct Mismatch: Error {
  /// Completes "… needs", as in "a colour".
  var expected: String
  var remedy: String
  /// The part at fault, if not the whole text.
  var found: String?
}
