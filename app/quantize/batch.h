#pragma once

#include "app/io/image_format.h"
#include "app/quantize/settings.h"
#include "compute/kmeans/clustering.h"

#include <QStringList>

namespace lloyd {

struct FileJob {
    QString input, output;
};

/// A job for each input, with an output in `folder` that has its name. Inputs of the same name get "-2", "-3" and so
/// on.
std::vector<FileJob> jobsInFolder(const QStringList& inputs, const QString& folder, ImageFormat format);

/// One file or many, quantized with the same settings.
struct Batch {
    std::vector<FileJob> jobs = {};
    QuantizeSettings settings = {};
    ImageFormat format = ImageFormat::Png;
    /// One palette from the pixels of all the images, of which no single one counts for more than a megapixel.
    bool sharedPalette = false;
    QString masksFolder = {}; ///< See `writeMasks`. Empty for none.
    /// If set, gives `Options::start` once an image's columns are known.
    std::function<std::vector<double>(const PointsInfo&)> startFor = {};
};

/// What became of a file that was written.
struct FileResult {
    QSize size = {};
    PointsInfo colors = {};
    bool streamed = false;      ///< As `Points::streamed`.
    Clustering clustering = {}; ///< Without its assignment.
    std::vector<Argb> palette = {};
    std::vector<double> pixelCounts = {};
    double psnr = 0;
    qint64 inputBytes = 0, outputBytes = 0;
    QStringList masks = {};
    QStringList notes = {};
    double readMilliseconds = 0, finishMilliseconds = 0, writeMilliseconds = 0;
};

/// Hears of a batch as it goes, on the thread that runs it. `job` is an index into `Batch::jobs`.
class BatchObserver {
public:
    enum class Step { Sampling, Reading, Clustering, Writing };

    virtual ~BatchObserver() = default;

    /// For a shared palette, every file is sampled before the first is read in earnest.
    virtual void began(std::size_t job, Step step) = 0;
    virtual void finished(std::size_t job, const FileResult& result) = 0;
    virtual void failed(std::size_t job, const std::string& message) = 0;

    /// Another backend for the rest of the batch, or null to let the error end it.
    virtual Backend* replacementAfter(const DeviceError&) { return nullptr; }
};

/// Throws an `Error` for settings that no file could meet, such as too many colours for the format.
void checkBatch(const Batch& batch);

/// Each job ends as finished, or as failed with no output; the rest go on either way. Throws what `checkBatch`
/// does, a `DeviceError`, or `Cancelled`, which leaves the files that were finished.
void quantizeFiles(const Batch& batch, Backend& backend, BatchObserver& observer, Pacer& pacer);

} // namespace lloyd
