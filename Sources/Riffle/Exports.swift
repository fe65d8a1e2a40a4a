// `import Riffle` is all that a program needs.
@_exported import RiffleCore
@_exported import RiffleMotion
@_exported import RiffleScene
@_exported import RiffleSystem
@_exported import RiffleViews
