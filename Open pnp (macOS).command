#!/bin/sh
# Double-click this to open the studio. The first time, it sets pnp up. It works on Linux too.
start="$(dirname "$0")/start.py"

for name in python3 python3.14 python3.13 python3.12 python3.11; do
  python=$(command -v "$name") || continue
  # Apple's own is too old, and trying it offers to install the developer tools.
  [ "$python" = /usr/bin/python3 ] && [ "$(uname)" = Darwin ] && continue
  if "$python" -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null; then
    exec "$python" "$start" watch --start-page --open
  fi
done
echo "pnp needs Python 3.11 or later: install it from https://www.python.org/downloads/ and then double-click this file again."
exit 1
