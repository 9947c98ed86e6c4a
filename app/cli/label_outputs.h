#pragma once

#include "app/cli/context.h"
#include "app/cli/option.h"
#include "app/tables/table.h"
#include "compute/cluster/partition.h"

namespace lloyd::cli {

/// The files in which a command gives the clusters of a table's rows: --labels and -o.
class LabelOutputs {
public:
    /// Returns the options for these outputs, followed by the command's `own`.
    std::vector<Option> before(const std::vector<Option>& own);

    /// Opens the requested outputs through `Context::openOutput`. The first of `inputs` is the table.
    void open(Context& context, const std::vector<std::string>& inputs);

    bool needLabels() const { return m_labelsFile || m_rowsFile; }
    bool needCells() const { return m_rowsFile != nullptr; }

    /// Throws if the rows will not fit in their format, before any work is done for them.
    void check(const Table& table) const;

    /// For `names`, see `namesOfClusters`.
    void write(Context& context, const Table& table, const Partition& partition,
               const std::vector<std::string>& names = {}) const;

private:
    std::string m_labels, m_rows, m_table;
    OutputFile* m_labelsFile = nullptr;
    OutputFile* m_rowsFile = nullptr;
};

} // namespace lloyd::cli
