#pragma once

#include "app/export/image_exporter.h"

#include <QDialog>

class QCheckBox;
class QComboBox;
class QDoubleSpinBox;
class QLabel;
class QPushButton;

namespace lloyd {

class DisplayModel;
class Document;
class OutputBar;

/// Shows the size and quality that the shown frame would have as a file, and saves it.
class ExportDialog : public QDialog {
    Q_OBJECT
public:
    /// It begins with the format of `output`, which then follows the dialog's.
    ExportDialog(QWidget* window, Document& document, const DisplayModel& display, ImageExporter& exporter,
                 OutputBar& output);

private:
    ImageExport what() const;
    void measure();
    void showColors(int count);
    void showFacts(const ExportFacts& facts);
    void findFewest();
    void findWithin();
    void keyPressEvent(QKeyEvent* event) override;
    void takeFewest(const FewestColors& fewest);
    void useK(int k);
    void chooseFile();

    Document* m_document;
    const DisplayModel* m_display;
    ImageExporter* m_exporter;
    QComboBox* m_format;
    QLabel *m_image, *m_quality, *m_size, *m_notes, *m_search;
    QDoubleSpinBox *m_target, *m_limit;
    QCheckBox* m_masks;
    QPushButton* m_save = nullptr;
    QSize m_imageSize;
    double m_sought = 0; ///< The PSNR of the last search.
};

/// A choice of the formats that a quantized image can be written in, in the order of `writtenImageFormats`. The
/// paint-by-numbers sheet has an entry for each paper.
QComboBox* makeFormatBox();

/// Returns the format of an entry of that box. A file's `suffix` overrules it, but a sheet stays one if it can.
ImageFormat formatOfChoice(int index, const QString& suffix = {});

/// "31.4 dB", "lossless", or "exact but for the other frames".
QString formatQuality(const ExportFacts& facts);

/// "45.1 kB, 9.7% of the original's 467 kB".
QString formatFileSize(const ExportFacts& facts);

} // namespace lloyd
