// run.sh appends this to a copy of Package.swift, so that the targets can reach what is `package`.
package.products = [.executable(name: "riffle-fuzz", targets: ["RiffleFuzz"])]
package.targets.removeAll { $0.isTest || $0.name == "TestSupport" }
package.targets += [
  .systemLibrary(name: "CFuzzer", path: "fuzz/CFuzzer"),
  .executableTarget(name: "RiffleFuzz", dependencies: ["Riffle", "CFuzzer"], path: "fuzz/RiffleFuzz"),
]
