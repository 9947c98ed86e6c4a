#pragma once

#include "app/tables/model_columns.h"

#include <QString>

namespace lloyd {

/// How the table that a model was fitted to became its features.
struct TableModel {
    std::size_t features = 0;
    ModelColumns columns = {}; ///< If empty, the columns that `options` choose are used.
    /// The options of the model's own table. Without a preparation, only `columns.scaling` is applied.
    TableOptions options = {};
    bool unitRows = false; ///< Whether the model takes rows that are scaled to length 1.
};

/// Reads the model's columns from a file, in the model's order and scaling, ready for `predictLabels`.
///
/// Columns are matched by name. Where either file has no names, they are taken by position: the model's own positions
/// if the files have as many columns, and otherwise every numeric column. `given` says how the file is written; what it
/// leaves open follows the model's options if the file reads well with those, and is otherwise guessed. Throws an
/// `Error` that names any columns which are missing.
Table readForModel(const QString& path, const TableModel& model, const TableOptions& given, Pacer& pacer);

} // namespace lloyd
