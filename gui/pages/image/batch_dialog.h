#pragma once

#include "app/export/batch_runner.h"

#include <QDialog>

class QCheckBox;
class QComboBox;
class QLabel;
class QLineEdit;
class QProgressBar;
class QPushButton;
class QSpinBox;
class QTreeWidget;

namespace lloyd {

class Document;

/// Quantizes a list of files with the window's settings, and shows what became of each.
class BatchDialog : public QDialog {
    Q_OBJECT
public:
    BatchDialog(QWidget* window, Document& document, QStringList inputs);

private:
    void layOut();
    void chooseFolder();
    void askToStart();
    void start(const Batch& batch);
    void showResult(int job, const QString& text, const QString& details);
    void showActivity();

    Document* m_document;
    QStringList m_inputs;
    BatchRunner m_runner;
    QTreeWidget* m_files;
    QLineEdit* m_folder;
    QComboBox* m_format;
    QSpinBox* m_limit;
    QCheckBox* m_shared;
    QProgressBar* m_progress;
    QLabel* m_status;
    QPushButton *m_start = nullptr, *m_close = nullptr;
    int m_written = 0, m_failed = 0;
    QString m_stopped; ///< Why the last batch ended early, if it did.
};

} // namespace lloyd
