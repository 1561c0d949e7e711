#include "batchwork/files.hpp"

#include <cerrno>
#include <fstream>
#include <random>
#include <system_error>
#include <vector>

#include "batchwork/limits.hpp"
#include "core/fail.hpp"

namespace batchwork {
namespace {

namespace fs = std::filesystem;

std::error_code last_error() {
    return {errno, std::generic_category()};
}

void check_written(const fs::path& file, const std::error_code& error) {
    if (error) {
        fail("{}: cannot be written: {}", utf8_of(file), error.message());
    }
}

std::error_code write_bytes(const fs::path& file, const std::string& bytes) {
    std::ofstream stream{file, std::ios::binary};
    stream.write(bytes.data(), static_cast<std::streamsize>(bytes.size()));
    stream.close();
    return stream ? std::error_code{} : last_error();
}

/// Files written beside their places. Those that were not moved in are deleted.
class Drafts {
public:
    Drafts() = default;
    Drafts(const Drafts&) = delete;
    Drafts& operator=(const Drafts&) = delete;
    ~Drafts() {
        for (const Draft& draft : drafts_) {
            std::error_code ignored;
            fs::remove(draft.written, ignored);
        }
    }

    void write(const OutputFile& file) {
        std::error_code error;
        const fs::path place = fs::weakly_canonical(fs::absolute(file.path), error);
        check_written(file.path, error);
        for (const Draft& draft : drafts_) {
            if (draft.place == place) {
                fail("{}: is named for two outputs; give each a name of its own", utf8_of(file.path));
            }
        }
        fs::create_directories(place.parent_path(), error);
        check_written(file.path, error);
        drafts_.push_back({place.parent_path() / fmt::format(".batchwork-{:08x}.tmp", random_()), place});
        check_written(file.path, write_bytes(drafts_.back().written, file.bytes));
    }

    void move_in() const {
        for (const Draft& draft : drafts_) {
            std::error_code error;
            fs::rename(draft.written, draft.place, error);
            check_written(draft.place, error);
        }
    }

private:
    struct Draft {
        fs::path written;
        fs::path place;
    };
    std::vector<Draft> drafts_;
    std::random_device random_;
};

}  // namespace

fs::path path_from_utf8(std::string_view text) {
    return std::u8string{text.begin(), text.end()};
}

std::string utf8_of(const fs::path& path) {
    const std::u8string text = path.generic_u8string();
    return {text.begin(), text.end()};
}

std::string read_file(const fs::path& file) {
    std::error_code error;
    const std::uintmax_t size = fs::file_size(file, error);
    if (error) {
        fail("{}: cannot be read: {}", utf8_of(file), error.message());
    }
    if (size > limits::file_bytes) {
        fail("{}: is {} MiB, over the limit of {} MiB for a file", utf8_of(file), size >> 20, limits::file_bytes >> 20);
    }
    std::string bytes(size, '\0');
    std::ifstream stream{file, std::ios::binary};
    if (!stream.read(bytes.data(), static_cast<std::streamsize>(size))) {
        fail("{}: cannot be read: {}", utf8_of(file), stream.eof() ? "it shrank while open" : last_error().message());
    }
    return bytes;
}

void write_files(std::span<const OutputFile> files, std::span<const fs::path> inputs) {
    Drafts drafts;
    for (const OutputFile& file : files) {
        std::error_code ignored;
        const fs::file_status status = fs::status(file.path, ignored);
        if (fs::is_directory(status)) {
            fail("{}: is a folder; name a file to write", utf8_of(file.path));
        }
        if (fs::is_other(status)) {  // A pipe or a device cannot be replaced, and holds nothing to lose.
            check_written(file.path, write_bytes(file.path, file.bytes));
            continue;
        }
        for (const fs::path& input : inputs) {
            if (fs::exists(status) && fs::equivalent(file.path, input, ignored)) {
                fail("{}: is one of the inputs; write somewhere else", utf8_of(file.path));
            }
        }
        drafts.write(file);
    }
    drafts.move_in();
}

}  // namespace batchwork
