#!/usr/bin/env bash
# Runs a command beside a throwaway SeaweedFS on loopback, with the AWS_* variables and RIFFLE_TEST_BUCKET set for it.
# usage: Tests/Services/with-s3.sh COMMAND...
set -euo pipefail
(($#)) || { echo "usage: $0 COMMAND..." >&2; exit 2; }

prefix="$(cd "$(dirname "$0")/../.." && pwd)/.build/seaweedfs"
weed=$(command -v weed || echo "$prefix/bin/weed")
if [[ ! -x $weed ]] && command -v micromamba >/dev/null; then
  echo "Installing SeaweedFS from conda-forge into $prefix" >&2
  micromamba create --yes --quiet --prefix "$prefix" --override-channels --channel conda-forge seaweedfs >&2 || true
fi
if [[ ! -x $weed ]]; then
  echo "SeaweedFS is not on the PATH and micromamba did not install it, so the S3 tests will be skipped." >&2
  exec env -u RIFFLE_TEST_BUCKET "$@"
fi

read -r master volume filer s3 master_rpc volume_rpc filer_rpc s3_rpc < <(python3 -c '
import socket
sockets = [socket.create_server(("127.0.0.1", 0)) for _ in range(8)]
print(*(each.getsockname()[1] for each in sockets))')

unset AWS_ENDPOINT_URL_S3 AWS_SESSION_TOKEN
export AWS_ACCESS_KEY_ID=riffle-test AWS_SECRET_ACCESS_KEY="secret-$RANDOM$RANDOM$RANDOM" AWS_REGION=us-east-1
export AWS_ENDPOINT_URL="http://127.0.0.1:$s3" RIFFLE_TEST_BUCKET=riffle-test

folder=$(mktemp -d)
cat >"$folder/s3.json" <<END
{"identities": [{"name": "test", "actions": ["Admin", "Read", "Write", "List"],
  "credentials": [{"accessKey": "$AWS_ACCESS_KEY_ID", "secretKey": "$AWS_SECRET_ACCESS_KEY"}]}]}
END
env -C "$folder" "$weed" -logtostderr server -dir="$folder" -ip=127.0.0.1 -ip.bind=127.0.0.1 -master.telemetry=false \
  -master.port="$master" -master.port.grpc="$master_rpc" -master.volumeSizeLimitMB=64 \
  -volume.port="$volume" -volume.port.grpc="$volume_rpc" -volume.max=32 -volume.minFreeSpace=64MiB \
  -filer -filer.port="$filer" -filer.port.grpc="$filer_rpc" -filer.localSocket="$folder/filer.sock" \
  -s3 -s3.port="$s3" -s3.port.grpc="$s3_rpc" -s3.port.iceberg=0 -s3.localSocket="$folder/s3.sock" \
  -s3.config="$folder/s3.json" >"$folder/log" 2>&1 &
server=$!
stop() {
  # Its data is thrown away, so there is no reason to wait for a clean shutdown.
  kill -KILL "$server" 2>/dev/null || true
  wait "$server" 2>/dev/null || true
  rm -rf "$folder"
  for port in "$master_rpc" "$volume_rpc" "$filer_rpc" "$s3_rpc"; do rm -f /tmp/seaweedfs-*-grpc-"$port".sock; done
}
trap stop EXIT

put() {
  curl --silent --fail --output /dev/null --max-time 20 --noproxy '*' --request PUT --data-binary "$2" \
    --aws-sigv4 "aws:amz:$AWS_REGION:s3" --user "$AWS_ACCESS_KEY_ID:$AWS_SECRET_ACCESS_KEY" \
    --header "x-amz-content-sha256: UNSIGNED-PAYLOAD" "$AWS_ENDPOINT_URL/$1"
}
# It is ready once it has taken an object.
tries=0
until put "$RIFFLE_TEST_BUCKET" "" || true; put "$RIFFLE_TEST_BUCKET/ready" yes; do
  if ! kill -0 "$server" 2>/dev/null || ((++tries > 600)); then
    tail -n 20 "$folder/log" >&2
    echo "SeaweedFS did not start." >&2
    exit 3
  fi
  sleep 0.2
done
"$@"
