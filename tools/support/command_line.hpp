#pragma once

#include <batchwork/document.hpp>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

namespace CLI {  // NOLINT(readability-identifier-naming)
class App;
}

namespace support {

inline constexpr int exit_over_budget = 1;
inline constexpr int exit_bad_input = 2;
inline constexpr int exit_no_opengl = 3;

/// A program or one of its subcommands. It keeps CLI11, which is slow to compile, in one file.
/// A name without dashes is a positional argument. Variables must outlive `run`.
class Command {
public:
    Command(const std::string& name, const std::string& description);

    Command subcommand(const std::string& name, const std::string& description);

    void required(const std::string& name, std::string& value, const std::string& help);
    void required(const std::string& name, std::vector<std::string>& values, const std::string& help);
    void option(const std::string& name, std::string& value, const std::string& help);
    void option(const std::string& name, std::vector<std::string>& values, const std::string& help);
    void option(const std::string& name, std::optional<int>& value, int least, int most, const std::string& help);
    /// Takes units, as in "16MiB".
    void bytes(const std::string& name, std::optional<std::size_t>& value, const std::string& help);
    void choice(const std::string& name, std::string& value, const std::vector<std::string>& choices,
                const std::string& help);
    void flag(const std::string& name, bool& value, const std::string& help);

    /// What the command does. It returns the exit status.
    void action(std::function<int()> work);

    /// Parses the arguments and runs the action. Prints any error to standard error, and returns the exit status.
    int run(int argc, char** argv);

private:
    struct Program;
    Command(std::shared_ptr<Program> program, CLI::App* app) : program_{std::move(program)}, app_{app} {}

    std::shared_ptr<Program> program_;
    CLI::App* app_;
};

void print_warnings(const std::vector<std::string>& warnings);

/// Opens the input and prints its warnings.
batchwork::Document open_input(const std::string& path);

}  // namespace support
