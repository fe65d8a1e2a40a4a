import Riffle
import RiffleSnapshots

extension Option {
  fileprivate static let diffOutput = Option(
    "output", letter: "o", value: "PATH", help: "Write the diff image, or a folder with one for each pair that fails")
  fileprivate static let allowNew = Option("allow-new", help: "Let an image that only B has pass")
  fileprivate static let update = Option("update", help: "Replace, add and remove images in A until it matches B")
}

extension Command {
  static let diff = Command(
    name: "diff", summary: "Compare two images, or two folders of images", operands: ["A", "B"],
    options: [.diffOutput, .allowNew, .update] + .tolerance
      + [.report, .json, .markdown, .jobs, .limit(.imagePixels), .limit(.imageBytes), .limit(.frames)],
    examples: [
      "riffle diff before.png after.png -o diff.png", "riffle render card.yaml -o - | riffle diff card.png -",
      "riffle diff golden screenshots --threshold 0.1 --ignore-antialiasing --report Output/report",
    ]
  ) { arguments in
    let (first, second) = (
      CommandLineFiles.path(for: arguments.operands[0]), CommandLineFiles.path(for: arguments.operands[1])
    )
    guard arguments.operands != ["-", "-"] else {
      throw RiffleError.input("A and B cannot both come from standard input", remedy: "put one in a file")
    }
    let (limits, isStreamed) = (try arguments.limits(), try arguments.streamsPicture(to: .diffOutput))
    var diff = ImageDiff(
      files: CommandLineFiles(limits: limits, streamLimit: .imageBytes, namedPaths: arguments.operands))
    (diff.tolerance, diff.limits) = (try arguments.tolerance(), limits)
    diff.threads = try arguments.integer(.jobs, in: 1...256) ?? WorkerThread.coreCount
    diff.output = isStreamed ? .stream(.standardOutput) : arguments.string(.diffOutput).map { .path($0) }
    diff.keepsPictures = arguments.has(.report)
    (diff.allowsNew, diff.updates) = (arguments.has(.allowNew), arguments.has(.update))
    try arguments.checkReportFormat()
    let report = try diff.run(first, second)
    try arguments.present(report, counting: Disk.isFolder(first) ? "image" : nil, toStandardError: isStreamed)
    return report.failures.isEmpty ? .success : .failure
  }
}
