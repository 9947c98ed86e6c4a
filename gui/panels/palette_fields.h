#pragma once

#include <QObject>

class QCheckBox;
class QAction;
class QComboBox;
class QFormLayout;
class QLabel;
class QSpinBox;

namespace lloyd {

class Document;

/// The rows of a form for the settings that only an image has. They are hidden for other subjects.
class PaletteFields : public QObject {
    Q_OBJECT
public:
    /// Adds the rows to `form`, which becomes the parent. `lockActions` become buttons beside the count of locked
    /// colours.
    PaletteFields(Document& document, QFormLayout* form, const QList<QAction*>& lockActions);

private:
    void takeSettings();
    void takeFinishing();
    void takeMatte(int choice);
    void showSettings();

    Document* m_document;
    QFormLayout* m_form;
    int m_firstRow, m_endRow = 0;
    QComboBox *m_space, *m_dither, *m_matte;
    QSpinBox *m_longestSide, *m_strength, *m_despeckle;
    QCheckBox *m_ownColors, *m_accents, *m_effort;
    QLabel* m_locked;
    bool m_showing = false;
};

} // namespace lloyd
