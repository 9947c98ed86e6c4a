#include "gui/pages/image/output_bar.h"

#include "app/document/document.h"
#include "gui/pages/image/export_dialog.h"
#include "gui/pages/image/presets.h"
#include "gui/paint/display.h"
#include "gui/views/image_colors.h"
#include "gui/widgets/controls.h"

#include <QComboBox>
#include <QLabel>

namespace lloyd {
namespace {

/// Returns the entry of the format box for a preset.
int formatOf(const Preset& preset) {
    return static_cast<int>(std::max<qsizetype>(0, writtenImageSuffixes().indexOf(preset.suffix)));
}

} // namespace

OutputBar::OutputBar(Document& document, const DisplayModel& display)
    : m_document(&document),
      m_display(&display),
      m_exporter(document.engine(), Priority::Survey),
      m_preset(new QComboBox),
      m_format(makeFormatBox()),
      m_size(makeTextLabel("live size")) {
    m_preset->setPlaceholderText("Custom");
    for (const Preset& preset : presets()) {
        m_preset->addItem(preset.name);
        m_preset->setItemData(m_preset->count() - 1, preset.purpose, Qt::ToolTipRole);
    }
    auto* row = new QHBoxLayout(this);
    row->setContentsMargins(6, 3, 6, 3);
    addField(row, "Preset", m_preset, "Sets the colours, the dithering and the format for a kind of job.");
    addField(row, "Save as", m_format, "The format that is measured here, and that Export Image begins with.");
    row->addWidget(m_size, 1);

    m_pause.setSingleShot(true);
    m_pause.setInterval(200);
    connect(&m_pause, &QTimer::timeout, this, [this] {
        m_exporter.measure(
            {m_document->playback().moment(), m_inputs.finishing, m_inputs.colors, formatOfChoice(m_inputs.format)});
    });
    connect(&m_exporter, &ImageExporter::measured, this, [this](const ExportFacts& facts) {
        showSize(formatFileSize(facts), (QStringList(formatQuality(facts)) + facts.notes).join('\n'));
    });
    connect(&m_exporter, &ImageExporter::refused, this, [this](const QString& message) { showSize(message); });

    connect(m_preset, &QComboBox::activated, this, &OutputBar::usePreset);
    connect(m_format, &QComboBox::currentIndexChanged, this, &OutputBar::noteChange);
    connect(&document, &Document::setupChanged, this, &OutputBar::showPreset);
    connect(&document, &Document::setupChanged, this, &OutputBar::noteChange);
    connect(&display, &DisplayModel::changed, this, &OutputBar::noteChange);
    for (const auto changed : {&Playback::frameChanged, &Playback::runChanged, &Playback::stateChanged})
        connect(&document.playback(), changed, this, &OutputBar::noteChange);
    showPreset();
}

int OutputBar::format() const {
    return m_format->currentIndex();
}

void OutputBar::setFormat(int index) {
    m_format->setCurrentIndex(index);
}

bool OutputBar::wantsMasks() const {
    return m_preset->currentIndex() >= 0 && presets()[m_preset->currentIndex()].masks;
}

void OutputBar::showEvent(QShowEvent*) {
    noteChange();
}

void OutputBar::hideEvent(QHideEvent*) {
    noteChange();
}

void OutputBar::usePreset(int index) {
    const Preset& preset = presets()[index];
    setFormat(formatOf(preset));
    Setup setup{m_document->recipe(), m_document->settings(), {}, Setup::atEnd, false};
    preset.applyTo(setup.settings, setup.finishing.emplace(m_document->finishing()));
    m_document->change(setup, "Use Preset");
}

void OutputBar::showPreset() {
    const auto found = std::ranges::find_if(presets(), [this](const Preset& preset) {
        return isImage(m_document->recipe()) && preset.isInUse(m_document->settings(), m_document->finishing());
    });
    m_preset->setCurrentIndex(found == presets().end() ? -1 : static_cast<int>(found - presets().begin()));
}

void OutputBar::noteChange() {
    const Playback& playback = m_document->playback();
    const Moment& moment = playback.moment();
    // The frame must be one that could be exported, and that is not about to give way to another.
    const bool steady = isVisible() && moment.frame() && moment.subject()->image() && !m_document->showsPreview() &&
                        moment.subject()->recipe == m_document->recipe() &&
                        moment.run->settings.image == m_document->settings().image &&
                        (!playback.playing() || isFinalPalette(*moment.frame()));
    const Inputs inputs = steady ? Inputs{moment.frame()->shown, m_document->finishing(),
                                          exportedColorsAt(moment, m_display->value()), format()}
                                 : Inputs();
    if (inputs == m_inputs) return;
    m_inputs = inputs;
    m_exporter.stopLooking();
    showSize(steady ? "Measuring…" : "");
    steady ? m_pause.start() : m_pause.stop();
}

void OutputBar::showSize(const QString& text, const QString& details) {
    m_size->setText(text);
    m_size->setToolTip((text + '\n' + details).trimmed());
}

} // namespace lloyd
