#include "app/tables/cell.h"

#include <QString>

#include <algorithm>
#include <array>
#include <limits>
#include <span>

namespace lloyd {
namespace {

constexpr double notANumber = std::numeric_limits<double>::quiet_NaN();

using Tokens = std::span<const std::string_view>;

constexpr auto spaces = std::to_array<std::string_view>({" ", "\u00a0", "\u202f", "\u2009"});
constexpr auto apostrophes = std::to_array<std::string_view>({"'", "’"});
constexpr auto invisibles = std::to_array<std::string_view>({"\t", "\r", "\n", "\u200b", "\u200e", "\u200f", "\ufeff"});
constexpr auto minusSigns = std::to_array<std::string_view>({"-", "−", "–"});
constexpr auto unitSigns = std::to_array<std::string_view>(
    {"$",   "%",   "€",   "£",   "¥",   "₹",   "₽",   "₩",   "₺",   "₪",   "‰",   "R$", "US$", "USD",
     "EUR", "GBP", "CHF", "JPY", "CAD", "AUD", "SEK", "NOK", "DKK", "PLN", "kr.", "kr", "zł",  "Kč"});

/// Takes one of `tokens` off the front of `text`, if it starts with one.
bool take(std::string_view& text, Tokens tokens) {
    for (const std::string_view token : tokens)
        if (!text.empty() && text.front() == token.front() && text.starts_with(token)) {
            text.remove_prefix(token.size());
            return true;
        }
    return false;
}

bool take(std::string_view& text, char letter) {
    const bool found = text.starts_with(letter);
    if (found) text.remove_prefix(1);
    return found;
}

/// Counts the signs, brackets and unit symbols around a number's digits.
struct Dressing {
    int minuses = 0, pluses = 0, units = 0, opened = 0, closed = 0;

    /// Counts the symbols in `text`, which is `before` or after the digits. Returns false if they are invalid.
    bool add(std::string_view text, bool before) {
        while (!text.empty()) {
            if (take(text, minusSigns))
                ++minuses;
            else if (before && take(text, '+'))
                ++pluses;
            else if (take(text, before ? '(' : ')'))
                ++(before ? opened : closed);
            else if (take(text, unitSigns))
                ++units;
            else if (!take(text, spaces) && !take(text, invisibles) && !(before && take(text, '\'')))
                return false;
        }
        return minuses + pluses + opened <= 1 && units <= 1;
    }
};

std::size_t countDigits(std::string_view text) {
    return static_cast<std::size_t>(std::ranges::find_if_not(text, isDigit) - text.begin());
}

/// Moves the whole part of a number from `text` to `out`, less its thousands separators. Returns null if those are
/// not every three digits, or every two before the last as in India.
char* takeWholePart(std::string_view& text, char decimal, char* out) {
    const auto takeDigits = [&] {
        const std::size_t count = countDigits(text);
        out = std::copy_n(text.begin(), count, out);
        text.remove_prefix(count);
        return count;
    };
    const bool leadingZero = text.starts_with('0');
    const std::size_t first = takeDigits();
    std::size_t last = 3;
    while (!text.empty() && text.front() != decimal) {
        const bool comma = take(text, ',');
        if (!comma && !take(text, '.') && !take(text, spaces) && !take(text, apostrophes)) break;
        last = takeDigits();
        if (leadingZero || first == 0 || first > 3 || (last != 3 && (last != 2 || !comma))) return nullptr;
    }
    return last == 3 ? out : nullptr;
}

/// Parses a number that has no sign or unit.
double magnitudeOf(std::string_view text, char decimal) {
    std::array<char, 400> plain; // Room for any double printed with %f.
    char* end = text.size() <= plain.size() ? takeWholePart(text, decimal, plain.data()) : nullptr;
    if (!end) return notANumber;
    if (take(text, decimal)) *end++ = '.';
    bool negativeExponent = false;
    for (std::size_t i = 0; i < text.size(); ++i) {
        const std::string_view rest = text.substr(i);
        if (rest.front() == '.') return notANumber;
        negativeExponent |= rest.front() == '-';
        *end++ = rest.starts_with("D+") || rest.starts_with("D-") ? 'e' : rest.front(); // Fortran's exponent.
    }
    double value = 0;
    const auto [stop, error] = std::from_chars(plain.data(), end, value);
    if (stop != end || error == std::errc::invalid_argument) return notANumber;
    if (error == std::errc()) return value;
    return negativeExponent ? 0 : std::numeric_limits<double>::infinity();
}

double dressedNumber(std::string_view text, char decimal, Dressing& dressing) {
    if (text.starts_with('\'') && text.ends_with('\'')) text.remove_suffix(1);
    auto begin = static_cast<std::size_t>(std::ranges::find_if(text, isDigit) - text.begin());
    if (begin == text.size()) // Accounting formats show 0 as "$ -".
        return dressing.add(text, true) && dressing.units == 1 && dressing.minuses == 1 ? 0 : notANumber;
    std::size_t end = text.size();
    while (!isDigit(text[end - 1])) --end;
    if (begin > 0 && text[begin - 1] == decimal) --begin;
    if (end < text.size() && text[end] == '.' && decimal == '.') ++end;
    if (!dressing.add(text.substr(0, begin), true) || !dressing.add(text.substr(end), false) ||
        dressing.opened != dressing.closed)
        return notANumber;
    const double magnitude = magnitudeOf(text.substr(begin, end - begin), decimal);
    return dressing.minuses + dressing.opened > 0 ? -magnitude : magnitude;
}

} // namespace

double anyNumberIn(std::string_view text, char decimal) {
    if (text.empty()) return notANumber;
    if (const std::optional<double> value = decimal == '.' ? parseNumber(text) : std::nullopt) return *value;
    Dressing dressing;
    if (text.find("\xef\xbc") == std::string_view::npos) return dressedNumber(text, decimal, dressing);
    // East Asian keyboards type digits and signs in full width.
    const QString narrow = QString::fromUtf8(QByteArrayView(text)).normalized(QString::NormalizationForm_KC);
    return dressedNumber(narrow.toStdString(), decimal, dressing);
}

bool hasUnitSign(std::string_view text) {
    return std::ranges::any_of(std::string_view(".,"), [&](char decimal) {
        Dressing dressing;
        return !std::isnan(dressedNumber(text, decimal, dressing)) && dressing.units > 0;
    });
}

} // namespace lloyd
