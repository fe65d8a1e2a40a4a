import Riffle
import RiffleDocuments
import RiffleQueue

/// A JSON Lines file with a job on each line, whose keys are `scene` and the names of the options.
struct JobList {
  let path: String
  /// The command line, which fills in what a line leaves out.
  let defaults: Arguments
  let files: any FileSource

  /// What a scene may read is for the command line alone to say.
  private static let options = [Option].job.filter { ![Option].fileAccess.contains($0) }
  private static let mostErrors = 20

  /// Checks every line, and throws the errors of all that are bad.
  func include(in batch: JobBatch) throws {
    guard !defaults.has(.jobKey) else {
      throw RiffleError.input("--key would make one job of the whole list", remedy: "give each line its own \"key\"")
    }
    let stream = path == CommandLineFiles.standardInput ? .standardInput : try FileDescriptor(reading: path)
    let lines = try SettingsLines(stream, path: path, limits: defaults.limits())
    var (warnings, errors) = ([Diagnostic](), [Diagnostic]())
    while errors.count < Self.mostErrors, let line = try lines.next() {
      do {
        let draft = try arguments(for: line.settings.get()).draft(files: files)
        warnings += try batch.include(draft, cancellation: Interruption.cancellation)
      } catch let error as RiffleError where error.kind == .input {
        errors += error.placed(at: line.location).diagnostics
        if errors.last?.location?.file != path { errors.append(Diagnostic(.note, "in this job", at: line.location)) }
      }
    }
    guard errors.isEmpty else { throw RiffleError(.input, errors + [Diagnostic(.note, "no job was added")]) }
    Console.report(warnings)
  }

  /// The command line that would add one line's job.
  private func arguments(for settings: [SettingsLines.Setting]) throws -> Arguments {
    var scene = defaults.operands.first
    var words = Self.options.filter(defaults.has).flatMap { option in
      option.value == nil ? ["--\(option.name)"] : defaults.strings(option).map { "--\(option.name)=\($0)" }
    }
    for setting in settings {
      func refuse(_ message: String, remedy: String? = nil) -> RiffleError {
        .input(message, remedy: remedy, at: setting.location)
      }
      let (name, flag) = (setting.name, "--\(setting.name)")
      let option = Self.options.first { $0.name == name }
      guard option != nil || name == "scene" else {
        throw refuse("unknown key \(name.quoted)", remedy: name.suggestion(from: ["scene"] + Self.options.map(\.name)))
      }
      guard setting.values.count == 1 || option == .set else { throw refuse("\(name.quoted) takes one value") }
      let values = ["scene", "data", "output"].contains(name) ? setting.values.map(resolved) : setting.values
      if option == nil {
        scene = values[0]
      } else if option?.value != nil {
        words += values.map { "\(flag)=\($0)" }
      } else {
        guard let isOn = Bool(values[0]) else { throw refuse("\(name.quoted) must be true or false") }
        words = words.filter { $0 != flag } + (isOn ? [flag] : [])
      }
    }
    guard let scene else { throw RiffleError.input("the job has no \"scene\"", remedy: "name one here, or as SCENE") }
    return try Arguments(words + ["--", scene], for: .queueAdd, path: "riffle queue add")
  }

  /// Paths are relative to the file that names them.
  private func resolved(_ word: String) -> String {
    word.isEmpty || word.contains("://") ? word : Path.join(Path.parent(of: path), word)
  }
}
