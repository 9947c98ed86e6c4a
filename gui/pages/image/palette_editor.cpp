#include "gui/pages/image/palette_editor.h"

#include "app/formats/palettes/palette_file.h"
#include "app/io/color_text.h"
#include "app/io/number_text.h"
#include "app/io/output_file.h"
#include "app/quantize/gamut_choice.h"
#include "app/quantize/merging.h"
#include "app/quantize/palette_space.h"
#include "gui/views/image_colors.h"

#include <QClipboard>
#include <QFileInfo>
#include <QGuiApplication>

namespace lloyd {

PaletteEditor::PaletteEditor(Document& document, DisplayModel& display) : m_document(&document), m_display(&display) {
    connect(&document, &Document::setupChanged, this, [this] {
        if (m_display->value().finishing != m_document->finishing())
            m_display->set(&Display::finishing, m_document->finishing());
    });
    connect(&document.playback(), &Playback::runReplaced, this, &PaletteEditor::selectNone);
}

bool PaletteEditor::hasPalette() const {
    return moment().frame() && moment().subject()->image();
}

std::optional<Argb> PaletteEditor::selected() const {
    const auto index = selectedAt(moment(), m_display->value());
    return index ? std::optional(entriesAt(moment())[*index]) : std::nullopt;
}

std::optional<Argb> PaletteEditor::selectedAsShown() const {
    const auto index = selectedAt(moment(), m_display->value());
    return index ? std::optional(srgbPaletteAt(moment(), m_display->value())[*index]) : std::nullopt;
}

void PaletteEditor::selectNext(int steps) {
    if (!hasPalette()) return;
    const std::vector<int>& ids = moment().frame()->shown->ids;
    const auto index = selectedAt(moment(), m_display->value());
    const std::vector<int> targets = mergeTargetsAt(moment(), m_display->value());
    auto next = index ? static_cast<std::ptrdiff_t>(*index) : (steps > 0 ? -1 : 0);
    do next = (next + steps + std::ssize(ids)) % std::ssize(ids);
    while (targets[next] != next);
    m_display->set(&Display::selectedCluster, ids[next]);
}

void PaletteEditor::selectNone() {
    if (m_display->value().selectedCluster >= 0) m_display->set(&Display::selectedCluster, -1);
}

bool PaletteEditor::isLocked(Argb color) const {
    return std::ranges::count(m_document->settings().image.locked, color) > 0;
}

Gamut PaletteEditor::gamut() const {
    return moment().subject() && moment().subject()->image() ? moment().subject()->image()->gamut : Gamut();
}

RunSettings PaletteEditor::settingsInSrgb() const {
    RunSettings settings = m_document->settings();
    if (gamut().isWide() && !std::exchange(settings.image.form.srgb, true))
        gamut().convertToSrgb(settings.image.locked);
    return settings;
}

bool PaletteEditor::canKeepGamut() const {
    const auto* read = hasPalette() ? std::get_if<LoadedImage>(&moment().subject()->content) : nullptr;
    return read && read->gamut.isWide();
}

void PaletteEditor::toggleGamut() {
    if (!canKeepGamut()) return;
    if (!m_document->settings().image.form.srgb) return m_document->runWith(settingsInSrgb());
    RunSettings settings = m_document->settings();
    settings.image.form.srgb = false;
    std::get<LoadedImage>(moment().subject()->content).gamut.convertFromSrgb(settings.image.locked);
    m_document->runWith(settings);
}

void PaletteEditor::lockSrgb(Argb color) {
    if (haveSameValues({&color, 1}, gamut())) return lock(color);
    runWithLock(settingsInSrgb(), color);
    Q_EMIT done("Locked " + hexOf(color) + ", and converted the image to sRGB to keep that colour exact.");
}

void PaletteEditor::lock(Argb color) {
    if (isLocked(color)) return;
    const QString name = hexOf(gamut().toSrgb(color));
    runWithLock(m_document->settings(), color);
    Q_EMIT done("Locked " + name + ".");
}

void PaletteEditor::runWithLock(RunSettings settings, Argb color) {
    if (std::ranges::count(settings.image.locked, color) == 0) settings.image.locked.push_back(color);
    settings.setK(std::max(settings.k(), static_cast<int>(settings.image.locked.size())));
    m_document->runWith(settings);
}

void PaletteEditor::unlock(Argb color) {
    RunSettings settings = m_document->settings();
    std::erase(settings.image.locked, color);
    m_document->runWith(settings);
}

void PaletteEditor::unlockAll() {
    RunSettings settings = m_document->settings();
    settings.image.locked.clear();
    m_document->runWith(settings);
}

bool PaletteEditor::refusesPreview() {
    if (!m_document->showsPreview()) return false;
    Q_EMIT failed("The palette is not finished yet. Try again once the run has ended.");
    return true;
}

void PaletteEditor::recolorSelected(Argb color) {
    m_document->showResult();
    if (refusesPreview()) return;
    const std::optional<Argb> found = selected();
    if (!found) return;
    FinishSettings finishing = m_document->finishing();
    finishing.recolored.erase(*found);
    if (color != gamut().toSrgb(*found)) finishing.recolored[*found] = gamut().fromSrgb(color);
    m_document->setFinishing(finishing);
}

void PaletteEditor::merge(int from, int to) {
    m_document->showResult();
    if (!hasPalette() || refusesPreview()) return;
    const std::vector<int>& ids = moment().frame()->shown->ids;
    const auto first = std::ranges::find(ids, from), second = std::ranges::find(ids, to);
    if (first == ids.end() || second == ids.end()) return;
    const std::vector<Argb> found = entriesAt(moment());
    const std::vector<Argb> shown = srgbPaletteAt(moment(), m_display->value());
    FinishSettings finishing = m_document->finishing();
    // Merges that were made for an earlier palette must not redirect this one.
    std::erase_if(finishing.merged, [&](const auto& pair) {
        return std::ranges::count(found, pair.first) == 0 || std::ranges::count(found, pair.second) == 0;
    });
    mergeEntries(finishing, found[first - ids.begin()], found[second - ids.begin()]);
    const QString message =
        "Merged " + hexOf(shown[first - ids.begin()]) + " into " + hexOf(shown[second - ids.begin()]) + ".";
    selectNone();
    m_document->setFinishing(finishing);
    Q_EMIT done(message);
}

std::vector<std::pair<int, Argb>> PaletteEditor::othersByLikeness() const {
    const auto index = selectedAt(moment(), m_display->value());
    if (!index) return {};
    const std::vector<Argb> shown = srgbPaletteAt(moment(), m_display->value());
    const std::vector<int> targets = mergeTargetsAt(moment(), m_display->value());
    std::vector<std::pair<int, Argb>> others;
    for (std::size_t i = 0; i < shown.size(); ++i)
        if (i != *index && std::cmp_equal(targets[i], i))
            others.emplace_back(moment().frame()->shown->ids[i], shown[i]);
    const ColorPoint own = pointOf(shown[*index], ColorSpace::Lab);
    std::ranges::sort(others, {},
                      [&](const auto& other) { return squaredLength(pointOf(other.second, ColorSpace::Lab) - own); });
    return others;
}

bool PaletteEditor::selectedHasMerges() const {
    const auto index = selectedAt(moment(), m_display->value());
    return index && std::ranges::count(mergeTargetsAt(moment(), m_display->value()), static_cast<int>(*index)) > 1;
}

void PaletteEditor::restoreSelected() {
    const std::optional<Argb> found = selected();
    if (!found) return;
    FinishSettings finishing = m_document->finishing();
    finishing.recolored.erase(*found);
    std::erase_if(finishing.merged, [&](const auto& pair) { return pair.second == found; });
    m_document->setFinishing(finishing);
}

void PaletteEditor::copySelected() {
    const std::optional<Argb> color = selectedAsShown();
    if (!color) return;
    QGuiApplication::clipboard()->setText(hexOf(*color));
    Q_EMIT done("Copied " + hexOf(*color) + ".");
}

void PaletteEditor::importPalette(const QString& path) try {
    RunSettings settings = settingsInSrgb();
    settings.image.locked.clear();
    for (const Argb color : readPalette(path))
        if (std::ranges::count(settings.image.locked, color) == 0) settings.image.locked.push_back(color);
    settings.setK(static_cast<int>(settings.image.locked.size()));
    m_document->runWith(settings);
    Q_EMIT done("Locked the palette's " + formatCount(settings.k(), "colour") + ". Raise k to add more.");
} catch (const Error& error) {
    Q_EMIT failed(error.what());
}

void PaletteEditor::exportPalette(const QString& path) try {
    if (!hasPalette() || refusesPreview()) return;
    if (const DataFile* file = fileOf(moment().subject()->recipe)) refuseToOverwrite(path, {file->path});
    const std::vector<Argb> palette =
        withoutMerged(srgbPaletteAt(moment(), m_display->value()), mergeTargetsAt(moment(), m_display->value()));
    writeFile(path, encodePalette(palette, paletteFormatOf(path), QFileInfo(path).completeBaseName()));
    Q_EMIT done("Exported " + formatCount(static_cast<double>(palette.size()), "colour") + " to " + path + ".");
} catch (const Error& error) {
    Q_EMIT failed(error.what());
}

} // namespace lloyd
