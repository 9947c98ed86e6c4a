#include "gui/image/palette_editor.h"

#include "app/io/color_text.h"
#include "app/io/output_file.h"
#include "app/io/palette_file.h"
#include "gui/format.h"
#include "gui/image/image_colors.h"
#include "gui/paint/cluster_colors.h"

#include <QClipboard>
#include <QFileInfo>
#include <QGuiApplication>

namespace lloyd {

PaletteEditor::PaletteEditor(Session& session, DisplayModel& display) : m_session(&session), m_display(&display) {
    connect(&session, &Session::setupChanged, this, [this] {
        if (m_display->value().finishing != m_session->finishing())
            m_display->set(&Display::finishing, m_session->finishing());
    });
    connect(&session.playback(), &Playback::runReplaced, this, &PaletteEditor::selectNone);
}

bool PaletteEditor::hasPalette() const {
    return moment().frame() && moment().data()->image();
}

std::optional<Argb> PaletteEditor::selected() const {
    const auto index = selectedAt(moment(), m_display->value());
    return index ? std::optional(frameColors(*moment().data(), *moment().frame(), false)[*index]) : std::nullopt;
}

std::optional<Argb> PaletteEditor::selectedAsShown() const {
    const auto index = selectedAt(moment(), m_display->value());
    return index ? std::optional(paletteAt(moment(), m_display->value())[*index]) : std::nullopt;
}

void PaletteEditor::selectNext(int steps) {
    if (!hasPalette()) return;
    const std::vector<int>& ids = moment().frame()->shown->ids;
    const auto index = selectedAt(moment(), m_display->value());
    const auto from = index ? static_cast<std::ptrdiff_t>(*index) : (steps > 0 ? -1 : 0);
    m_display->set(&Display::selectedCluster, ids[(from + steps + std::ssize(ids)) % std::ssize(ids)]);
}

void PaletteEditor::selectNone() {
    if (m_display->value().selectedCluster >= 0) m_display->set(&Display::selectedCluster, -1);
}

bool PaletteEditor::isLocked(Argb color) const {
    return std::ranges::count(m_session->settings().image.locked, color) > 0;
}

void PaletteEditor::lock(Argb color) {
    if (isLocked(color)) return;
    RunSettings settings = m_session->settings();
    settings.image.locked.push_back(color);
    settings.k = std::max(settings.k, static_cast<int>(settings.image.locked.size()));
    m_session->runWith(settings);
    Q_EMIT done("Locked " + hexOf(color) + ".");
}

void PaletteEditor::unlock(Argb color) {
    RunSettings settings = m_session->settings();
    std::erase(settings.image.locked, color);
    m_session->runWith(settings);
}

void PaletteEditor::unlockAll() {
    RunSettings settings = m_session->settings();
    settings.image.locked.clear();
    m_session->runWith(settings);
}

bool PaletteEditor::refusesPreview() {
    if (!m_session->showsPreview()) return false;
    Q_EMIT failed("The palette is not finished yet. Try again once the run has ended.");
    return true;
}

void PaletteEditor::recolorSelected(std::optional<Argb> color) {
    m_session->showResult();
    if (refusesPreview()) return;
    const std::optional<Argb> found = selected();
    if (!found) return;
    FinishSettings finishing = m_session->finishing();
    finishing.recolored.erase(*found);
    if (color && color != found) finishing.recolored[*found] = *color;
    m_session->setFinishing(finishing);
}

void PaletteEditor::copySelected() {
    const std::optional<Argb> color = selectedAsShown();
    if (!color) return;
    QGuiApplication::clipboard()->setText(hexOf(*color));
    Q_EMIT done("Copied " + hexOf(*color) + ".");
}

void PaletteEditor::importPalette(const QString& path) try {
    RunSettings settings = m_session->settings();
    settings.image.locked.clear();
    for (const Argb color : readPalette(path))
        if (std::ranges::count(settings.image.locked, color) == 0) settings.image.locked.push_back(color);
    settings.k = static_cast<int>(settings.image.locked.size());
    m_session->runWith(settings);
    Q_EMIT done("Locked the palette's " + formatCount(settings.k, "colour") + ". Raise k to add more.");
} catch (const Error& error) {
    Q_EMIT failed(error.what());
}

void PaletteEditor::exportPalette(const QString& path) try {
    if (!hasPalette() || refusesPreview()) return;
    if (const DataFile* file = fileOf(moment().data()->recipe)) refuseToOverwrite(path, {file->path});
    const std::vector<Argb> palette = paletteAt(moment(), m_display->value());
    writeFile(path, encodePalette(palette, paletteFormatOf(path), QFileInfo(path).completeBaseName()));
    Q_EMIT done("Exported " + formatCount(static_cast<double>(palette.size()), "colour") + " to " + path + ".");
} catch (const Error& error) {
    Q_EMIT failed(error.what());
}

} // namespace lloyd
