import RiffleCore

/// ICU's C functions. It is loaded on first use, since it would slow every start.
package enum ICULibrary {
  /// A function by its name in ICU's headers. `Function` is its `@convention(c)` type.
  package static func function<Function>(_ name: String) throws -> Function {
    // Each name ends in ICU's major version, as its file's does. `libicui18n` brings `libicuuc` with it.
    try LoadedLibrary.icu.function("\(name)_\(Path.fileExtension(of: LoadedLibrary.icu.file))")
  }

  /// Calls `body` with a `UErrorCode`, and throws if that is then a failure.
  package static func checked<Result>(_ task: String, _ body: (UnsafeMutablePointer<Int32>) -> Result) throws -> Result
  {
    var status = Int32()
    let result = body(&status)
    guard status <= 0 else { throw RiffleError.system("ICU cannot \(task) (error \(status))") }
    return result
  }
}
