#include "gui/pages/image/export_dialog.h"

#include "app/document/document.h"
#include "app/formats/images/traced_formats.h"
#include "app/io/number_text.h"
#include "compute/core/text.h"
#include "gui/pages/image/output_bar.h"
#include "gui/paint/display.h"
#include "gui/views/image_colors.h"
#include "gui/widgets/controls.h"
#include "gui/widgets/dialogs.h"

#include <QCheckBox>
#include <QComboBox>
#include <QDialogButtonBox>
#include <QDoubleSpinBox>
#include <QFileInfo>
#include <QFormLayout>
#include <QKeyEvent>
#include <QLabel>
#include <QPushButton>

namespace lloyd {
namespace {

/// The masks' names depend on the palette, so only the exporter can tell whether they are taken.
void saveAsking(QWidget* window, ImageExporter& exporter, const ImageExport& what, const QString& path, bool masks,
                const QStringList& agreed = {}) {
    exporter.save(what, path, masks, agreed, [=, &exporter](const QStringList& taken) {
        askToReplace(window, taken,
                     [=, &exporter] { saveAsking(window, exporter, what, path, masks, agreed + taken); });
    });
}

QString formatPsnr(double decibels) {
    return QString::number(decibels, 'f', 2) + " dB";
}

} // namespace

QComboBox* makeFormatBox() {
    auto* box = new QComboBox;
    for (const ImageFormat& format : writtenImageFormats())
        if (format.name != sheetFormat().name) box->addItem(format.choice);
    for (const Paper& paper : papers()) box->addItem(sheetFormat().choice + ", " + paper.name);
    return box;
}

ImageFormat formatOfChoice(int index, const QString& suffix) {
    const std::vector<ImageFormat> formats = writtenImageFormats();
    const std::optional<ImageFormat> named = imageFormatNamed(suffix);
    const auto paper = index + 1 - std::ssize(formats); // The sheet is the last format.
    if (paper < 0 || (named && !named->trace)) return named ? *named : formats[index];
    return sheetFormat(named ? named->suffixes.front() : "pdf", papers()[paper]);
}

QString formatQuality(const ExportFacts& facts) {
    if (!std::isinf(facts.psnr)) return formatPsnr(facts.psnr);
    return facts.losses ? exactButFor(facts.losses) : "lossless";
}

QString formatFileSize(const ExportFacts& facts) {
    const auto bytes = static_cast<double>(facts.bytes), original = static_cast<double>(facts.originalBytes);
    QString size = QString::fromStdString(byteSize(bytes));
    if (facts.originalBytes == 0) return size;
    return size + ", " + formatShare(bytes / original) + " of the original's " +
           QString::fromStdString(byteSize(original));
}

ExportDialog::ExportDialog(QWidget* window, Document& document, const DisplayModel& display, ImageExporter& exporter,
                           OutputBar& output)
    : QDialog(window),
      m_document(&document),
      m_display(&display),
      m_exporter(&exporter),
      m_format(makeFormatBox()),
      m_image(makeTextLabel("export image")),
      m_quality(makeTextLabel("export quality")),
      m_size(makeTextLabel("export size")),
      m_notes(makeTextLabel("export notes")),
      m_search(makeTextLabel("export search")),
      m_target(makeDecimalBox(1, 99, 1, 0.5)),
      m_limit(makeDecimalBox(0.1, 1'000'000, 1, 10)),
      m_masks(new QCheckBox("Also write a mask for each colour")) {
    setWindowTitle("Export Image");
    setAttribute(Qt::WA_DeleteOnClose);
    m_target->setSuffix(" dB");
    m_target->setValue(35);
    m_target->setAccessibleName("Target PSNR");
    m_target->setToolTip("The PSNR to reach.");
    m_masks->setAccessibleName("Masks");
    m_masks->setToolTip("Black-and-white PNGs for printing, one for each ink, in a folder beside the file.");
    m_masks->setChecked(output.wantsMasks());
    m_format->setCurrentIndex(output.format());
    m_limit->setSuffix(" kB");
    m_limit->setValue(100);
    m_limit->setAccessibleName("Size limit");
    m_limit->setToolTip("The largest size that the file may have.");
    const auto searchRow = [this](QWidget* field, const QString& text, const QString& toolTip, auto search) {
        auto* button = new QPushButton(text);
        button->setAccessibleName(QString(text).remove('&'));
        button->setToolTip(toolTip);
        button->setAutoDefault(false);
        connect(button, &QPushButton::clicked, this, search);
        auto* row = new QHBoxLayout;
        row->addWidget(field, 2);
        row->addWidget(button, 3);
        return row;
    };
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Cancel);
    m_save = buttons->addButton("&Save…", QDialogButtonBox::AcceptRole);
    m_save->setAccessibleName("Save");

    auto* form = new QFormLayout(this);
    addField(form, "Format", m_format,
             "PNG, GIF and WebP keep the pixels, and an SVG has a layer of shapes for each colour. A sheet is a PDF, "
             "or an SVG if you name it so.");
    addField(form, "Result", m_image, "The frame that is on the screen, at full size.");
    addField(form, "PSNR", m_quality, "Peak signal-to-noise ratio against the original. Higher is nearer.");
    addField(form, "File size", m_size, "Measured by encoding the file.");
    form->addRow("Reach",
                 searchRow(m_target, "&Find the Fewest Colours",
                           "Sets k to the fewest colours that reach this PSNR, up to 256 or the format’s limit.",
                           &ExportDialog::findFewest));
    form->addRow("Stay under",
                 searchRow(m_limit, "Find the &Best That Fits",
                           "Sets k, up to 256 or the format’s limit, to give the best file that is no larger.",
                           &ExportDialog::findWithin));
    form->addRow(m_search);
    form->addRow(m_masks);
    form->addRow(m_notes);
    form->addRow(buttons);
    m_save->setDefault(true);
    form->setSizeConstraint(QLayout::SetFixedSize);
    form->addItem(new QSpacerItem(fontMetrics().height() * 26, 0));
    m_search->hide();
    m_notes->hide();

    connect(buttons, &QDialogButtonBox::accepted, this, &ExportDialog::chooseFile);
    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
    connect(this, &QDialog::rejected, &exporter, &ImageExporter::stopLooking);
    connect(m_format, &QComboBox::currentIndexChanged, &output, &OutputBar::setFormat);
    connect(m_format, &QComboBox::currentIndexChanged, this, &ExportDialog::measure);
    connect(&document.playback(), &Playback::frameChanged, this, &ExportDialog::measure);
    connect(&exporter, &ImageExporter::measured, this, &ExportDialog::showFacts);
    connect(&exporter, &ImageExporter::found, this, &ExportDialog::takeFewest);
    connect(&exporter, &ImageExporter::fitsNothing, m_search, &QLabel::setText);
    connect(&exporter, &ImageExporter::fitted, this, [this](int k) {
        m_search->setText("The best that fits has " + formatCount(k, "colour") + '.');
        useK(k);
    });
    connect(&exporter, &ImageExporter::refused, this, [this](const QString& message) {
        for (QLabel* label : {m_quality, m_size}) label->setText("–");
        m_notes->setText(message);
        m_notes->show();
        m_save->setEnabled(false);
    });
    measure();
}

ImageExport ExportDialog::what() const {
    const Moment& moment = m_document->playback().moment();
    ImageExport chosen;
    chosen.moment = moment;
    chosen.finishing = m_document->finishing();
    chosen.colors = exportedColorsAt(moment, m_display->value());
    chosen.format = formatOfChoice(m_format->currentIndex());
    return chosen;
}

void ExportDialog::measure() {
    const Moment& moment = m_document->playback().moment();
    if (!moment.subject()->image()) return reject(); // Other data was still loading when the dialog opened.
    m_save->setEnabled(moment.frame() != nullptr);
    if (!m_save->isEnabled()) return;
    m_imageSize = moment.subject()->image()->size();
    showColors(moment.frame()->shown->count());
    for (QLabel* label : {m_quality, m_size}) label->setText("Measuring…");
    if (!m_document->showsPreview()) return m_exporter->measure(what());
    m_exporter->stopLooking();
    m_save->setEnabled(false); // A preview cannot be saved.
}

void ExportDialog::showColors(int count) {
    m_image->setText(formatCount(m_imageSize.width()) + " × " + formatCount(m_imageSize.height()) + " pixels, " +
                     formatCount(count, "colour"));
}

void ExportDialog::showFacts(const ExportFacts& facts) {
    showColors(facts.colors);
    m_quality->setText(formatQuality(facts));
    m_size->setText(formatFileSize(facts));
    QStringList notes = facts.notes;
    if (const Frame* frame = m_document->playback().moment().frame(); frame && !isFinalPalette(*frame))
        notes
            << "This frame is from the middle of the run. The last one is the best, and the only one that is dithered.";
    m_notes->setText(notes.join('\n'));
    m_notes->setVisible(!notes.isEmpty());
}

void ExportDialog::findFewest() {
    m_sought = m_target->value();
    m_search->setText("Looking…");
    m_search->show();
    m_exporter->findFewest(*m_document->run(), m_document->finishing(), formatOfChoice(m_format->currentIndex()),
                           m_sought);
}

void ExportDialog::findWithin() {
    m_search->setText("Looking…");
    m_search->show();
    m_exporter->findWithin(*m_document->run(), m_document->finishing(), formatOfChoice(m_format->currentIndex()),
                           qRound64(1000 * m_limit->value()));
}

void ExportDialog::keyPressEvent(QKeyEvent* event) {
    const bool enter = event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter;
    if (enter && focusWidget() == m_target) return findFewest();
    if (enter && focusWidget() == m_limit) return findWithin();
    QDialog::keyPressEvent(event);
}

void ExportDialog::takeFewest(const FewestColors& fewest) {
    const QString colors = formatCount(fewest.k, "colour");
    if (fewest.psnr < m_sought)
        return m_search->setText("That is out of reach. The best is " + formatPsnr(fewest.psnr) + ", with " + colors +
                                 ".");
    m_search->setText(QString("%1 dB takes %2.").arg(m_sought).arg(colors));
    useK(fewest.k);
}

void ExportDialog::useK(int k) {
    m_document->showResult();
    RunSettings settings = m_document->settings();
    if (settings.k() != k) {
        settings.setK(k);
        m_document->runWith(settings);
    }
}

void ExportDialog::chooseFile() {
    const ImageExport chosen = what();
    const QString suffix = chosen.format.suffixes.front();
    accept();
    chooseSavePath(parentWidget(), *m_document,
                   {"Export Image",
                    m_format->currentText() + " (*." + suffix + ')',
                    QString("-%1").arg(chosen.colors.size()),
                    suffix,
                    {},
                    writtenImageSuffixes()},
                   [window = parentWidget(), exporter = m_exporter, chosen, choice = m_format->currentIndex(),
                    masks = m_masks->isChecked()](const QString& path) {
                       ImageExport named = chosen;
                       named.format = formatOfChoice(choice, QFileInfo(path).suffix());
                       saveAsking(window, *exporter, named, path, masks);
                   });
}

} // namespace lloyd
