/// Fails the current test, in Swift Testing or XCTest, unless `subject` looks as its baseline does.
///
/// The baseline is `__Snapshots__/<test file>/<test>.snapshot`, beside the test's file. Run the tests with
/// `RIFFLE_RECORD=missing` to record it.
///
/// - Parameters:
///   - subject: A view, a card, a scene, a card stack or a bitmap.
///   - size: The canvas's size in points. A view needs one, and so does a card with no size of its own.
///   - time: One moment of the timeline, in seconds. Without it, every frame is checked.
///   - fps: The frames in each second of the timeline. The default is 50.
///   - scale: Pixels to the point.
///   - keyFrames: How many frames of an animation the baseline keeps as pictures. The default is 4.
///   - name: Tells apart the snapshots of one test. The default is the time, if there is one.
///   - tolerance: How far the pixels may differ.
///   - strict: Whether a warning, such as for text that is cut off, fails the test. If not, it is printed.
///   - record: When to write the baseline, in place of `RIFFLE_RECORD`. An assertion that records because of this
///     argument fails, so that it cannot be left in by mistake.
///   - folder: Where this file's baselines are kept, in place of `__Snapshots__/<test file>`.
///   - test: The test's name. A helper that wraps this function passes on this and the arguments that follow.
///   - fileID: Where a failure is reported.
///   - filePath: The test's file.
///   - line: Where a failure is reported.
///   - column: Where a failure is reported.
public func assertSnapshot(
  of subject: some Snapshottable, size: Size? = nil, at time: Double? = nil, fps: Double? = nil, scale: Double = 1,
  keyFrames: Int? = nil, named name: String? = nil, tolerance: Tolerance = .exact, strict: Bool,
  record: RecordMode? = nil,
  in folder: String? = nil, test: String = #function, fileID: String = #fileID, filePath: StaticString = #filePath,
  line: Int = #line, column: Int = #column
) {
  let check = SnapshotCheck(
    subject: subject.snapshotSubject, size: size,
    sampling: CapturedSnapshot.Sampling(time: time, fps: fps, scale: scale, keyFrames: keyFrames), label: name,
    tolerance: tolerance, isStrict: strict, record: record, folder: folder, test: test, file: "\(filePath)")
  let result = check.run(asAssertion: true)
  for warning in result.warnings { print("\(filePath):\(line): \(warning)") }
  if result.status == .passed, result.unmeasuredFrames > 0 { print("\(filePath):\(line): note: \(result)") }
  guard let failure = Failure(result, of: check) else { return }
  failure.report(fileID: fileID, filePath: filePath, line: line, column: column)
}

/// The same with `strict: false`: warnings are printed, and do not fail the test.
public func assertSnapshot(
  of subject: some Snapshottable, size: Size? = nil, at time: Double? = nil, fps: Double? = nil, scale: Double = 1,
  keyFrames: Int? = nil, named name: String? = nil, tolerance: Tolerance = .exact, record: RecordMode? = nil,
  in folder: String? = nil, test: String = #function, fileID: String = #fileID, filePath: StaticString = #filePath,
  line: Int = #line, column: Int = #column
) {
  assertSnapshot(
    of: subject, size: size, at: time, fps: fps, scale: scale, keyFrames: keyFrames, named: name, tolerance: tolerance,
    strict: false, record: record, in: folder, test: test, fileID: fileID, filePath: filePath, line: line,
    column: column)
}

/// Checks `subject` as ``assertSnapshot`` does, with the same arguments, and returns the result in place of failing.
public func verifySnapshot(
  of subject: some Snapshottable, size: Size? = nil, at time: Double? = nil, fps: Double? = nil, scale: Double = 1,
  keyFrames: Int? = nil, named name: String? = nil, tolerance: Tolerance = .exact, strict: Bool,
  record: RecordMode? = nil,
  in folder: String? = nil, test: String = #function, filePath: StaticString = #filePath
) -> SnapshotResult {
  SnapshotCheck(
    subject: subject.snapshotSubject, size: size,
    sampling: CapturedSnapshot.Sampling(time: time, fps: fps, scale: scale, keyFrames: keyFrames), label: name,
    tolerance: tolerance, isStrict: strict, record: record, folder: folder, test: test, file: "\(filePath)"
  ).run(asAssertion: false)
}

/// The same with `strict: false`: warnings are in the result, and do not make it a failure.
public func verifySnapshot(
  of subject: some Snapshottable, size: Size? = nil, at time: Double? = nil, fps: Double? = nil, scale: Double = 1,
  keyFrames: Int? = nil, named name: String? = nil, tolerance: Tolerance = .exact, record: RecordMode? = nil,
  in folder: String? = nil, test: String = #function, filePath: StaticString = #filePath
) -> SnapshotResult {
  verifySnapshot(
    of: subject, size: size, at: time, fps: fps, scale: scale, keyFrames: keyFrames, named: name, tolerance: tolerance,
    strict: false, record: record, in: folder, test: test, filePath: filePath)
}
