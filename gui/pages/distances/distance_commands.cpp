#include "gui/pages/distances/distances_page.h"

#include "app/distances/matrix_writer.h"
#include "app/distances/neighbor_writer.h"
#include "app/distances/pair_rows.h"
#include "app/formats/output_name.h"
#include "gui/pages/distances/matrix_view.h"
#include "gui/widgets/commands.h"
#include "gui/widgets/dialogs.h"

#include <QMenu>

#include <algorithm>

namespace lloyd {
namespace {

/// Writes the matrix, or with `neighbors` up to that many for each row.
void exportPairs(FileWriter& writer, const QString& path, const std::shared_ptr<const Subject>& subject, Metric metric,
                 std::size_t neighbors) {
    const auto fill = [=](OutputFile& file, Pacer& pacer) {
        const PairTables tables(pairRows(*subject, metric, pacer), std::nullopt, metric, pacer);
        const Table* table = subject->tableFile();
        const MatrixRows rows = table ? MatrixRows{table->rowMap, table->rowMap} : MatrixRows::allOf(tables);
        const auto pairs = subject->backend().loadPairs(tables, pacer);
        if (neighbors > 0)
            writeNeighbors(file, tableFormatOf(path), *pairs, std::min(neighbors, mostNeighbors(tables)), rows, pacer);
        else
            writeMatrix(file, tableFormatOf(path), *pairs, rows, pacer);
        return tables.notes();
    };
    const DataFile* input = fileOf(subject->recipe);
    writer.write(path, input ? QStringList{input->path} : QStringList(), fill,
                 subject->image() ? QStringList{"The file's rows are the image's distinct colours, in ascending order."}
                                  : QStringList());
}

} // namespace

void DistancesPage::addExports(Commands& commands) {
    FileWriter& writer = context().writer;
    const auto add = [&](const QString& text, FileKind kind, bool neighbors) {
        kind.otherSuffixes = suffixesOf(OutputKind::Numbers);
        const auto ask = [&, kind, neighbors] {
            Q_EMIT document().requested();
            chooseSavePath(window(), document(), kind,
                           [&writer, subject = document().run()->subject, metric = m_finder.metric(),
                            count = neighbors ? m_finder.count() : 0](const QString& path) {
                               exportPairs(writer, path, subject, metric, count);
                           });
        };
        return commands.add(commands.exportMenu, text, {}, ask, [&, neighbors] {
            return document().run() && document().run()->subject->info.rows > (neighbors ? 1 : 0) && !writer.writing();
        });
    };
    const QString array = "NumPy array (*.npy)", text = "CSV table (*.csv);;TSV table (*.tsv)";
    commands.exportMenu->addSeparator();
    QAction* matrix =
        add("Distance &Matrix…", {"Export Distance Matrix", array + ";;" + text, "-distances", "npy"}, false);
    matrix->setToolTip("Every cell, by the metric of the Distances tab, with the rows in their own order.");
    offer(matrix, "Export…");
    add("&Nearest Neighbours…", {"Export Nearest Neighbours", text + ";;" + array, "-neighbours", "csv"}, true)
        ->setToolTip("Those of every row, by the metric and the count of the Distances tab.");
}

void DistancesPage::addActions(Commands& commands) {
    const auto onPage = [this](const std::function<void()>& act) {
        return [this, act] {
            Q_EMIT wanted();
            act();
        };
    };
    QMenu* menu = commands.exploreMenu;
    menu->addSeparator();
    QAction* cells = commands.add(menu, "&Zoom to Cells", Qt::Key_Z, onPage([this] { m_matrix->zoomToCells(); }),
                                  [&] { return document().run() && !document().run()->subject->empty(); });
    cells->setToolTip("Goes near enough to read the distance matrix, at the selected point if there is one. A double "
                      "click shows all again.");
    commands.add(
        menu, "C&lear the Selected Point", Qt::Key_X, [this] { m_finder.select({}); },
        [this] { return m_finder.selected().has_value(); });
    QAction* timing = commands.add(menu, "&Compare Distances", Qt::CTRL | Qt::SHIFT | Qt::Key_M,
                                   onPage([this] { compare(); }), [this] { return canCompare(); });
    timing->setToolTip("Times the distance matrix on the GPU and on the CPU backend, and checks that they agree.");
    offer(cells, "Cells");
    offer(timing, "Compare");
    addExports(commands);
}

} // namespace lloyd
