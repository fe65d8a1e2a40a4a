import Glibc
import Riffle

/// A job before it is checked.
package struct JobDraft: Sendable {
  /// Its `output` may also be an `s3://` URL. Without one, results go where `riffle render` would put them.
  package var request: RenderRequest
  /// Where its scene, data, images and fonts are read from, once, when it is added.
  package var files: any FileSource
  package var options: JobOptions
  /// A folder or `s3://` prefix in which the job gets a folder of its own, in place of the request's `output`.
  /// That folder is named after the job's nonce, by which a prune knows that it may go with the job.
  package var home: String?

  package init(_ request: RenderRequest, files: any FileSource, options: JobOptions = JobOptions(), home: String? = nil)
  {
    self.request = request
    self.files = files
    self.options = options
    self.home = home
  }
}

extension JobDraft {
  /// Lays out every row, and keeps every file that this reads in `spool`.
  func check(renderer: Renderer, spool: Spool, cancellation: Cancellation, progress: (Int, Int) -> Void) throws
    -> (job: NewJob, report: RenderReport)
  {
    let inputs = WatchedFiles(files)
    let captured = CapturedFiles(inputs, into: spool, limits: request.limits)
    let nonce = NewJob.makeNonce()
    var (request, base) = try splitOutput(nonce: nonce)
    let plan = try RenderPlan(request, files: captured, renderer: renderer, place: base == nil ? .disk : .remote)
    let report = try plan.check(cancellation: cancellation, progress: progress)
    guard report.failures.isEmpty || options.allowsBadRows && !report.outputs.isEmpty else {
      throw RiffleError(.input, report.failures)
    }
    if base == nil {
      try OverwriteGuard(for: plan, inputs: inputs, isChecked: true, cancellation: cancellation).check(report.outputs)
    }
    var place = try Self.place(
      for: base.map { request.output == nil ? $0 : Path.join($0, plan.folder == "." ? "" : plan.folder) }
        ?? plan.folder)
    // An output in a `folder` is named by the worker, as one of many is.
    let onlyName = report.outputs.first.flatMap { plan.outputCount == 1 && !$0.name.contains("/") ? $0.name : nil }
    request.format = plan.format
    let list = captured.list
    var payload = JobPayload(request, outputName: onlyName, fileList: try spool.keep { Array(try list.stored().utf8) })
    // In a bucket, the keys may be good only under the prefix that was named, so staging must not be beside it.
    if plan.format.isFolder, let onlyName,
      S3Path.isURL(place) ? request.output != nil : Self.cannotBeReplaced(onlyName, in: place)
    {
      (place, payload.framesFillPlace) = (Path.join(place, onlyName), true)
    }
    let job = NewJob(
      scene: request.input.path.replacing("\0", with: ""), place: place, payload: try payload.stored(),
      assets: Set(list.hashes.values).union([payload.fileList]), size: plan.outputCount,
      chunkSize: try chunkSize(for: plan), options: options, nonce: nonce)
    return (job, report)
  }

  /// Splits off the bucket or the job's own folder, if there is one, and makes the request's output relative to it.
  private func splitOutput(nonce: String) throws -> (RenderRequest, base: String?) {
    var request = request
    if let home {
      request.output = nil
      return (request, Path.join(home, nonce))
    }
    guard request.output != "-" else {
      throw RiffleError.input("a job cannot write to standard output", remedy: "name a file, a folder or an s3:// URL")
    }
    guard let output = request.output, S3Path.isURL(output) else { return (request, nil) }
    let object = try S3Path(url: output)
    let isFolder = output.hasSuffix("/") || Path.fileExtension(of: object.key).isEmpty
    request.output = object.key.isEmpty ? nil : object.key + (isFolder ? "/" : "")
    return (request, S3Path(bucket: object.bucket, key: "").url)
  }

  /// A folder as a name that means the same to every worker.
  package static func place(for folder: String) throws -> String {
    if S3Path.isURL(folder) { return try S3Path(url: folder).url }
    guard !folder.contains(":/") else {
      throw RiffleError.input("results can go to a folder or an s3:// URL, and to no other kind of URL")
    }
    guard Path.isAbsolute(folder) || Disk.isFolder(Path.current) else {
      throw RiffleError.input("the current folder's path is not UTF-8", remedy: "rename it, or give an absolute path")
    }
    return "/" + Path.components(of: Path.absolute(folder)).filter { $0 != "." }.joined(separator: "/")
  }

  /// Whether a folder is a mount of its own, or lies in one that is closed to us, so that no staging area can be beside it.
  private static func cannotBeReplaced(_ name: String, in parent: String) -> Bool {
    let folder = Path.join(parent, name)
    guard Disk.isFolder(folder) else { return false }
    // Linux refuses to rename across mounts before it looks for the file.
    let crossesMounts = rename(Disk.temporaryPath(in: parent), Disk.temporaryPath(in: folder)) != 0 && errno == EXDEV
    return crossesMounts || access(parent, W_OK) != 0
  }

  /// Each chunk reads past the rows before it, so a huge batch gets larger chunks and not only more of them.
  private func chunkSize(for plan: RenderPlan) throws -> Int {
    let (count, mostChunks) = (plan.outputCount, 10_000)
    let smallest = (count + mostChunks - 1) / mostChunks
    guard let size = options.chunkSize else { return plan.isAnimated ? max(8, smallest) : max(200, count / 200) }
    guard size >= smallest else {
      throw RiffleError.input(
        "\(count.grouped) outputs would make more than \(mostChunks.grouped) chunks",
        remedy: "use chunks of \(smallest.grouped) or more")
    }
    return min(size, max(1, count))
  }
}
