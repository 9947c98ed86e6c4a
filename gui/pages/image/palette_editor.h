#pragma once

#include "app/document/document.h"
#include "gui/paint/display.h"

namespace lloyd {

/// What the user does to an image's palette: selecting, locking, recolouring, merging, and palette files.
class PaletteEditor : public QObject {
    Q_OBJECT
public:
    PaletteEditor(Document& document, DisplayModel& display);

    /// Whether a frame of an image is shown.
    bool hasPalette() const;

    /// The selected swatch's colour as k-means found it, and as it is shown.
    std::optional<Argb> selected() const;
    std::optional<Argb> selectedAsShown() const;

    /// Moves the selection by `steps` swatches, wrapping around at the ends.
    void selectNext(int steps);
    void selectNone();

    bool isLocked(Argb color) const;

    /// Locks a colour, and raises k if the locked colours would outnumber it.
    void lock(Argb color);

    /// Locks a colour that the user typed or chose. An image of a wide gamut is converted if that keeps it exact.
    void lockSrgb(Argb color);

    /// Returns the space of the colours of `selected`, `lock` and `unlock`. All other colours here are sRGB.
    Gamut gamut() const;

    /// Whether the image was read with a wide gamut. `toggleGamut` then converts it to sRGB, or undoes that.
    bool canKeepGamut() const;
    void toggleGamut();

    void unlock(Argb color);
    void unlockAll();

    /// Recolours the selected swatch. It goes to the last frame first, since only the final palette is recoloured.
    void recolorSelected(Argb color);

    /// Gives the pixels of one swatch to another, in the final palette. Both are given by their clusters' ids.
    void merge(int from, int to);

    /// The ids and shown colours of the swatches that are not selected, with the one most like the selected first.
    std::vector<std::pair<int, Argb>> othersByLikeness() const;

    bool selectedHasMerges() const;

    /// Takes back the selected swatch's recolouring, and the merges into it.
    void restoreSelected();

    void copySelected();

    /// The file's colours become the whole palette.
    void importPalette(const QString& path);

    /// `path`'s suffix gives the format.
    void exportPalette(const QString& path);

Q_SIGNALS:
    void failed(const QString& message);
    void done(const QString& message);

private:
    RunSettings settingsInSrgb() const;
    void runWithLock(RunSettings settings, Argb color);
    /// Emits `failed` and returns true while a preview is shown, since its colours are not final.
    bool refusesPreview();

    const Moment& moment() const { return m_document->playback().moment(); }

    Document* m_document;
    DisplayModel* m_display;
};

} // namespace lloyd
