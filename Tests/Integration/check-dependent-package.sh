#!/usr/bin/env bash
# Checks both libraries as their users meet them: from a package of their own that depends on Riffle by a git URL.
# It uses the last commit, not the working tree, and costs a full debug build.
set -euo pipefail
riffle=$(git -C "$(dirname "$0")" rev-parse --show-toplevel)
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

git init --quiet --bare "$work/Riffle.git"
git -C "$work/Riffle.git" fetch --quiet --update-shallow "$riffle" HEAD:refs/heads/main
mkdir -p "$work/Badges/Tests/BadgeTests" "$work/Badges/Sources/Greeter"
cd "$work/Badges"

cat >Package.swift <<SWIFT
// swift-tools-version: 6.3
import PackageDescription

let package = Package(
  name: "Badges",
  dependencies: [.package(url: "file://$work/Riffle.git", branch: "main")],
  targets: [
    .executableTarget(name: "Greeter", dependencies: [.product(name: "Riffle", package: "Riffle")]),
    .testTarget(
      name: "BadgeTests", dependencies: [.product(name: "RiffleTesting", package: "Riffle")],
      exclude: ["__Snapshots__"])
  ]
)
SWIFT

cat >Sources/Greeter/main.swift <<'SWIFT'
import Foundation
import Riffle

let renderer = Renderer()
let card = "{width: 600, height: 840, background: teal, content: {text: '{{name}}'}, back: {background: gold}}"
let template = try SceneTemplate(text: "canvas: {width: 750, height: 1050}\ncard: \(card)\ntimeline: [flip]")
var scene = try template.scene(with: ["name": "Ada"])
let gif = try await renderer.encode(scene, as: .gif, options: .init(fps: 10))
try Data(gif.bytes).write(to: URL(filePath: "served.gif"))

scene.timeline = [.flip(duration: 60)]
let task = Task { [scene] in try await renderer.write(scene, to: "cancelled/a.gif", options: .init()) }
try await Task.sleep(for: .seconds(2))
let start = clock()
task.cancel()
guard case .failure(is CancellationError) = await task.result else { exit(1) }
print("ok: a cancelled render stopped after \((clock() - start) / 1000) ms more of CPU")
SWIFT

mkdir Tests/BadgeTests/__Snapshots__
cat >Tests/BadgeTests/BadgeTests.swift <<'SWIFT'
import RiffleTesting
import Testing
import XCTest

let size = Size(width: 120, height: 40)
let badge = Column {
  Text("Ada")
  View().frame(width: 1, height: 1).background(.black).id("dot")
}.padding(4).background(.white)

@Test func inSwiftTesting() { assertSnapshot(of: badge, size: size) }

final class BadgeTests: XCTestCase {
  func testInXCTest() { assertSnapshot(of: badge, size: size) }
}
SWIFT

# usage: expect passes|fails STEP [TEXT...]. Runs the tests, whose output must hold each text.
expect() {
  local outcome=passes
  swift test -debug-info-format none -Xcc -O2 --attachments-path "$work" >"$work/log" 2>&1 || outcome=fails
  for text in "${@:3}"; do grep -qF -- "$text" "$work/log" || outcome="does not say '$text'"; done
  [[ $outcome == "$1" ]] || { tail -n 40 "$work/log"; echo "FAILED: $2: it $outcome"; exit 1; }
  echo "ok: $2: it $1"
}

unset RIFFLE_RECORD RIFFLE_FAILURES
expect fails "with no baseline" "new: inSwiftTesting" "new: testInXCTest"
RIFFLE_RECORD=missing expect passes "recording"
expect passes "against the baselines"
sed -i 's/width: 1,/width: 2,/' Tests/BadgeTests/BadgeTests.swift
expect fails "after a one-pixel change" "inSwiftTesting: 1 pixel differs" "testInXCTest: 1 pixel differs" \
  'view "dot" changed size from 1 × 1 to 2 × 1'
[[ -s $work/inSwiftTesting.diff.png ]] || { echo "FAILED: the diff was not attached"; exit 1; }
echo "ok: the diff is attached"

mkdir cancelled
.build/debug/Greeter
[[ $(identify -format '%m %W %H ' served.gif) == "GIF 750 1050 "*GIF* ]] || { echo "FAILED: no GIF was served"; exit 1; }
[[ -z $(ls -A cancelled) ]] || { echo "FAILED: the cancelled render left a file"; exit 1; }
echo "ok: a GIF comes from memory, and a cancelled render writes nothing"
