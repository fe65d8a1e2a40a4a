import Glibc

/// C copies of strings, for calls that take several at once. They last as long as this object.
package final class CStrings {
  private var copies: [UnsafeMutablePointer<CChar>?] = []

  package init() {}

  deinit { for copy in copies { free(copy) } }

  package func copy(_ text: String) -> UnsafePointer<CChar>? {
    let copy = strdup(text)
    copies.append(copy)
    return UnsafePointer(copy)
  }
}
