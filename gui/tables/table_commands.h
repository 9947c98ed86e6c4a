#pragma once

#include "app/export/table_exporter.h"
#include "app/jobs/lane_task.h"

class QWidget;

namespace lloyd {

class Commands;
class Document;

/// The Table menu: opens a table through its preview, exports the result, and labels other tables.
class TableCommands : public LaneTask {
    Q_OBJECT
public:
    TableCommands(QWidget& window, Commands& commands, Document& document);

    /// Shows the dialog once the worker has read the start of the file. With `changing`, it is the open table, whose
    /// names and rows the user means to keep.
    void preview(const TableFile& file, bool changing = false);

    const TableExporter& exporter() const { return m_exporter; }

private:
    using Predict = std::function<void(const QString& input, const QString& path)>;

    void addExportActions(Commands& commands);
    void addPredictActions(Commands& commands);
    void exportRows(const QString& title, const QString& nameEnd, const RowSet& selection);
    bool canExport() const;
    bool hasCenters() const;

    /// Returns the shown run, and moves playback to its last frame, which is what gets written.
    std::shared_ptr<const Run> result();
    void askForTableToLabel(const Predict& predict);

    QWidget* m_window;
    Document* m_document;
    TableExporter m_exporter;
};

} // namespace lloyd
