#!/usr/bin/env bash
# Runs a command beside a throwaway PostgreSQL cluster on loopback, which is removed when the command ends.
# The command finds the cluster's URL in RIFFLE_TEST_POSTGRES, and RIFFLE_TEST_PG_CTL names a program that controls it:
#   "$RIFFLE_TEST_PG_CTL" restart --mode=immediate
# usage: Tests/Services/with-postgres.sh COMMAND...
set -euo pipefail
(($#)) || { echo "usage: $0 COMMAND..." >&2; exit 2; }

initdb=$(command -v initdb || printf '%s\n' /usr/lib/postgresql/*/bin/initdb | sort -V | tail -n 1)
[[ -x $initdb ]] || { echo "PostgreSQL is not installed: run scripts/install-packages.sh test" >&2; exit 3; }
bin=$(dirname "$(realpath "$initdb")")
port=$(python3 -c 'import socket; print(socket.create_server(("127.0.0.1", 0)).getsockname()[1])')
password="secret-$RANDOM$RANDOM$RANDOM"

folder=$(mktemp -d)
trap '"$folder/pg_ctl" stop --mode=immediate 2>/dev/null || true; rm -rf "$folder"' EXIT
echo "$password" >"$folder/password"
owner=(env -C "$folder")
if ((EUID == 0)); then
  # PostgreSQL refuses to run as root.
  chown -R nobody "$folder"
  owner+=(setpriv --reuid=nobody --regid="$(id -g nobody)" --clear-groups)
fi
cat >"$folder/pg_ctl" <<END
#!/usr/bin/env bash
exec ${owner[*]@Q} ${bin@Q}/pg_ctl --pgdata=data --log=log --silent --wait --timeout=300 "\$@" </dev/null >/dev/null
END
chmod +x "$folder/pg_ctl"

"${owner[@]}" "$bin/initdb" --pgdata=data --username=riffle --pwfile=password --auth=scram-sha-256 --encoding=UTF8 \
  --locale=C --no-sync >/dev/null
cat >>"$folder/data/postgresql.conf" <<END
listen_addresses = '127.0.0.1'
port = $port
unix_socket_directories = ''
max_connections = 300
END
"$folder/pg_ctl" start || { cat "$folder/log" >&2; exit 3; }

export RIFFLE_TEST_POSTGRES="postgres://riffle:$password@127.0.0.1:$port/postgres" RIFFLE_TEST_PG_CTL="$folder/pg_ctl"
"$@"
