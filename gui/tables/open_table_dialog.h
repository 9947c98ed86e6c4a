#pragma once

#include "app/jobs/engine.h"
#include "app/subjects/subject.h"
#include "gui/tables/preview_models.h"

#include <QDialog>

class QLabel;
class QLineEdit;
class QTableView;

namespace lloyd {

class DialectBar;
class MessageBar;
class PreparationBar;
class SheetBar;

/// A preview of a table's file, with the choices for reading it. Each change has the worker read the start again.
class OpenTableDialog : public QDialog {
    Q_OBJECT
public:
    /// Reads a file's start as the table will be prepared. It is called on the worker.
    using Previewer = std::function<TablePreview(const TableFile&, Pacer&)>;

    /// `preview` must be what `previewer` makes of `file`.
    OpenTableDialog(QWidget* window, Engine& engine, TableFile file, Previewer previewer,
                    const std::shared_ptr<const TablePreview>& preview);

    /// The file, with the options that the user has chosen.
    const TableFile& file() const { return m_file; }

    /// Waits for any preview that is being read, and stays open if that shows a problem.
    void accept() override;

private:
    QWidget* makeColumnChooser();
    void tickMatching(bool ticked);
    void takeRole(int column, Role role);
    void takeTicks();
    void readAgain();
    void showPreview(const std::shared_ptr<const TablePreview>& preview);
    void fitColumns();
    void showVerdict();
    QString problem() const;
    void keyPressEvent(QKeyEvent* event) override;

    TableFile m_file;
    Previewer m_previewer;
    bool m_accepting = false;
    ColumnList* m_columns;
    SheetBar* m_sheets;
    DialectBar* m_dialect;
    QLineEdit* m_filter;
    QTableView *m_list, *m_rows;
    PreparationBar* m_preparation;
    QLabel* m_count;
    MessageBar* m_messages;
    QPushButton* m_open = nullptr;
    QString m_failure;
    Lane m_lane;
};

} // namespace lloyd
