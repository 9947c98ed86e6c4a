#include "app/tables/column_choice.h"

#include "app/tables/table_error.h"
#include "compute/core/limits.h"
#include "compute/core/text.h"

#include <algorithm>
#include <charconv>
#include <optional>
#include <unordered_map>
#include <unordered_set>

namespace lloyd {
namespace {

/// Returns the index of the column that `text` gives by its number from 1, if it is valid.
std::optional<std::size_t> numbered(std::string_view text, std::size_t columns) {
    std::size_t number = 0;
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
    const bool valid = end == text.data() + text.size() && number >= 1 && number <= columns;
    return valid ? std::optional(number - 1) : std::nullopt;
}

/// The first and the last index of "3", or of a range such as "2-65".
std::pair<std::size_t, std::size_t> findByNumber(const std::vector<std::string>& names, std::string_view wanted) {
    const std::size_t dash = wanted.find('-');
    const auto first = numbered(wanted.substr(0, dash), names.size());
    const auto last = dash == std::string_view::npos ? first : numbered(wanted.substr(dash + 1), names.size());
    if (first && last && *first <= *last) return {*first, *last};
    const bool named = !std::ranges::all_of(names, &std::string::empty);
    std::vector<std::string> shown = names;
    std::ranges::replace(shown, std::string(), std::string("(no name)"));
    throw TableError("there is no column " + excerpt(wanted) + ". It has " + counted(names.size(), "column") +
                     ", numbered from 1" + (named ? ": " + listed(shown) : " and with no names"));
}

using ColumnsByName = std::unordered_map<std::string_view, std::size_t>;

std::pair<std::size_t, std::size_t> findRange(const std::vector<std::string>& names, const ColumnsByName& byName,
                                              const std::string& wanted) {
    if (const auto found = byName.find(wanted); found != byName.end()) return {found->second, found->second};
    // The name of a Parquet list column selects all the columns NAME_0, NAME_1 and so on that it became.
    const auto start = byName.find(wanted + "_0");
    if (start == byName.end() || numbered(wanted, names.size())) return findByNumber(names, wanted);
    std::size_t last = start->second;
    while (last + 1 < names.size() && names[last + 1] == wanted + '_' + std::to_string(last + 1 - start->second))
        ++last;
    return {start->second, last};
}

} // namespace

std::vector<std::size_t> findColumns(const std::vector<std::string>& names, const std::vector<std::string>& wanted) {
    ColumnsByName byName;
    for (std::size_t column = 0; column < names.size(); ++column)
        if (!names[column].empty()) byName.emplace(names[column], column);
    std::vector<std::size_t> columns;
    std::vector<bool> chosen(names.size());
    for (const std::string& name : wanted) {
        const auto [first, last] = findRange(names, byName, name);
        for (std::size_t column = first; column <= last; ++column) {
            if (chosen[column]) throw TableError(describeColumn(names, column) + " is chosen twice");
            chosen[column] = true;
            columns.push_back(column);
        }
    }
    return columns;
}

void checkColumnCount(std::size_t used) {
    if (used > maxColumns)
        throw TableError("it has " + counted(used, "column") + " to cluster, and the limit is " + grouped(maxColumns));
}

std::vector<std::string> namesOf(const std::vector<std::string>& names, const std::vector<std::size_t>& columns) {
    const std::unordered_set<std::string_view> taken(names.begin(), names.end());
    std::vector<std::string> chosen;
    chosen.reserve(columns.size());
    for (const std::size_t column : columns) {
        std::string& name = chosen.emplace_back(names[column]);
        if (!name.empty()) continue;
        name = std::to_string(column + 1);
        while (taken.contains(name)) name.insert(0, 1, '0');
    }
    return chosen;
}

std::string describeColumn(const std::vector<std::string>& names, std::size_t column) {
    return "column " + std::to_string(column + 1) + (names[column].empty() ? "" : " (" + excerpt(names[column]) + ")");
}

std::string listed(const std::vector<std::string>& items) {
    constexpr std::size_t most = 20;
    std::string text;
    for (std::size_t i = 0; i < std::min(most, items.size()); ++i) text += (i > 0 ? ", " : "") + items[i];
    return items.size() > most ? text + " and " + grouped(items.size() - most) + " more" : text;
}

} // namespace lloyd
