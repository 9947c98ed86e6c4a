#pragma once

#include "app/export/image_exporter.h"

#include <QTimer>
#include <QWidget>

class QComboBox;
class QLabel;

namespace lloyd {

class DisplayModel;
class Document;

/// The row under an image for choosing a preset and a format. It shows the size that an export would have now.
class OutputBar : public QWidget {
    Q_OBJECT
public:
    OutputBar(Document& document, const DisplayModel& display);

    /// The chosen entry of a `makeFormatBox`.
    int format() const;
    void setFormat(int index);

    /// Whether the preset in use wants masks.
    bool wantsMasks() const;

private:
    /// All that decides the file, so that it is measured again only when one of these changes.
    struct Inputs {
        std::shared_ptr<const Clusters> palette = {};
        FinishSettings finishing = {};
        std::vector<Argb> colors = {};
        int format = 0;

        bool operator==(const Inputs&) const = default;
    };

    void showEvent(QShowEvent* event) override;
    void hideEvent(QHideEvent* event) override;
    void usePreset(int index);
    void showPreset();
    void noteChange();
    void showSize(const QString& text, const QString& details = {});

    Document* m_document;
    const DisplayModel* m_display;
    ImageExporter m_exporter;
    QComboBox *m_preset, *m_format;
    QLabel* m_size;
    QTimer m_pause;  ///< Waits for a run of changes to end.
    Inputs m_inputs; ///< Those of the size that is shown or being measured.
};

} // namespace lloyd
