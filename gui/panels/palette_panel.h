#pragma once

#include <QWidget>

class QCheckBox;
class QComboBox;
class QFormLayout;
class QLabel;
class QSpinBox;

namespace lloyd {

class Document;

/// The settings that only an image has. The panel is hidden for other subjects.
class PalettePanel : public QWidget {
    Q_OBJECT
public:
    /// `lockActions` become buttons beside the count of locked colours.
    PalettePanel(Document& document, const QList<QAction*>& lockActions);

private:
    void takeSettings();
    void takeFinishing();
    void showSettings();

    Document* m_document;
    QFormLayout* m_form;
    QComboBox *m_space, *m_dither;
    QSpinBox *m_longestSide, *m_strength, *m_despeckle;
    QCheckBox* m_effort;
    QLabel* m_locked;
    bool m_showing = false;
};

} // namespace lloyd
