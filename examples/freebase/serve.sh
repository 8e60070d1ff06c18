#!/usr/bin/env bash
# Serves a Virtuoso database of Freebase to Benchtop, on this machine alone, until Ctrl-C.
# Usage: serve.sh FOLDER [PORT]. FOLDER holds virtuoso.db. Its files of triples (*.nt, *.nt.gz), if any, are loaded once.
set -euo pipefail
cd "${1:?Name the folder that holds virtuoso.db.}"
port=${2:-3001}
sql_port=$((port + 1))
# Debian renames Virtuoso's client.
isql=$(command -v isql-vt || command -v isql) || { echo 'Install Virtuoso 7 first.' >&2; exit 2; }
sql() { "$isql" "127.0.0.1:$sql_port" dba dba "exec=$1"; }

# A buffer is 8 kB. All of Freebase wants some millions.
cat >benchtop.ini <<INI
[Database]
DatabaseFile = virtuoso.db
[Parameters]
ServerPort = 127.0.0.1:$sql_port
DisableUnixSocket = 1
CaseMode = 2
DirsAllowed = .
NumberOfBuffers = ${BUFFERS:-1000000}
[HTTPServer]
ServerPort = 127.0.0.1:$port
ServerThreads = 16
Charset = UTF-8
[SPARQL]
ResultSetMaxRows = 50000
INI

virtuoso-t +configfile benchtop.ini +foreground &
server=$!
trap 'kill $server 2>/dev/null; wait' EXIT
until sql 'status();' >/dev/null 2>&1; do
  kill -0 $server 2>/dev/null || { echo 'Virtuoso did not start. Its reason is above.' >&2; exit 1; }
  sleep 1
done

sql "ld_dir('.', '*.nt', 'http://freebase.com'); ld_dir('.', '*.nt.gz', 'http://freebase.com'); rdf_loader_run(); checkpoint;"
# A page may read another server's answers only if that server allows it.
sql "VHOST_REMOVE(lpath=>'/sparql'); VHOST_DEFINE(lpath=>'/sparql', ppath=>'/!sparql/', is_dav=>1, vsp_user=>'dba', opts=>vector('noinherit', 1, 'cors', '*'));"
echo "The SPARQL endpoint is http://127.0.0.1:$port/sparql"
wait $server
