#include "support/command_line.hpp"

#include <fmt/format.h>

#include <CLI/CLI.hpp>
#include <batchwork/error.hpp>
#include <batchwork/files.hpp>

#ifdef _WIN32
#include <windows.h>
// After windows.h, which it needs.
#include <shellapi.h>
#endif

namespace support {
namespace {

#ifdef _WIN32

/// Windows gives `main` its arguments in a legacy code page, and reads console output in another.
void parse_as_utf8(CLI::App& app, int /*argc*/, char** /*argv*/) {
    static const UINT users_code_page = GetConsoleOutputCP();
    SetConsoleOutputCP(CP_UTF8);
    std::atexit([] { SetConsoleOutputCP(users_code_page); });

    int count = 0;
    const std::unique_ptr<wchar_t*, decltype(&LocalFree)> wide{CommandLineToArgvW(GetCommandLineW(), &count),
                                                               LocalFree};
    std::vector<std::string> last_first;
    for (int i = count - 1; i > 0; --i) {
        const std::u8string argument = std::filesystem::path{wide.get()[i]}.u8string();
        last_first.emplace_back(argument.begin(), argument.end());
    }
    app.parse(last_first);
}

#else

void parse_as_utf8(CLI::App& app, int argc, char** argv) {
    app.parse(argc, argv);
}

#endif

}  // namespace

struct Command::Program {
    CLI::App app;
    std::function<int()> chosen;
};

Command::Command(const std::string& name, const std::string& description)
    : program_{std::make_shared<Program>()}, app_{&program_->app} {
    app_->name(name)->description(description)->set_version_flag("--version", name + " " BATCHWORK_VERSION);
}

Command Command::subcommand(const std::string& name, const std::string& description) {
    app_->require_subcommand(0, 1);
    return {program_, app_->add_subcommand(name, description)};
}

void Command::required(const std::string& name, std::string& value, const std::string& help) {
    app_->add_option(name, value, help)->required();
}

void Command::required(const std::string& name, std::vector<std::string>& values, const std::string& help) {
    app_->add_option(name, values, help)->required();
}

void Command::option(const std::string& name, std::string& value, const std::string& help) {
    app_->add_option(name, value, help);
}

void Command::option(const std::string& name, std::vector<std::string>& values, const std::string& help) {
    app_->add_option(name, values, help)->allow_extra_args(false);
}

void Command::option(const std::string& name, std::optional<int>& value, int least, int most, const std::string& help) {
    app_->add_option(name, value, help)->check(CLI::Range(least, most));
}

void Command::bytes(const std::string& name, std::optional<std::size_t>& value, const std::string& help) {
    app_->add_option(name, value, help)->transform(CLI::AsSizeValue(true).description(""))->type_name("BYTES");
}

void Command::choice(const std::string& name, std::string& value, const std::vector<std::string>& choices,
                     const std::string& help) {
    app_->add_option(name, value, help)->transform(CLI::IsMember(choices, CLI::ignore_case));
}

void Command::flag(const std::string& name, bool& value, const std::string& help) {
    app_->add_flag(name, value, help);
}

void Command::action(std::function<int()> work) {
    app_->callback([program = program_.get(), work = std::move(work)] { program->chosen = work; });
}

int Command::run(int argc, char** argv) {
    const auto report = [&](std::string_view message, int status) {
        fmt::print(stderr, "{}: {}\n", app_->get_name(), message);
        return status;
    };
    try {
        parse_as_utf8(*app_, argc, argv);
        return program_->chosen ? program_->chosen() : report("name a command\n\n" + app_->help(), exit_bad_input);
    } catch (const CLI::Success& request) {
        return app_->exit(request);
    } catch (const CLI::ParseError& error) {
        return report(fmt::format("{}; see --help", error.what()), exit_bad_input);
    } catch (const batchwork::DeviceError& error) {
        return report(error.what(), exit_no_opengl);
    } catch (const std::bad_alloc&) {
        return report("the input needs more memory than there is", exit_bad_input);
    } catch (const std::exception& error) {
        return report(error.what(), exit_bad_input);
    }
}

void print_warnings(const std::vector<std::string>& warnings) {
    for (const std::string& warning : warnings) {
        fmt::print(stderr, "warning: {}\n", warning);
    }
}

batchwork::Document open_input(const std::string& path) {
    batchwork::Document document = batchwork::open_document(batchwork::path_from_utf8(path));
    print_warnings(document.warnings);
    return document;
}

}  // namespace support
