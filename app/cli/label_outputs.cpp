#include "app/cli/label_outputs.h"

#include "app/formats/registry.h"
#include "app/tables/table_writer.h"

namespace lloyd::cli {

std::vector<Option> LabelOutputs::before(const std::vector<Option>& own) {
    std::vector<Option> all{
        {"-o,--output", "ROWS.csv", "Write the table's own rows with a cluster column added: text, .xlsx or .parquet",
         setText(m_rows)},
        {"--labels", "OUT", "Write each row's cluster, from 0, or -1 for noise or a row left out", setText(m_labels)}};
    all.insert(all.end(), own.begin(), own.end());
    return all;
}

void LabelOutputs::open(Context& context, const std::vector<std::string>& inputs) {
    m_labelsFile = context.openOutputIfNamed(m_labels, OutputKind::Numbers, inputs);
    m_rowsFile = context.openOutputIfNamed(m_rows, OutputKind::Rows, inputs);
    m_table = inputs.front();
}

void LabelOutputs::check(const Table& table) const {
    if (m_rowsFile) checkRowsFit(QString::fromStdString(m_rows), table);
}

void LabelOutputs::write(Context& context, const Table& table, const Partition& partition,
                         const std::vector<std::string>& names) const {
    context.begin("Writing");
    if (m_labelsFile)
        writeLabels(*m_labelsFile, tableFormatOf(QString::fromStdString(m_labels)), partition, table.rowMap,
                    context.pacer());
    if (!m_rowsFile) return;
    const LabelledRows rows{table, partition, QString::fromStdString(m_table), QString::fromStdString(m_rows), names};
    context.note(writeRows(*m_rowsFile, rows, context.pacer()));
}

} // namespace lloyd::cli
