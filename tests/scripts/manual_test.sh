#!/bin/bash
# Compiles every C++ example in the README and the manual. A fragment becomes the body of a function.
# Usage: manual_test.sh SOURCE_DIR BUILD_DIR
set -euo pipefail
# shellcheck source=tests/embedding/common.sh
source "$1/tests/embedding/common.sh"

compiler=$(sed -n 's/^CMAKE_CXX_COMPILER:[A-Z]*=//p' "$2/CMakeCache.txt")
cd "$1"

# Includes go first, and #line makes an error name the page. Each whole program gets a namespace.
awk '
  /^```(cpp|c\+\+)$/ { inside = 1; whole = 0; body = "#line " FNR + 1 " \"" FILENAME "\"\n"; next }
  inside && /^```/ {
    inside = 0
    examples = examples (whole ? "namespace example_" ++count : "void example_" ++count "()") " {\n" body "}\n"
  }
  inside && /^#include/ { print; $0 = "" }
  inside && /^int main\(/ { whole = 1 }
  inside { body = body $0 "\n" }
  END { print examples; exit count == 0 }
' README.md docs/*.md >"$work/examples.cpp"

read -ra libraries < <(pkg-config --cflags imgui sdl2 glfw3)
"$compiler" -std=c++20 -fsyntax-only -pedantic-errors -Wno-return-type -include tests/embedding/manual_prelude.hpp \
  -I engine/include -I engine/overlay/include "${libraries[@]}" -I "$(pkg-config --variable=includedir imgui)/backends" \
  "$work/examples.cpp"
echo "$(grep -c '^#line' "$work/examples.cpp") examples compile"
