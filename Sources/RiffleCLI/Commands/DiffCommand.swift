import Riffle
import RiffleSnapshots

extension Option {
  fileprivate static let diffOutput = Option(
    "output", letter: "o", value: "PATH", help: "Write the diff image, or a folder with one for each pair that fails")
}

extension Command {
  static let diff = Command(
    name: "diff", summary: "Compare two images, or two folders of images", operands: ["A", "B"],
    options: [.diffOutput] + .tolerance + [.report, .json, .jobs, .limit(.imagePixels), .limit(.imageBytes)],
    examples: [
      "riffle diff before.png after.png -o diff.png",
      "riffle diff golden screenshots --threshold 0.1 --ignore-antialiasing --report Output/report",
    ]
  ) { arguments in
    let (first, second) = (arguments.operands[0], arguments.operands[1])
    var diff = ImageDiff()
    (diff.tolerance, diff.limits) = (try arguments.tolerance(), try arguments.limits())
    diff.threads = try arguments.integer(.jobs, in: 1...256) ?? WorkerThread.coreCount
    (diff.output, diff.keepsEvidence) = (arguments.string(.diffOutput), arguments.has(.report))
    var report = SnapshotReport(title: "Image differences", labels: (first, second))
    try diff.run(first, second) { report.add($0) }
    try arguments.present(report, counting: Disk.isFolder(first) ? "image" : nil)
    return report.failures.isEmpty ? .success : .failure
  }
}
