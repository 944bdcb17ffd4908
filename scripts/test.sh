#!/usr/bin/env bash
# Installs missing tools and runs the tests. They use the release build, so HiGHS is built once.
set -euo pipefail
cd "$(dirname "$0")/.."
scripts/setup.sh parallel
exec cargo test --release --locked "$@"
