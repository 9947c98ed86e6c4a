#pragma once

#include "app/tables/row_set.h"
#include "app/tables/table.h"

#include <QString>

namespace lloyd {

struct SearchResult {
    RowSet rows = {};
    QString remark = {}; ///< Says why nothing was found, if the query itself is the likely cause.
};

/// Finds the input rows that match `query`, which is either text that some cell must contain, or conditions joined by
/// "and", such as `spend > 100 and plan = basic`. Case and accents are ignored. docs/rows.md has the rules.
SearchResult searchRows(const Table& table, const QString& query, Pacer& pacer);

/// Sets `folded` to UTF-8 `text` in lower case and without accents.
void foldText(std::string_view text, std::string& folded);

} // namespace lloyd
