#pragma once

#include "support/command_line.hpp"

namespace cli {

void add_render(support::Command& program);
void add_compare(support::Command& program);
void add_pack(support::Command& program);

}  // namespace cli
