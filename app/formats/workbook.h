#pragma once

#include "app/formats/sheet.h"

#include <QIODevice>

#include <algorithm>
#include <functional>

namespace lloyd {

/// An open workbook. It uses the file and the pacer that it was opened with.
struct Workbook {
    struct Tab {
        std::string name;
        bool hidden = false;
    };

    std::vector<Tab> tabs;
    std::function<Sheet(std::size_t tab)> read; ///< Call it at most once for each tab.
};

// These take a ZIP archive on a device that can seek, and throw a `TableError` on failure.
Workbook openOds(QIODevice& file, Pacer& pacer);
Workbook openXlsx(QIODevice& file, Pacer& pacer);

/// Puts a date that the file has in ISO 8601.
inline void putIsoDate(Sheet& sheet, std::size_t row, std::size_t column, std::string date) {
    if (date.ends_with('Z')) date.pop_back();
    if (date.ends_with("T00:00:00")) date.resize(date.size() - 9);
    const bool plain = date.find_first_not_of("0123456789-:.T") == std::string::npos;
    if (plain) std::ranges::replace(date, 'T', ' ');
    sheet.put(row, column, sheet.store(date), plain ? Sheet::Kind::Other : Sheet::Kind::Text);
}

} // namespace lloyd
