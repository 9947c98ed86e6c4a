#include "app/cli/option.h"

#include "app/tables/cell.h"
#include "compute/core/text.h"

namespace lloyd::cli {
namespace {

std::optional<std::uint64_t> wholeIn(const std::string& text) {
    std::uint64_t number = 0;
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
    if (error == std::errc() && end == text.data() + text.size()) return number;
    // Only text with an exponent is read as a real number, since "1.000" may mean a thousand.
    const double value = text.find_first_of("eE") == std::string::npos ? -1 : parseNumber(text).value_or(-1);
    if (value < 0 || value > 0x1p53 || value != std::floor(value)) return std::nullopt;
    return static_cast<std::uint64_t>(value);
}

} // namespace

std::uint64_t parseWhole(const std::string& text, std::uint64_t least, std::uint64_t most) {
    const std::optional<std::uint64_t> number = wholeIn(text);
    if (!number || *number < least || *number > most)
        throw UsageError("must be a whole number from " + grouped(least) + " to " + grouped(most) + ", not \"" + text +
                         "\".");
    return *number;
}

double parseNonNegative(const std::string& text) {
    const double value = parseNumber(text).value_or(-1);
    if (value < 0) throw UsageError("needs a number of 0 or more, not \"" + text + "\".");
    return value;
}

int parseChoice(const std::string& text, const QStringList& names) {
    const qsizetype index = names.indexOf(QString::fromStdString(text).toLower());
    if (index < 0)
        throw UsageError("must be " + (names.first(names.size() - 1).join(", ") + " or " + names.last()).toStdString() +
                         ", not \"" + text + "\".");
    return static_cast<int>(index);
}

std::vector<std::string> splitList(const std::string& text) {
    std::vector<std::string> parts;
    for (const QString& part : QString::fromStdString(text).split(',')) parts.push_back(part.trimmed().toStdString());
    return parts;
}

Setter setText(std::string& target) {
    return [&target](const std::string& text) {
        if (text.empty()) throw UsageError("must not be empty.");
        target = text;
    };
}

} // namespace lloyd::cli
