#include "app/subjects/image_subject.h"

#include "app/images/frames.h"
#include "app/io/color_text.h"
#include "app/io/number_text.h"
#include "app/quantize/cut_out.h"
#include "app/quantize/downscale.h"
#include "app/quantize/finish.h"
#include "app/quantize/gamut_choice.h"
#include "app/quantize/matte.h"
#include "app/quantize/palette_search.h"
#include "compute/methods/kmeans/edited_run.h"
#include "compute/methods/kmeans/kmeans.h"

#include <numeric>

namespace lloyd {

ImageSubject::ImageSubject(DataRecipe source, Content host, const ImageForm& imageForm,
                           std::shared_ptr<Backend> backend, Pacer& pacer)
    : Subject(std::move(source), std::move(host), imageForm, std::move(backend), pacer),
      m_image(downscaled(std::get<LoadedImage>(content), form.fitWithin, pacer)) {
    m_image = matted(form.srgb ? inSrgb(m_image, pacer) : m_image, form.matte, pacer);
    adopt(this->backend().loadImage(m_image.pixels(), pacer, form.space));
    words = {"pixel", "Pixels", "Colour", "Colour", form.space == ColorSpace::Srgb ? "levels" : "units"};
}

QString ImageSubject::description() const {
    const QString frames =
        m_image.animation ? ", " + formatCount(static_cast<double>(m_image.animation->frameCount()), "frame") : "";
    return titleOf(recipe) + '\n' + formatCount(m_image.size().width()) + " × " + formatCount(m_image.size().height()) +
           " pixels" + frames + '\n' + formatCount(static_cast<double>(info.rows), "distinct colour");
}

QString ImageSubject::columnName(std::size_t column) const {
    return QString::fromStdString(channelNames(info)[column]);
}

std::vector<Argb> ImageSubject::ownColors(std::span<const float> points) const {
    return m_image.gamut.toSrgb(colorsOf(points, info));
}

QString ImageSubject::pointText(std::span<const float> point, bool) const {
    return hexOf(ownColors(point).front());
}

std::shared_ptr<const Dataset> ImageSubject::hostPoints(Pacer& pacer) const {
    const Points& held = points();
    if (m_colors) return m_colors;
    std::vector<float> values;
    values.reserve(info.rows * info.columns);
    for (std::vector<std::size_t> rows; values.size() < info.rows * info.columns; pacer.poll()) {
        const std::size_t first = values.size() / info.columns;
        rows.resize(std::min<std::size_t>(info.rows - first, 1 << 18));
        std::iota(rows.begin(), rows.end(), first);
        std::ranges::copy(held.rows(rows), std::back_inserter(values));
    }
    const auto read = [&](std::size_t first, std::size_t count, double* out) {
        std::ranges::copy(info.toUser(std::span(values).subspan(first * info.columns, count * info.columns)), out);
    };
    const RowSource colors{
        .rows = info.rows, .columns = info.columns, .read = read, .centered = false, .units = info.units};
    auto made = std::make_shared<const Dataset>(colors, pacer);
    if (!m_colors) m_colors = std::move(made); // A job that ran during a poll may have set it already.
    return m_colors;
}

Partition ImageSubject::partitionOfItems(const Clusters& clusters, Pacer& pacer) const {
    if (isSampled(m_image))
        throw Error("This animation is too large for a label of each pixel. Export it as an image.");
    std::unique_ptr<BackendLabels> labels;
    clusters.place(points(), labels, pacer);
    return {labels->pixelLabels(pacer), clusters.count()};
}

Outcome ImageSubject::run(const RunRequest& request, const ImageSettings& imageSettings, Pacer& pacer) const {
    if (&request.settings.method() != &kMeans()) throw Error("Only k-means can quantize an image.");
    const Solver quantizer = [&](const Plan& plan, const FrameSink& frames) {
        const Quantization result = choosePalette(placedImage(), imageSettings.paletteFor(plan, info), pacer, frames);
        Outcome outcome = outcomeOf(result.clustering);
        Stopwatch download(pacer);
        outcome.labels = result.assignment->pixelLabels(pacer);
        outcome.summary.timings.download = download.lap();
        outcome.summary.psnr = isCutOut(m_image, info, result.palette.size())
                                   ? psnrOf(finish(placedImage(), result.palette, {}, pacer), m_image, pacer)
                                   : psnr(m_image.pixels(), outcome.labels, result.palette, pacer);
        return outcome;
    };
    return runWithEdits(info, request, quantizer, pacer);
}

} // namespace lloyd
