#pragma once

#include "app/scenes/view.h"

namespace lloyd {

class TableExplorer;

// These take a table's axes and colours to a scene and back. The explorer must have a table.

TableView tableViewOf(const TableExplorer& explorer);

/// Choices that do not suit the table are ignored.
void restoreTableView(const TableView& view, TableExplorer& explorer);

} // namespace lloyd
