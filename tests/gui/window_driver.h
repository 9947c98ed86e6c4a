#pragma once

#include "app/document/document.h"
#include "compute/methods/kmeans/kmeans.h"
#include "compute/open_backend.h"
#include "gui/shell/main_window.h"

namespace lloyd::test {

/// Runs the event loop until `condition` holds. Returns false if it still does not after two minutes.
[[nodiscard]] bool waitFor(const std::function<bool()>& condition);

/// While it lives, drops the warning that the offscreen platform gives at each change of a window's layout.
class QuietPlatform {
public:
    QuietPlatform();
    ~QuietPlatform();
    Q_DISABLE_COPY_MOVE(QuietPlatform)
};

/// The settings of a run of k-means.
inline RunSettings settingsFor(const Options& options, const ImageSettings& image = {}) {
    RunSettings settings(settingsOf({options}));
    settings.image = image;
    return settings;
}

/// The real window, shown and started, with the means to work it as a user does.
class WindowDriver {
public:
    /// `Cuda` stands for the window's own choice, which is the GPU where there is one.
    explicit WindowDriver(BackendChoice backend, const QString& path = {}, BackendOpener open = openBackend);

    /// The widget with this accessible name, or the widget or action with this object name.
    template <typename T = QWidget>
    T* find(const QString& name) const {
        return static_cast<T*>(findObject(name, T::staticMetaObject));
    }

    /// Chooses a menu entry, by its text.
    void choose(const QString& entry) const;

    /// Runs k-means with these settings, on the backend that is in use.
    void runKMeans(const Options& options, const ImageSettings& image = {});

    /// Types into a spin box, and presses Enter.
    void type(const QString& field, const QString& text) const;
    void press(Qt::Key key, Qt::KeyboardModifiers modifiers = {}) const;
    void drag(const QString& view, QPoint from, QPoint to) const;

    /// Names a file in the file dialog that is open.
    void answerFileDialog(const QString& path) const;

    /// Clicks a button, or presses the mouse at a place in any widget.
    void click(const QString& widget, QPoint place = {}) const;

    /// Saves the quantized image through its dialogs, and waits for that.
    [[nodiscard]] bool exportImage(const QString& path);

    /// The colour that the image view shows `share` of the way across, a little above the divider's handle.
    QRgb imageColorAt(double share) const;

    QString text(const QString& label) const;
    QImage picture(const QString& widget) const;

    /// Saves the window as NAME-BACKEND.png in the folder that LLOYD_SCREENSHOTS names, if it names one.
    void saveScreenshot(const QString& name);

    const Run& run() const { return *document.run(); }
    const Moment& moment() { return document.playback().moment(); }

    /// Those of the frame on show: row-major, in the user's units.
    std::vector<double> centroids() { return run().subject->info.toUser(moment().frame()->shown->centers); }

    /// Waits for the preview of a table, and for all that it asks of the worker.
    [[nodiscard]] bool awaitPreview();

    /// Takes the preview as it is, and waits for the run's last frame.
    [[nodiscard]] bool acceptPreview();

    /// Chooses an entry of a combo box, as a click on it does.
    void select(const QString& box, const QString& entry) const;

    /// Waits for all work to end, pauses playback, and waits for the views to show the frame it is at.
    [[nodiscard]] bool settle();

    /// The same at the run's last frame.
    [[nodiscard]] bool finish();

    QuietPlatform quiet;
    Document document;
    MainWindow window{document};

private:
    QObject* findObject(const QString& name, const QMetaObject& type) const;
};

} // namespace lloyd::test
