#pragma once

#include <string>

namespace test {

/// A TrueType font of 100 units to the em, 80 above the baseline and 20 below. "A" is a square of 50 on the
/// baseline, and "B" is made of the glyph numbered `part_of_b`, raised by 20. Both advance by 60, and "AB" kerns
/// by -10. The glyph for missing characters, number 0, is a bar 10 wide.
std::string square_truetype(int part_of_b = 1);

}  // namespace test
