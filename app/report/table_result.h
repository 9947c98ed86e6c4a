#pragma once

#include "app/runs/run.h"

namespace lloyd {

/// The end of a finished run on a table, with all that is handed over about it.
struct TableResult {
    std::shared_ptr<const Subject> subject;
    std::shared_ptr<const Clusters> clusters;
    Settings settings;         ///< With the values that the method chose: see `RunSummary::resolved`.
    ClusterStyles styles = {}; ///< By id.
    bool edited = false;       ///< Whether the run has edits by hand, or starting centres.
    QString startFile = {};    ///< The path of those centres, if the command line named a file of them.
    QString sceneFile = {};    ///< The path of a scene that holds the run, if one is known.
    std::optional<std::vector<Argb>> colors = {}; ///< The `Run::colors`. If missing, they are planned afresh.

    const Table& table() const { return *subject->tableFile(); }
    const TableFile& file() const { return std::get<TableFile>(subject->recipe); }
};

} // namespace lloyd
