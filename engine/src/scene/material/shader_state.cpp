#include "scene/material/shader_state.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <utility>

#include "base/fail.hpp"
#include "batchwork/files.hpp"
#include "batchwork/limits.hpp"

namespace batchwork {
namespace {

struct GlslType {
    std::string_view name;
    std::string_view from_value;  ///< Of the vec4 `bw_v`.
};

/// By `Uniform::Type`.
constexpr std::array<GlslType, 7> glsl_types{{{"float", "bw_v.x"},
                                              {"int", "int(bw_v.x)"},
                                              {"bool", "bw_v.x != 0.0"},
                                              {"vec2", "bw_v.xy"},
                                              {"vec3", "bw_v.xyz"},
                                              {"vec4", "bw_v"},
                                              {"sampler2D", "sampler2D(int(bw_v.x))"}}};

bool is_word_character(char letter) {
    return std::isalnum(static_cast<unsigned char>(letter)) != 0 || letter == '_';
}

/// Keeps each line in its place. Drivers refuse a byte order mark, and some refuse comments that are not ASCII.
std::string without_comments(std::string_view text) {
    std::string code{text.substr(text.starts_with("\xef\xbb\xbf") ? 3 : 0)};
    for (std::size_t at = 0; at < code.size(); ++at) {
        const std::string_view rest = std::string_view{code}.substr(at);
        if (rest.starts_with('\r') && !rest.starts_with("\r\n")) {
            code[at] = '\n';
        } else if (rest.starts_with("\xc2\xa0")) {  // A no-break space, as pasted from a web page.
            code.replace(at, 2, "  ");
        }
    }
    for (std::size_t at = 0; at < code.size(); ++at) {
        const std::string_view rest = std::string_view{code}.substr(at);
        const bool block = rest.starts_with("/*");
        if (block || rest.starts_with("//") || rest.starts_with("#version")) {
            const std::size_t end = block ? std::min(code.find("*/", at + 2), code.size() - 2) + 2
                                          : std::min(code.find('\n', at), code.size());
            std::replace_if(
                code.begin() + at, code.begin() + end, [](char letter) { return letter != '\n'; }, ' ');
        }
    }
    return code;
}

/// Walks over words and single signs.
struct Tokens {
    std::string_view code;
    std::size_t start = 0;
    std::size_t end = 0;

    std::string_view next() {
        start = end = std::min(code.find_first_not_of(" \t\r\n", end), code.size());
        while (end < code.size() &&
               (end == start || (is_word_character(code[start]) && is_word_character(code[end])))) {
            ++end;
        }
        return code.substr(start, end - start);
    }
    std::size_t line() const { return 1 + std::ranges::count(code.substr(0, start), '\n'); }
};

/// Reads what follows the word `uniform`, and returns the statement that gives it its value.
std::string read_uniform(Tokens& tokens, const std::string& file, std::vector<Uniform>& uniforms) {
    std::string_view type_name = tokens.next();
    type_name = type_name == "lowp" || type_name == "mediump" || type_name == "highp" ? tokens.next() : type_name;
    const auto* const type = std::ranges::find(glsl_types, type_name, &GlslType::name);
    if (type == glsl_types.end()) {
        fail("{}:{}: a uniform cannot be a {}; use float, int, bool, vec2, vec3, vec4 or sampler2D", file,
             tokens.line(), type_name);
    }
    const Uniform uniform{std::string{tokens.next()}, static_cast<Uniform::Type>(type - glsl_types.begin())};
    const std::string_view sign = tokens.next();
    if (sign != ";" && sign != "=") {
        fail("{}:{}: declare one uniform at a time, with no arrays, as in \"uniform {} {};\"", file, tokens.line(),
             type_name, uniform.name);
    }
    if (uniform.name == "image") {
        fail("{}:{}: \"image\" is declared already, as the node's own image; remove this line", file, tokens.line());
    }
    const std::size_t place = std::ranges::find(uniforms, uniform.name, &Uniform::name) - uniforms.begin();
    if (place == limits::shader_values) {
        fail("{}:{}: there are over {} uniforms, which is the limit", file, tokens.line(), limits::shader_values);
    }
    (place == uniforms.size() ? uniforms.emplace_back() : uniforms[place]) = uniform;
    const std::string otherwise = sign == "="                              ? uniform.name
                                  : uniform.type == Uniform::Type::texture ? "sampler2D(bw_white)"
                                                                           : fmt::format("{}(0)", type->name);
    return fmt::format("bw_v = bw_value({}); if (bw_v.x < bw_unset) {{ {} = {}; }} else {{ {} = {}; }} ", place,
                       uniform.name, type->from_value, uniform.name, otherwise);
}

/// Sets the `glsl` and `depends_on_screen` of a version from its `original`.
void translate(ShaderSource& version, std::vector<Uniform>& uniforms) {
    const std::string& file = version.name;
    if (version.original.find('\0') != std::string::npos) {
        fail("{}: is not UTF-8 text; save it as that", file);
    }
    const std::string code = without_comments(version.original);
    std::string glsl;
    std::size_t copied = 0;
    const auto copy_up_to = [&](std::size_t end) {
        glsl.append(code, copied, end - copied);
        copied = end;
    };
    // What is inserted must leave the user's lines their numbers.
    const auto insert_line_at = [&](std::size_t at, const std::string& line) {
        copy_up_to(at);
        glsl += fmt::format("\n{}\n#line {}\n", line, 1 + std::count(code.begin(), code.begin() + at, '\n'));
    };
    std::string fetches;
    bool shades = false;
    int open_conditions = 0;
    std::string_view previous;
    for (Tokens tokens{code}; !tokens.next().empty();) {
        const std::string_view word = std::string_view{code}.substr(tokens.start, tokens.end - tokens.start);
        const bool is_directive = std::exchange(previous, word) == "#";
        if (static_cast<unsigned char>(word.front()) >= 0x80) {
            fail("{}:{}: GLSL takes characters other than ASCII only in comments", file, tokens.line());
        }
        shades = shades || word == "shade";
        version.depends_on_screen |= word == "gl_FragCoord" || word.starts_with("dFd") || word == "fwidth";
        if (is_directive && word.starts_with("if")) {
            open_conditions += 1;
        } else if (is_directive && (word == "else" || word == "elif" || word == "endif")) {
            open_conditions -= word == "endif" ? 1 : 0;
            insert_line_at(std::min(code.find('\n', tokens.end), code.size()), "");  // A skipped #line has no effect.
        } else if (word == "uniform" && tokens.start >= copied) {                    // It becomes a plain variable.
            copy_up_to(tokens.start);
            glsl.append(word.size(), ' ');
            copied = tokens.end;
            const std::string fetch = read_uniform(tokens, file, uniforms);
            if (open_conditions == 0) {
                fetches += fetch;
            } else {  // The preprocessor may leave the declaration out, and then the fetch must go too.
                const std::string marker = fmt::format("bw_declared_{}", tokens.start);
                insert_line_at(tokens.end, "#define " + marker);
                fetches += fmt::format("\n#ifdef {}\n{}\n#endif\n", marker, fetch);
            }
        }
    }
    if (!shades) {
        fail("{}: needs a function \"vec4 shade(vec2 uv)\"", file);
    }
    copy_up_to(code.size());
    version.glsl =
        fmt::format("{}\nvec4 bw_shade(vec2 bw_uv) {{ vec4 bw_v; {}return shade(bw_uv); }}\n", glsl, fetches);
}

}  // namespace

void ShaderState::read(std::string_view text, std::string name) {
    ShaderSource version{std::move(name), std::string{text}, {}, {}, source, source && source->depends_on_screen};
    try {
        translate(version, uniforms);
    } catch (const Error& error) {
        version.error = error.what();
    }
    source = std::make_shared<const ShaderSource>(std::move(version));
}

void ShaderState::follow_file() {
    constexpr std::chrono::milliseconds interval{200};
    const auto now = file.empty() ? checked_at : std::chrono::steady_clock::now();
    if (now - checked_at < interval) {
        return;
    }
    checked_at = now;
    std::error_code missing;  // As it may be for a moment while an editor saves it.
    const std::filesystem::file_time_type saved = std::filesystem::last_write_time(file, missing);
    if (!missing && saved != saved_at) {
        try {
            read(read_file(file), source->name);
            saved_at = saved;
        } catch (const Error&) {  // NOLINT(bugprone-empty-catch): an editor holds it; the next look tries again.
        }
    }
}

}  // namespace batchwork
