// `import RiffleTesting` is all that a test needs besides its framework.
@_exported import Riffle
@_exported import RiffleSnapshots
