#!/usr/bin/env bash
# Installs missing build tools, builds lifeilp, and runs it with the arguments given.
set -euo pipefail
project=$(cd "$(dirname "$0")/.." && pwd)
"$project/scripts/setup.sh" </dev/null
[ -x "${CARGO_TARGET_DIR:-$project/target}/release/lifeilp" ] ||
  echo "Building. The first time takes some minutes, most of them for HiGHS." >&2
exec cargo run --quiet --release --locked --manifest-path "$project/Cargo.toml" -- "$@"
