#include "gui/export/figure_dialog.h"

#include "gui/export/exporter.h"
#include "gui/pages/page_tabs.h"
#include "gui/widgets/controls.h"

#include <QCheckBox>
#include <QComboBox>
#include <QDialogButtonBox>
#include <QLabel>
#include <QPushButton>
#include <QShowEvent>

namespace lloyd {
namespace {

constexpr int leastSide = 200, greatestSide = 8000;
constexpr QSize previewRoom(640, 400);

/// With normal type a figure is laid out for at least this room, the points of a 4:3 slide.
constexpr QSizeF slide(720, 540);

QComboBox* makeChoice(std::initializer_list<std::pair<const char*, QVariant>> entries, int chosen = 0) {
    auto* box = new QComboBox;
    for (const auto& [text, value] : entries) box->addItem(text, value);
    box->setCurrentIndex(chosen);
    return box;
}

} // namespace

FigureDialog::FigureDialog(PageTabs& pages, Exporter& exporter)
    : QDialog(pages.window()),
      m_pages(&pages),
      m_exporter(&exporter),
      m_preview(new QLabel),
      m_format(makeChoice({{"PNG image", "png"}, {"SVG drawing", "svg"}, {"PDF document", "pdf"}})),
      m_size(makeChoice({{"Slide, 16:9", QSize(1920, 1080)},
                         {"Slide, 16:9 in 4K", QSize(3840, 2160)},
                         {"Slide, 4:3", QSize(1440, 1080)},
                         {"Square", QSize(1440, 1440)},
                         {"Upright, 3:4", QSize(1440, 1920)}})),
      m_type(makeChoice({{"Small", 0.75}, {"Normal", 1.0}, {"Large", 4.0 / 3}}, 1)),
      m_colors(makeChoice({{"Light", false}, {"Dark", true}})),
      m_width(makeSpinBox(leastSide, greatestSide)),
      m_height(makeSpinBox(leastSide, greatestSide)),
      m_caption(new QCheckBox("With the step’s c&aption")) {
    setWindowTitle("Export Figure");
    setLocale(QLocale::English);
    m_preview->setAccessibleName("Preview of the figure");
    m_preview->setAlignment(Qt::AlignCenter);
    m_preview->setFixedSize(previewRoom);

    auto* grid = new QGridLayout(this);
    grid->setSizeConstraint(QLayout::SetFixedSize);
    grid->setSpacing(12);
    grid->addWidget(m_preview, 0, 0);
    grid->addLayout(makeFields(), 0, 1);

    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Cancel, this);
    grid->addWidget(buttons, 1, 0, 1, 2);
    for (const auto& [text, wanted] :
         {std::pair{"&Copy", &FigureDialog::copyWanted}, {"&Save…", &FigureDialog::saveWanted}}) {
        QPushButton* button = buttons->addButton(text, QDialogButtonBox::ActionRole);
        button->setAccessibleName(QString(text).remove('&').remove("…") + " the figure");
        button->setDefault(true); // The last one stays the default.
        connect(button, &QPushButton::clicked, this, &QDialog::accept);
        connect(button, &QPushButton::clicked, this, wanted);
    }
    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
    connect(this, &QDialog::finished, &exporter, &Exporter::cancel);
}

QLayout* FigureDialog::makeFields() {
    auto* form = new QFormLayout;
    form->setSpacing(6);
    addField(form, "Format", m_format, "SVG and PDF stay sharp at any size, but for photos and over 5,000 points.");
    addField(form, "Size", m_size, "The figure is laid out afresh for its shape, whatever the window's size.");
    addField(form, "Width", m_width, "In pixels.");
    addField(form, "Height", m_height, "In pixels.");
    addField(form, "Type", m_type, "Normal type is 15 points where the figure fills a slide. Markers grow with it.");
    addField(form, "Colours", m_colors, "The figure's own, whatever the window's are.");
    form->addRow(m_caption);

    const auto takeSize = [this] {
        const QSize size = m_size->currentData().toSize();
        const QSignalBlocker quietWidth(m_width), quietHeight(m_height);
        m_width->setValue(size.width());
        m_height->setValue(size.height());
    };
    takeSize();
    m_size->setPlaceholderText("Custom");
    connect(m_size, &QComboBox::activated, this, takeSize);
    for (QSpinBox* side : {m_width, m_height}) {
        side->setSuffix(" px");
        connect(side, &QSpinBox::valueChanged, this, [this] {
            m_size->setCurrentIndex(m_size->findData(pixels()));
            showPreview();
        });
    }
    for (QComboBox* box : {m_size, m_type, m_colors})
        connect(box, &QComboBox::activated, this, &FigureDialog::showPreview);
    connect(m_caption, &QCheckBox::toggled, this, &FigureDialog::showPreview);
    return form;
}

QSize FigureDialog::pixels() const {
    return {m_width->value(), m_height->value()};
}

FigureStyle FigureDialog::figureStyle() const {
    const QSize size = pixels();
    const bool captioned = m_caption->isChecked() && m_pages->page().canvas();
    return {size,
            std::min(size.width() / slide.width(), size.height() / slide.height()) * m_type->currentData().toDouble(),
            m_colors->currentData().toBool() ? Appearance::Dark : Appearance::Light,
            captioned ? m_exporter->caption(m_pages->timeline().current().moment()) : QString()};
}

QString FigureDialog::suffix() const {
    return m_format->currentData().toString();
}

void FigureDialog::showPreview() {
    if (!isVisible()) return;
    // The preview has the figure's layout, at no more pixels than a slide has.
    FigureStyle style = figureStyle();
    const double shrink = std::max(1.0, std::max(style.pixels.width(), style.pixels.height()) / 1920.0);
    style.pixels /= shrink;
    style.pixelRatio /= shrink;
    m_exporter->drawFigure(m_pages->page().figure(), style, [this](const QImage& figure) {
        QImage shown = figure.scaled(previewRoom * devicePixelRatioF(), Qt::KeepAspectRatio, Qt::SmoothTransformation);
        shown.setDevicePixelRatio(devicePixelRatioF());
        m_preview->setPixmap(QPixmap::fromImage(shown));
    });
}

void FigureDialog::showEvent(QShowEvent* event) {
    QDialog::showEvent(event);
    if (event->spontaneous()) return;
    m_format->setFocus();
    m_preview->setText("Drawing the figure…");
    m_caption->setEnabled(m_pages->page().canvas() != nullptr);
    showPreview();
}

} // namespace lloyd
