#pragma once

#include "app/images/image_format.h"
#include "app/jobs/engine.h"
#include "app/jobs/task.h"
#include "app/playback/playback.h"
#include "app/quantize/palette_search.h"

namespace lloyd {

/// One frame of a run on an image, as a file.
struct ImageExport {
    Moment moment;
    FinishSettings finishing = {};
    std::vector<Argb> colors = {}; ///< One for each cluster of the frame.
    ImageFormat format = ImageFormat::Png;
};

/// What that file would be like.
struct ExportFacts {
    qint64 bytes = 0;
    qint64 originalBytes = 0; ///< 0 for an image that came from no file.
    double psnr = 0;
    QStringList notes = {};
    int colors = 0;
    Losses losses = {};
};

/// The window's settings as the command line would have them.
QuantizeSettings quantizeSettingsOf(const RunSettings& settings, const FinishSettings& finishing);

/// Encodes and writes quantized images on the worker. Failures go to the engine's `failed`.
class ImageExporter : public Task {
    Q_OBJECT
public:
    explicit ImageExporter(Engine& engine);

    /// Encodes it without writing. Ends in `measured` or `refused`, unless another is asked for first.
    void measure(const ImageExport& what);

    /// With `masks`, also writes one for each colour into a folder beside the file. If they would replace other
    /// files than those that are `replaceable`, it writes nothing, and calls `ask` with their paths.
    void save(const ImageExport& what, const QString& path, bool masks, const QStringList& replaceable = {},
              const std::function<void(const QStringList&)>& ask = {});

    /// While it is, another `save` would cancel that one.
    bool writing() const override { return m_saving.busy(); }

    /// Looks for the fewest colours, up to 256, at which the settings of `run` reach `targetPsnr`.
    void findFewest(const Run& run, const FinishSettings& finishing, ImageFormat format, double targetPsnr);

    /// Cancels all but a file that is being saved.
    void stopLooking();

    std::optional<Activity> activity() const override;
    void cancel() override;

Q_SIGNALS:
    void measured(const lloyd::ExportFacts& facts);
    void refused(const QString& message);
    void found(const lloyd::FewestColors& fewest);
    void saved(const QString& path, qint64 bytes);
    void noted(const QString& message);

private:
    void start(Lane& lane, Work work);
    void ended(const std::exception_ptr& failure);

    Engine* m_engine;
    QString m_path;                                ///< Of the last file that was to be saved.
    std::function<void(const QStringList&)> m_ask; ///< Of the file that is being saved.
    Lane m_measuring, m_searching, m_saving;
};

} // namespace lloyd
