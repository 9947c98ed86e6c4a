#include "app/tables/column_choice.h"

#include "app/tables/table_error.h"
#include "compute/core/text.h"

#include <algorithm>
#include <charconv>

namespace lloyd {
namespace {

std::size_t findColumn(const std::vector<std::string>& names, const std::string& wanted) {
    const auto matches = wanted.empty() ? 0 : std::ranges::count(names, wanted);
    if (matches == 1) return static_cast<std::size_t>(std::ranges::find(names, wanted) - names.begin());
    if (matches > 1) throw TableError("more than one column is named " + excerpt(wanted) + ". Choose by number");

    std::size_t number = 0;
    const char* end = wanted.data() + wanted.size();
    if (std::from_chars(wanted.data(), end, number).ptr == end && number >= 1 && number <= names.size())
        return number - 1;
    const bool named = !std::ranges::all_of(names, &std::string::empty);
    throw TableError("there is no column " + excerpt(wanted) + ". It has " + counted(names.size(), "column") +
                     ", numbered from 1" + (named ? ": " + listed(names) : " and with no names"));
}

} // namespace

std::vector<std::size_t> findColumns(const std::vector<std::string>& names, const std::vector<std::string>& wanted) {
    std::vector<std::size_t> columns;
    for (const std::string& name : wanted) {
        const std::size_t column = findColumn(names, name);
        if (std::ranges::count(columns, column) > 0)
            throw TableError(describeColumn(names, column) + " is chosen twice");
        columns.push_back(column);
    }
    return columns;
}

std::vector<std::string> namesOf(const std::vector<std::string>& names, const std::vector<std::size_t>& columns) {
    std::vector<std::string> chosen;
    chosen.reserve(columns.size());
    for (const std::size_t column : columns)
        chosen.push_back(names[column].empty() ? std::to_string(column + 1) : names[column]);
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
