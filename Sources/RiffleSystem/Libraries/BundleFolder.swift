import Glibc
import RiffleCore

/// The data of the bundle that `make dist` packs, in `share/riffle` beside the folder of the program.
package enum BundleFolder {
  /// Nil unless the program runs from a bundle.
  package static let path: String? = {
    guard let program = Path.resolved("/proc/self/exe") else { return nil }
    let folder = Path.join(Path.parent(of: Path.parent(of: program)), "share/riffle")
    return Disk.exists(Path.join(folder, "loaders.cache")) ? folder : nil
  }()

  /// Keeps the bundle's libraries from reading the system's modules and rules, which are for other versions of them.
  /// It must be called before any thread starts.
  package static func configureLibraries() {
    guard let path else { return }
    setenv("GDK_PIXBUF_MODULE_FILE", Path.join(path, "loaders.cache"), 1)
    setenv("FONTCONFIG_FILE", Path.join(path, "fonts.conf"), 1)
  }
}
