#pragma once

#include <charconv>
#include <cmath>
#include <optional>
#include <string>
#include <string_view>

// What the text of one cell means.

namespace lloyd {

/// The finite number that the whole of `text` spells, with a decimal point.
inline std::optional<double> parseNumber(std::string_view text) {
    if (text.starts_with('+') && !text.starts_with("+-")) text.remove_prefix(1);
    double value = 0;
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
    if (error != std::errc() || end != text.data() + text.size() || !std::isfinite(value)) return std::nullopt;
    return value;
}

/// The same with a decimal comma. A point is then not allowed, since it may separate thousands.
std::optional<double> parseCommaNumber(std::string_view text);

enum class CellKind {
    Missing, ///< Empty, or a marker such as NA, NaN or inf.
    Numeric, ///< A number in some notation, which may be one that cannot be read: 1.5, 1,5, 1'234, $5, 12%.
    Word,    ///< Anything else, dates included.
};

CellKind kindOf(std::string_view text);

/// Whether the comma in `text` can only be a decimal one, as in 1,5 and 0,125 but not in 1,125.
bool provesDecimalComma(std::string_view text);

/// Whether the one comma or point in `text` could be a thousands separator, as in 1,125 and 12.500.
bool mayGroupThousands(std::string_view text);

/// A cell as a column's name: in UTF-8 (taken as Latin-1 if it is not), with doubled quotation marks made single.
std::string nameIn(std::string_view text);

} // namespace lloyd
