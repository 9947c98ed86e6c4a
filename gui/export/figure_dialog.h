#pragma once

#include "gui/export/figure_stage.h"

#include <QDialog>

class QCheckBox;
class QComboBox;
class QSpinBox;

namespace lloyd {

class Exporter;
class PageTabs;

/// Chooses a figure's size and look beside a preview of it. The choices last for as long as the dialog does.
class FigureDialog : public QDialog {
    Q_OBJECT
public:
    FigureDialog(PageTabs& pages, Exporter& exporter);

    /// The chosen style for the page that is shown.
    FigureStyle figureStyle() const;

    /// "png", "svg" or "pdf".
    QString suffix() const;

Q_SIGNALS:
    // Each is emitted after the dialog has closed.
    void saveWanted();
    void copyWanted();

private:
    QLayout* makeFields();
    QSize pixels() const;
    void showPreview();
    void showEvent(QShowEvent* event) override;

    PageTabs* m_pages;
    Exporter* m_exporter;
    QLabel* m_preview;
    QComboBox *m_format, *m_size, *m_type, *m_colors;
    QSpinBox *m_width, *m_height;
    QCheckBox* m_caption;
};

} // namespace lloyd
