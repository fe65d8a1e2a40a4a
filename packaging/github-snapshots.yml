# Copy this to .github/workflows/. Put the bundle that recorded your baselines where CI can fetch it, and set the
# repository's variables RIFFLE_URL and RIFFLE_SHA256.
name: Snapshots
on: [push, pull_request]
jobs:
  verify:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v4
      - name: Install Riffle
        env:
          URL: ${{ vars.RIFFLE_URL }}
          SHA256: ${{ vars.RIFFLE_SHA256 }}
        run: |
          cd "$RUNNER_TEMP"
          curl --fail --silent --show-error --location --output riffle.tar.gz "$URL"
          echo "$SHA256  riffle.tar.gz" | sha256sum --check
          mkdir riffle
          tar --extract --file=riffle.tar.gz --strip-components=1 --directory=riffle
          echo "$PWD/riffle/bin" >>"$GITHUB_PATH"
      - name: Verify
        run: riffle snapshot verify scenes --report report
      - uses: actions/upload-artifact@v4
        if: failure()
        with:
          name: snapshot-report
          path: report
