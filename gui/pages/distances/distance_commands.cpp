#include "gui/pages/distances/distance_commands.h"

#include "app/distances/matrix_writer.h"
#include "app/distances/neighbor_writer.h"
#include "app/distances/pair_rows.h"
#include "app/document/document.h"
#include "app/formats/output_name.h"
#include "app/jobs/file_writer.h"
#include "gui/pages/distances/distances_page.h"
#include "gui/pages/distances/matrix_view.h"
#include "gui/pages/view_tabs.h"
#include "gui/shell/commands.h"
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

void addExports(Commands& commands, Document& document, ViewTabs& views, FileWriter& writer) {
    const auto add = [&](const QString& text, FileKind kind, bool neighbors) {
        kind.otherSuffixes = suffixesOf(OutputKind::Numbers);
        const auto ask = [&, kind, neighbors] {
            Q_EMIT document.requested();
            const NeighborFinder& finder = views.distances().finder();
            chooseSavePath(views.window(), document, kind,
                           [&writer, subject = document.run()->subject, metric = finder.metric(),
                            count = neighbors ? finder.count() : 0](const QString& path) {
                               exportPairs(writer, path, subject, metric, count);
                           });
        };
        return commands.add(commands.exportMenu, text, {}, ask, [&, neighbors] {
            return document.run() && document.run()->subject->info.rows > (neighbors ? 1 : 0) && !writer.writing();
        });
    };
    const QString array = "NumPy array (*.npy)", text = "CSV table (*.csv);;TSV table (*.tsv)";
    commands.exportMenu->addSeparator();
    QAction* matrix =
        add("Distance &Matrix…", {"Export Distance Matrix", array + ";;" + text, "-distances", "npy"}, false);
    matrix->setToolTip("Every cell, by the metric of the Distances tab, with the rows in their own order.");
    views.distances().offer(matrix, "Export…");
    add("&Nearest Neighbours…", {"Export Nearest Neighbours", text + ";;" + array, "-neighbours", "csv"}, true)
        ->setToolTip("Those of every row, by the metric and the count of the Distances tab.");
}

} // namespace

void addDistanceActions(Commands& commands, Document& document, ViewTabs& views, FileWriter& writer) {
    DistancesPage& page = views.distances();
    const auto onTab = [&](const std::function<void()>& act) {
        return [&views, act] {
            views.setCurrentIndex(ViewTabs::DistancesTab);
            act();
        };
    };
    QMenu* menu = commands.exploreMenu;
    menu->addSeparator();
    QAction* cells = commands.add(menu, "&Zoom to Cells", Qt::Key_Z, onTab([&page] { page.matrix().zoomToCells(); }),
                                  [&] { return document.run() && !document.run()->subject->empty(); });
    cells->setToolTip("Goes near enough to read the distance matrix, at the selected point if there is one. A double "
                      "click shows all again.");
    commands.add(
        menu, "C&lear the Selected Point", Qt::Key_X, [&page] { page.finder().select({}); },
        [&page] { return page.finder().selected().has_value(); });
    QAction* compare = commands.add(menu, "&Compare Distances", Qt::CTRL | Qt::SHIFT | Qt::Key_M,
                                    onTab([&page] { page.compare(); }), [&page] { return page.canCompare(); });
    compare->setToolTip("Times the distance matrix on the GPU and on the CPU backend, and checks that they agree.");
    page.offer(cells, "Cells");
    page.offer(compare, "Compare");
    addExports(commands, document, views, writer);
}

} // namespace lloyd
