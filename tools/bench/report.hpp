#pragma once

#include "workloads/workloads.hpp"

namespace bench {

std::string_view name_of(Measure measure);

struct Outcome {
    const Trial* trial;
    std::vector<Result> results;  ///< Ours comes first.
};

std::string table_heading();
std::string table_row(const Outcome& outcome);
std::string to_json(const std::string& device, std::span<const Outcome> outcomes);

}  // namespace bench
