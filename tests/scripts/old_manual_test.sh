#!/bin/bash
# Runs the C++ examples of release 0.1's manual, and its README's program. Some need a window.
# Usage: old_manual_test.sh SOURCE_DIR BUILD_DIR
set -euo pipefail
# shellcheck source=tests/embedding/common.sh
source "$1/tests/embedding/common.sh"

while read -r example; do
  grep -qF " $example();" "$1/tests/old_manual/examples_test.cpp" || fail "no test runs $example"
done < <(sed -n 's/^void \([a-z_0-9]*\)() {$/\1/p' "$1/tests/released-0.1/manual_examples.inc")

[[ -x $2/bin/batchwork-old-manual ]] || fail "the examples were not built; they need SDL2"
start_display
"$2/bin/batchwork-old-manual" --gtest_brief=1
check_readme_game "$2/bin/batchwork-old-readme"
