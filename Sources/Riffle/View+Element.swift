import RiffleDocuments

extension View {
  /// Creates a view from the JSON of a React element, with Satori's defaults.
  ///
  /// The path of a picture in it is relative to the current folder.
  public init(element json: String, limits: Limits = Limits()) throws {
    self = try SceneDocument.view(ofElement: json, limits: limits)
  }
}
