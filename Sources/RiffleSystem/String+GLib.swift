internal import CGLib

extension String {
  /// A copy of text that GLib allocated, which is then freed.
  init(takingFromGLib text: UnsafeMutablePointer<CChar>) {
    self.init(cString: text)
    g_free(text)
  }
}
