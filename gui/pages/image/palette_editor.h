#pragma once

#include "app/document/document.h"
#include "gui/paint/display.h"

namespace lloyd {

/// What the user does to an image's palette: selecting, locking, recolouring, and palette files.
class PaletteEditor : public QObject {
    Q_OBJECT
public:
    PaletteEditor(Document& document, DisplayModel& display);

    /// Whether a frame of an image is shown.
    bool hasPalette() const;

    /// The selected swatch's colour as k-means found it, and as it is shown.
    std::optional<Argb> selected() const;
    std::optional<Argb> selectedAsShown() const;

    /// Selects the swatch `steps` on from the selected one, going round.
    void selectNext(int steps);
    void selectNone();

    bool isLocked(Argb color) const;

    /// Raises k if the locked colours would be more than that.
    void lock(Argb color);
    void unlock(Argb color);
    void unlockAll();

    /// Goes to the last frame, since it is the final palette that gets recoloured. With nothing, it restores the
    /// colour.
    void recolorSelected(std::optional<Argb> color);

    void copySelected();

    /// The file's colours become the whole palette.
    void importPalette(const QString& path);

    /// `path`'s suffix gives the format.
    void exportPalette(const QString& path);

Q_SIGNALS:
    void failed(const QString& message);
    void done(const QString& message);

private:
    /// A preview's colours will not stay, so it says so.
    bool refusesPreview();

    const Moment& moment() const { return m_document->playback().moment(); }

    Document* m_document;
    DisplayModel* m_display;
};

} // namespace lloyd
