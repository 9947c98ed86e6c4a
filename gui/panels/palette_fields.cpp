#include "gui/panels/palette_fields.h"

#include "app/document/document.h"
#include "app/io/color_text.h"
#include "gui/widgets/controls.h"

#include <QCheckBox>
#include <QColorDialog>
#include <QComboBox>
#include <QFormLayout>
#include <QLabel>
#include <QScopedValueRollback>
#include <QSpinBox>
#include <QToolButton>

namespace lloyd {
namespace {

QSpinBox* makePixelBox(int most, const QString& zeroText) {
    QSpinBox* box = makeSpinBox(0, most);
    box->setSuffix(" px");
    box->setSpecialValueText(zeroText);
    return box;
}

/// The entries of the Matte box. The last one asks for any colour.
constexpr std::optional<Argb> mattes[] = {std::nullopt, 0xffffffff, 0xff000000};
constexpr int otherMatte = std::size(mattes);

} // namespace

PaletteFields::PaletteFields(Document& document, QFormLayout* form, const QList<QAction*>& lockActions)
    : QObject(form),
      m_document(&document),
      m_form(form),
      m_firstRow(form->rowCount()),
      m_space(new QComboBox),
      m_dither(new QComboBox),
      m_matte(new QComboBox),
      m_longestSide(makePixelBox(100'000, "Full size")),
      m_strength(makeSpinBox(0, 100)),
      m_despeckle(makePixelBox(10'000, "Off")),
      m_ownColors(new QCheckBox("Only the image's colours")),
      m_accents(new QCheckBox("Keep small accents")),
      m_effort(new QCheckBox("Search for the best start")),
      m_locked(new QLabel) {
    // In the order of the enumerations.
    m_space->addItems({"sRGB", "CIELAB", "OKLab"});
    m_dither->addItems({"None", "Floyd-Steinberg", "Ordered", "Auto"});
    m_strength->setSuffix("%");
    m_strength->setSingleStep(10);
    m_longestSide->setSingleStep(256);
    m_matte->addItems({"None", "White", "Black", "Other…"});
    for (QCheckBox* box : {m_ownColors, m_accents, m_effort}) box->setAccessibleName(box->text());
    m_ownColors->setToolTip("Makes no new colours by blending, as pixel art needs.");
    m_accents->setToolTip("From 12 colours on, gives one to a small vivid patch, such as a logo or a signal light.");
    m_effort->setToolTip(
        "Tries several starts and shows the best; of a large photo, only its last iterations. Turn it off "
        "to watch one run from its seeds.");
    m_locked->setObjectName("locked colours");

    addField(
        m_form, "Space", m_space,
        "Where distances between colours are measured. sRGB gives the best PSNR; CIELAB and OKLab are nearer to what "
        "the eye sees.");
    addField(m_form, "Shrink to", m_longestSide,
             "Scales the image down before clustering, until its longer side is this long.");
    addField(m_form, "Matte", m_matte, "Blends soft edges onto the colour of the page, for a GIF or for print.");
    addField(m_form, "Dither", m_dither,
             "Mixes neighbouring colours to hide bands. Auto is best for photos: it spares edges and fits the palette. "
             "It shows at the last frame.");
    addField(m_form, "Strength", m_strength, "How much of each pixel's error the dithering makes up for.");
    addField(m_form, "Despeckle", m_despeckle,
             "Patches of up to this many pixels take the colour around them. It shows at the last frame.");
    auto* locks = new QHBoxLayout;
    for (QAction* action : lockActions) locks->addWidget(makeToolButton(action), 1);
    m_form->addRow(m_locked, locks);
    for (QCheckBox* box : {m_ownColors, m_accents, m_effort}) m_form->addRow(box);
    m_endRow = m_form->rowCount();

    connect(m_space, &QComboBox::currentIndexChanged, this, &PaletteFields::takeSettings);
    connect(m_longestSide, &QSpinBox::valueChanged, this, &PaletteFields::takeSettings);
    for (QCheckBox* box : {m_ownColors, m_accents, m_effort})
        connect(box, &QCheckBox::toggled, this, &PaletteFields::takeSettings);
    connect(m_matte, &QComboBox::activated, this, &PaletteFields::takeMatte);
    connect(m_dither, &QComboBox::currentIndexChanged, this, &PaletteFields::takeFinishing);
    for (QSpinBox* box : {m_strength, m_despeckle})
        connect(box, &QSpinBox::valueChanged, this, &PaletteFields::takeFinishing);
    connect(&document, &Document::setupChanged, this, &PaletteFields::showSettings);
    showSettings();
}

void PaletteFields::takeSettings() {
    if (m_showing) return;
    RunSettings settings = m_document->settings();
    const int side = m_longestSide->value();
    settings.image.form.space = static_cast<ColorSpace>(m_space->currentIndex());
    settings.image.form.fitWithin = side > 0 ? QSize(side, side) : QSize();
    settings.image.automaticEffort = m_effort->isChecked();
    settings.image.ownColors = m_ownColors->isChecked();
    settings.image.keepsAccents = m_accents->isChecked();
    m_document->runWith(settings);
}

void PaletteFields::takeMatte(int choice) {
    const auto use = [this](std::optional<Argb> matte) {
        RunSettings settings = m_document->settings();
        settings.image.form.matte = matte;
        m_document->runWith(settings);
    };
    if (choice != otherMatte) return use(mattes[choice]);
    auto* dialog =
        new QColorDialog(QColor(m_document->settings().image.form.matte.value_or(0xffffffff)), m_matte->window());
    dialog->setWindowTitle("Matte");
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    connect(dialog, &QColorDialog::colorSelected, this, [use](const QColor& color) { use(color.rgb()); });
    connect(dialog, &QDialog::rejected, this, &PaletteFields::showSettings);
    dialog->open();
}

void PaletteFields::takeFinishing() {
    if (m_showing) return;
    FinishSettings finishing = m_document->finishing();
    finishing.dither = static_cast<Dither>(m_dither->currentIndex());
    finishing.ditherStrength = m_strength->value() / 100.0;
    finishing.despeckle = m_despeckle->value();
    m_document->setFinishing(finishing);
    m_document->playback().seek(m_document->playback().lastIndex());
}

void PaletteFields::showSettings() {
    const QScopedValueRollback showing(m_showing, true);
    const bool applies = isImage(m_document->recipe()) && m_document->run() && m_document->run()->subject->image();
    const ImageSettings image = m_document->settings().image;
    const FinishSettings& finishing = m_document->finishing();
    m_space->setCurrentIndex(static_cast<int>(image.form.space));
    showValue(m_longestSide, std::max({0, image.form.fitWithin.width(), image.form.fitWithin.height()}));
    m_effort->setChecked(image.automaticEffort);
    m_ownColors->setChecked(image.ownColors);
    m_accents->setChecked(image.keepsAccents);
    m_accents->setEnabled(image.automaticEffort);
    m_matte->setCurrentIndex(static_cast<int>(std::ranges::find(mattes, image.form.matte) - std::begin(mattes)));
    m_matte->setItemText(otherMatte,
                         m_matte->currentIndex() == otherMatte ? hexOf(image.form.matte.value_or(0)) + "…" : "Other…");
    const bool takesMatte = applies && (image.form.matte || m_document->run()->subject->info.columns == 4);
    m_dither->setCurrentIndex(static_cast<int>(finishing.dither));
    showValue(m_strength, qRound(finishing.ditherStrength * 100));
    showValue(m_despeckle, finishing.despeckle);
    for (int row = m_firstRow; row < m_endRow; ++row) {
        const QWidget* field = m_form->itemAt(row, QFormLayout::FieldRole)->widget();
        const bool unused =
            (field == m_strength && finishing.dither == Dither::None) || (field == m_matte && !takesMatte);
        m_form->setRowVisible(row, applies && !unused);
    }

    QStringList names;
    for (const Argb color : image.locked) names << hexOf(color);
    m_locked->setText(QString("%1 locked").arg(names.size()));
    m_locked->setToolTip(names.isEmpty() ? "A locked colour is kept exactly, and the others cluster around it."
                                         : names.mid(0, 12).join(' '));
}

} // namespace lloyd
