#include "gui/tables/table_commands.h"

#include "app/document/annotator.h"
#include "app/document/document.h"
#include "app/document/parts.h"
#include "app/formats/output_name.h"
#include "app/formats/registry.h"
#include "app/subjects/mapped_rows.h"
#include "app/tables/directions.h"
#include "compute/methods/kmeans/kmeans.h"
#include "gui/tables/open_table_dialog.h"
#include "gui/widgets/commands.h"
#include "gui/widgets/dialogs.h"

#include <QFileInfo>
#include <QMenu>

namespace lloyd {
namespace {

QString tableFilter() {
    return "Tables (" + tableFilePatterns() + ')';
}

/// Rows keep their file's format where that can be written. A spreadsheet's become a workbook, and any others CSV.
FileKind labelledRows(const QString& title, const QString& input, const QString& nameEnd = "-clusters") {
    const QString own = QFileInfo(input).suffix().toLower();
    QString suffix = delimitedFormat().suffixes.contains(own) || rowsSuffixes().contains(own) ? own : "csv";
    if (odsFormat().suffixes.contains(own) || xlsxFormat().suffixes.contains(own)) suffix = "xlsx";
    QStringList filters;
    for (const Format& format : tableFormats()) {
        if (!format.write) continue;
        const bool offered = format.suffixes.contains(suffix);
        filters.insert(offered ? 0 : filters.size(),
                       format.name + " (*." + (offered ? suffix : format.suffixes.front()) + ')');
    }
    return {title, filters.join(";;"), nameEnd, suffix, input, rowsSuffixes()};
}

/// The open table keeps its metric when it is opened again, and the cosine takes no z-scores or logarithms unasked.
OpenTableDialog::Previewer previewerFor(const Document& document) {
    const auto* open = std::get_if<TableFile>(&document.recipe());
    const bool cosine = open && wantsUnitRows(document.settings());
    const Table* shown = document.run() ? document.run()->subject->tableFile() : nullptr;
    return [open = cosine ? *open : TableFile(), shownSheet = shown ? shown->sheet : ""](const TableFile& file,
                                                                                         Pacer& pacer) {
        const bool same =
            file.path == open.path && (file.options.sheet == open.options.sheet || file.options.sheet == shownSheet);
        return previewTable(file.path, same ? keepingAngles(file.options) : file.options, pacer);
    };
}

} // namespace

TableCommands::TableCommands(QWidget& window, Commands& commands, Document& document)
    : LaneTask(document.engine(), Priority::Drawing, std::bind_front(&Document::refuse, &document)),
      m_window(&window),
      m_document(&document),
      m_exporter(document.engine()) {
    setParent(&window);
    document.watch(*this);
    document.watch(m_exporter);
    QAction* columns = commands.add(
        commands.tableMenu, "Columns and &Format…", Qt::CTRL | Qt::SHIFT | Qt::Key_F,
        [this] {
            const auto& file = std::get<TableFile>(m_document->recipe());
            preview({{file.path}, file.options.withoutDecisions()}, true);
        },
        [this] { return isTable(m_document->recipe()); });
    columns->setToolTip("Shows the preview again, to change the columns or how the file is read.");
    commands.tableMenu->addSeparator();
    addExportActions(commands);
    commands.tableMenu->addSeparator();
    addPredictActions(commands);
}

void TableCommands::preview(const TableFile& file, bool changing) {
    startJob("Looking at the table", [this, file, changing, previewer = previewerFor(*m_document)](Job& job) {
        const auto found = std::make_shared<const TablePreview>(previewer(file, job.pacer));
        job.reply([this, file, changing, previewer, found] {
            auto* dialog = new OpenTableDialog(m_window, m_document->engine(), file, previewer, found);
            connect(dialog, &QDialog::accepted, this, [this, dialog, changing] {
                const auto* open = std::get_if<TableFile>(&m_document->recipe());
                if (changing && open && open->path == dialog->file().path)
                    changeOptions(*m_document, dialog->file().options);
                else
                    m_document->open(dialog->file());
            });
            connect(dialog, &QDialog::rejected, m_document, &Document::showSomething);
            dialog->open();
        });
    });
}

void TableCommands::addExportActions(Commands& commands) {
    QAction* allRows = commands.add(
        commands.tableMenu, "Export &Rows with Cluster…", Qt::CTRL | Qt::SHIFT | Qt::Key_R,
        [this] { exportRows("Export Rows", "-clusters", {}); }, [this] { return canExport(); });
    allRows->setToolTip("The table as it was saved, with a column added for the cluster.");
    QAction* selected = commands.add(
        commands.tableMenu, "E&xport Selection…", {},
        [this] { exportRows("Export Selection", "-selection", m_document->annotations().selection); },
        [this] { return canExport() && !m_document->annotations().selection.empty(); });
    selected->setToolTip("Only the selected rows, each with its cluster.");
    QAction* centroids = commands.add(
        commands.tableMenu, "Export C&entroids…", {},
        [this] {
            chooseSavePath(m_window, *m_document,
                           {"Export Centroids",
                            "CSV table (*.csv);;TSV table (*.tsv);;NumPy array (*.npy)",
                            "-centroids",
                            "csv",
                            {},
                            suffixesOf(OutputKind::Numbers)},
                           [this, run = result(), styles = m_document->annotations().styles](const QString& path) {
                               m_exporter.exportCentroids(*run, styles, path);
                           });
        },
        [this] { return hasCenters(); });
    centroids->setToolTip("A row for each cluster, in the table's own units.");
    commands.exportMenu->addActions({allRows, selected, centroids});
    commands.exportMenu->addSeparator();
}

void TableCommands::exportRows(const QString& title, const QString& nameEnd, const RowSet& selection) {
    const auto run = result();
    chooseSavePath(m_window, *m_document, labelledRows(title, fileOf(run->subject->recipe)->path, nameEnd),
                   [this, run, selection, styles = m_document->annotations().styles](const QString& path) {
                       m_exporter.exportRows(*run, styles, path, selection);
                   });
}

void TableCommands::addPredictActions(Commands& commands) {
    const auto fromRun = [this] {
        askForTableToLabel([this, run = result(), styles = m_document->annotations().styles](const QString& input,
                                                                                             const QString& path) {
            m_exporter.predict(*run, styles, input, path);
        });
    };
    commands
        .add(commands.tableMenu, "&Label Another Table…", {}, fromRun,
             [this] {
                 return canExport() && !clusteredMap(*m_document->run()->subject) &&
                        !m_document->run()->settings.method().predictionRule.empty();
             })
        ->setToolTip("Gives each row of another file a cluster of this result, matching columns by name. A map has no "
                     "place for new rows, so its clusters label none.");
    const auto fromScene = [this] {
        chooseOpenPath(m_window, *m_document, "Scene with the Clusters", "Scenes (*.lloyd)",
                       [this](const QString& scene) {
                           Q_EMIT m_document->requested();
                           askForTableToLabel([this, scene](const QString& input, const QString& path) {
                               m_exporter.predict(scene, m_document->settings().backend, input, path);
                           });
                       });
    };
    commands
        .add(commands.tableMenu, "Label a Table from a &Scene…", {}, fromScene,
             [this] { return !m_exporter.writing(); })
        ->setToolTip("The same with the clusters of a saved scene.");
}

bool TableCommands::canExport() const {
    const Run* run = m_document->run();
    return run && run->subject->tableFile() && run->summary && !m_document->annotator().hasWaitingStyles() &&
           !m_exporter.writing();
}

bool TableCommands::hasCenters() const {
    return canExport() && !clusteredMap(*m_document->run()->subject) && m_document->run()->settings.method().hasCenters;
}

std::shared_ptr<const Run> TableCommands::result() {
    Q_EMIT m_document->requested();
    Playback& playback = m_document->playback();
    playback.seek(playback.lastIndex());
    return playback.moment().run;
}

void TableCommands::askForTableToLabel(const Predict& predict) {
    chooseOpenPath(m_window, *m_document, "Table to Label", tableFilter(), [this, predict](const QString& input) {
        chooseSavePath(m_window, *m_document, labelledRows("Save the Labelled Rows", input),
                       [predict, input](const QString& path) { predict(input, path); });
    });
}

} // namespace lloyd
