/// Why some text is not the value that a key needs.
package struct Mismatch: Error {
  /// Completes "… needs", as in "a colour".
  package var expected: String
  package var remedy: String
  /// The part at fault, if not the whole text.
  package var found: String?

  package init(expected: String, remedy: String, found: String? = nil) {
    (self.expected, self.remedy, self.found) = (expected, remedy, found)
  }
}
