// Joins the files of engine/report/ and the data into one page.
#include <fmt/format.h>

#include "analysis/report/report_data.hpp"
#include "embedded_report.hpp"

namespace batchwork {
namespace {

/// JSON has `<` only within strings, where an escape means the same and cannot end the script element.
std::string json_element(std::string_view id, std::string_view json) {
    std::string text;
    text.reserve(json.size());
    for (const char letter : json) {
        text += letter == '<' ? "\\u003c" : std::string_view{&letter, 1};
    }
    return fmt::format("<script type=\"application/json\" id=\"{}\">{}</script>\n", id, text);
}

}  // namespace

std::string to_html(const Comparison& comparison, const Document& document, Atlases& atlases) {
    const std::string data = json_element("comparison", to_json(comparison)) +
                             json_element("data", analysis::report_data(comparison, document, atlases));
    return fmt::format(fmt::runtime(report::report_html), fmt::arg("style", report::report_css), fmt::arg("data", data),
                       fmt::arg("script", std::string{report::data_js} + report::painting_js + report::report_js));
}

}  // namespace batchwork
