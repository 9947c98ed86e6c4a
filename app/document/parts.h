#pragma once

#include "app/tables/table.h"

#include <QString>

namespace lloyd {

class Document;

// These functions change which rows of the open table are clustered. Each is one undo step.

/// Which rows the shown run leaves out, and why.
struct PartOfTable {
    std::size_t rows = 0;           ///< The table's input rows. It is 0 for other data.
    std::vector<std::size_t> parts; ///< The rows of each selection that is clustered on its own, the innermost first.
    std::size_t leftOut = 0;        ///< The rows of the innermost part, or of the table, that the user has left out.
};

PartOfTable shownPart(const Document& document);

/// Whether the shown run is of the requested table, and has a selection.
bool hasSelection(const Document& document);

/// Runs with the same settings on the other rows. Names stay with their clusters.
void leaveOutSelection(Document& document);
void takeBackRows(Document& document);

/// Runs the same method on the selected rows. Whatever depends on the data, such as k or eps, is chosen afresh.
void clusterSelection(Document& document);

/// Returns to the result, names and selection from which a part was clustered: the innermost part, or the outermost.
void goBack(Document& document, bool toAllRows);

/// Reads the open table with other options. If it has the same rows then, the part, the selection and the names stay.
void changeOptions(Document& document, const TableOptions& options);

} // namespace lloyd
