#pragma once

#include "support/workspace.hpp"

namespace test {

/// A folder with the files that the examples name. It is the working directory while it lives.
class NamedFiles : public Workspace {
public:
    NamedFiles();
    ~NamedFiles();

private:
    std::filesystem::path previous_ = std::filesystem::current_path();
};

}  // namespace test
