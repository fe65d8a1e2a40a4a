import Glibc
import RiffleCore

/// A zip archive in memory, read and written by libzip. It is for one thread at a time.
package final class ZipArchive {
  private struct Library: Sendable {
    typealias Handle = OpaquePointer
    typealias Action = @Sendable @convention(c) (Handle) -> Int32
    typealias Read = @Sendable @convention(c) (Handle, UnsafeMutableRawPointer?, UInt64) -> Int64

    let newSource: @Sendable @convention(c) (UnsafeRawPointer?, UInt64, _ frees: Int32, _ error: Handle?) -> Handle?
    let open: @Sendable @convention(c) (_ source: Handle, _ flags: Int32, _ error: Handle?) -> Handle?
    let stat: @Sendable @convention(c) (Handle, UnsafePointer<CChar>, UInt32, UnsafeMutableRawPointer) -> Int32
    let openFile: @Sendable @convention(c) (Handle, UnsafePointer<CChar>, UInt32) -> Handle?
    let add: @Sendable @convention(c) (Handle, UnsafePointer<CChar>, _ source: Handle, UInt32) -> Int64
    let setCompression: @Sendable @convention(c) (Handle, UInt64, _ method: Int32, UInt32) -> Int32
    let setTime: @Sendable @convention(c) (Handle, UInt64, _ time: UInt16, _ date: UInt16, UInt32) -> Int32
    let setMode: @Sendable @convention(c) (Handle, UInt64, UInt32, _ system: UInt8, _ mode: UInt32) -> Int32
    let readFile, readSource: Read
    let close, closeFile, openSource, closeSource: Action
    let discard, keepSource, freeSource: @Sendable @convention(c) (Handle) -> Void

    static let loaded = Result(catching: Library.init)

    private init() throws {
      let library = LoadedLibrary.zip
      newSource = try library.function("zip_source_buffer_create")
      open = try library.function("zip_open_from_source")
      stat = try library.function("zip_stat")
      openFile = try library.function("zip_fopen")
      add = try library.function("zip_file_add")
      setCompression = try library.function("zip_set_file_compression")
      setTime = try library.function("zip_file_set_dostime")
      setMode = try library.function("zip_file_set_external_attributes")
      readFile = try library.function("zip_fread")
      readSource = try library.function("zip_source_read")
      close = try library.function("zip_close")
      closeFile = try library.function("zip_fclose")
      openSource = try library.function("zip_source_open")
      closeSource = try library.function("zip_source_close")
      discard = try library.function("zip_discard")
      keepSource = try library.function("zip_source_keep")
      freeSource = try library.function("zip_source_free")
    }

    /// A source with a copy of its own of `bytes`.
    func source(of bytes: [UInt8]) throws -> Handle {
      guard let copy = malloc(max(1, bytes.count)) else { throw RiffleError.system("out of memory") }
      copy.copyMemory(from: bytes, byteCount: bytes.count)
      if let source = newSource(copy, UInt64(bytes.count), 1, nil) { return source }
      free(copy)
      throw RiffleError.system("out of memory")
    }
  }

  /// One file of an archive, unpacked as it is read.
  private final class Member: ByteStream {
    let archive: ZipArchive
    let handle: OpaquePointer
    var bytesLeft: Int

    init(_ handle: OpaquePointer, size: Int, in archive: ZipArchive) {
      (self.handle, bytesLeft, self.archive) = (handle, size, archive)
    }

    deinit { _ = archive.library.closeFile(handle) }

    func read(upTo count: Int) throws -> [UInt8] {
      try [UInt8](unsafeUninitializedCapacity: count) { buffer, filled in
        let read = Int(archive.library.readFile(handle, buffer.baseAddress, UInt64(count)))
        bytesLeft -= read
        guard read >= 0, bytesLeft >= 0 else { throw RiffleError.input("the zip archive is damaged") }
        filled = read
      }
    }
  }

  private static let (ignoringCase, nameIsUTF8, readOnly, emptied): (UInt32, UInt32, Int32, Int32) = (1, 2048, 16, 8)

  private let library: Library
  private let handle: OpaquePointer

  /// Nil if the bytes are not a whole archive.
  package init?(_ bytes: [UInt8]) throws {
    let library = try Library.loaded.get()
    let source = try library.source(of: bytes)
    guard let handle = library.open(source, Self.readOnly, nil) else {
      library.freeSource(source)
      return nil
    }
    (self.library, self.handle) = (library, handle)
  }

  deinit { library.discard(handle) }

  /// A file's size once unpacked, or nil if there is no such file. Reading never gives more than this.
  package func size(of name: String) -> Int? {
    // A `zip_stat_t` starts with its valid fields, its name, its index and its size, each of 8 bytes.
    var fields = [UInt64](repeating: 0, count: 16)
    return library.stat(handle, name, Self.ignoringCase, &fields) == 0 ? Int(clamping: fields[3]) : nil
  }

  package func open(_ name: String) throws -> any ByteStream {
    guard let size = size(of: name), let file = library.openFile(handle, name, Self.ignoringCase) else {
      throw RiffleError.input("\(name.quoted) is missing from the zip archive, or encrypted")
    }
    return Member(file, size: size, in: self)
  }

  /// An archive of some files. It has no compression, since pictures are compressed already, and no real dates.
  package static func bytes(of files: [String: [UInt8]]) throws -> [UInt8] {
    let (library, failure) = (try Library.loaded.get(), RiffleError.system("cannot make a zip archive"))
    let target = try library.source(of: [])
    defer { library.freeSource(target) }
    guard let archive = library.open(target, emptied, nil) else { throw failure }
    library.keepSource(target)
    do {
      let (stored, firstOf1980, unix, readableFile): (Int32, UInt16, UInt8, UInt32) = (0, 0x21, 3, 0o100644 << 16)
      for (name, contents) in files.sorted(by: { $0.key < $1.key }) {
        let source = try library.source(of: contents)
        guard let index = UInt64(exactly: library.add(archive, name, source, nameIsUTF8)) else {
          library.freeSource(source)
          throw failure
        }
        guard library.setCompression(archive, index, stored, 0) == 0,
          library.setTime(archive, index, 0, firstOf1980, 0) == 0,
          library.setMode(archive, index, 0, unix, readableFile) == 0
        else { throw failure }
      }
      guard library.close(archive) == 0 else { throw failure }
    } catch {
      library.discard(archive)
      throw error
    }
    guard library.openSource(target) == 0 else { throw failure }
    defer { _ = library.closeSource(target) }
    let room = files.reduce(1024) { $0 + 256 + 2 * $1.key.utf8.count + $1.value.count }
    return try [UInt8](unsafeUninitializedCapacity: room) { buffer, filled in
      let read = Int(library.readSource(target, buffer.baseAddress, UInt64(room)))
      guard (0..<room).contains(read) else { throw failure }
      filled = read
    }
  }
}
