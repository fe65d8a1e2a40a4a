import RiffleCore

extension OutputFormat {
  package static let mp4: OutputFormat = OutputFormat(
    "mp4", extensions: ["mp4"], mediaType: "video/mp4", options: ["quality", "matte", "bounce"]
  ) {
    $0.longestSide = 16_384
    $0.encodeAnimation = { task in
      // The rate factor stops at 10, because 0 needs a profile that browsers do not play.
      let factor = 51 - (task.options.quality ?? VideoEncoder.defaultQuality) * 41 / 100
      let codec = ["-c:v", "libx264", "-preset", "veryfast", "-crf", "\(factor)", "-movflags", "+faststart"]
      return try VideoEncoder(task: task, format: .mp4, keepsAlpha: false, codec: codec + ["-f", "mp4"]).encode()
    }
  }

  package static let webm: OutputFormat = OutputFormat(
    "webm", extensions: ["webm"], mediaType: "video/webm", options: ["quality", "bounce"]
  ) {
    $0.longestSide = 16_384
    $0.encodeAnimation = { task in
      let factor = 63 - (task.options.quality ?? VideoEncoder.defaultQuality) * 55 / 100
      let codec = [
        "-c:v", "libvpx-vp9", "-crf", "\(factor)", "-b:v", "0", "-cpu-used", "5", "-row-mt", "1", "-f", "webm",
      ]
      return try VideoEncoder(task: task, format: .webm, keepsAlpha: !task.source.isOpaque, codec: codec).encode()
    }
  }
}
