#include "app/runs/run.h"

#include "app/quantize/cut_out.h"
#include "app/quantize/finish.h"
#include "app/quantize/palette_search.h"
#include "compute/core/pieces.h"
#include "compute/methods/kmeans/effort.h"
#include "compute/methods/kmeans/frame_making.h"
#include "compute/methods/kmeans/quantize.h"

#include <algorithm>
#include <limits>
#include <numeric>

namespace lloyd {
namespace {

/// k-means++ is shown pick by pick up to here, and then all the rest at once.
constexpr int mostPicksShown = 11;

RunSummary summaryOf(const Clustering& clustering, double downloadMilliseconds) {
    RunSummary summary{clustering.iterations, clustering.converged, clustering.inertia, clustering.timings};
    summary.timings.download = downloadMilliseconds;
    for (const std::string& note : clustering.notes) summary.notes << QString::fromStdString(note);
    return summary;
}

RunSummary clusterOrQuantize(const Subject& subject, const Plan& plan, const ImageSettings& settings, Pacer& pacer,
                             const FrameSink& frames) {
    if (const LoadedImage* image = subject.image()) {
        const Quantization result =
            choosePalette(subject.placedImage(), settings.paletteFor(plan, subject.info), pacer, frames);
        Stopwatch download(pacer);
        const Labels labels = result.assignment->pixelLabels(pacer);
        RunSummary summary = summaryOf(result.clustering, download.lap());
        summary.psnr = isCutOut(*image, subject.info, result.palette.size())
                           ? psnrOf(finish(subject.placedImage(), result.palette, {}, pacer), *image, pacer)
                           : psnr(image->pixels(), labels, result.palette, pacer);
        return summary;
    }
    const Clustering result = cluster(subject.points(), plan, pacer, frames);
    // No view needs these labels, but the timings are those of the whole job as a program would do it.
    Stopwatch download(pacer);
    const Labels labels = result.assignment->rowLabels(pacer);
    return summaryOf(result, download.lap());
}

/// The engine numbers a start's centroids from 0. This gives them back the ids that they had, and later ones others.
class Renumbering {
public:
    Renumbering(std::vector<int> ids, Pacer& pacer) : m_ids{{}, std::move(ids)}, m_pacer(pacer) {}

    Frame operator()(Frame frame) {
        // In this order, since a frame's labels belong to its own centroids or to those of the frame before.
        if (frame.labelledBy) frame.labelledBy = renumbered(frame.labelledBy);
        frame.shown = renumbered(frame.shown);
        return frame;
    }

private:
    std::shared_ptr<const Centroids> renumbered(const std::shared_ptr<const Centroids>& centroids) {
        if (std::exchange(m_last, centroids) == centroids) return m_result;
        Centroids copy{copyOf(centroids->values, m_pacer), centroids->ids};
        for (int& id : copy.ids) {
            while (id >= m_ids.count()) m_ids.ids.push_back(unusedId(m_ids));
            id = m_ids.ids[id];
        }
        return m_result = std::make_shared<const Centroids>(std::move(copy));
    }

    Centroids m_ids;
    Pacer& m_pacer;
    std::shared_ptr<const Centroids> m_last, m_result;
};

/// Makes a run stretch by stretch: from the seeds, and then from each edit. A stretch is cut where the next begins.
class RunMaker {
public:
    RunMaker(const Subject& subject, const RunSettings& settings, std::span<const Frame> made, Pacer& pacer,
             const FrameSink& sink)
        : m_subject(subject), m_settings(settings), m_pacer(pacer), m_sink(sink) {
        for (const Frame& frame : made) note(frame);
    }

    RunSummary make(std::span<const Edit> edits) {
        RunSummary summary;
        if (m_count == 0 && (edits.empty() || edits.front().after >= 0)) {
            cutAt(edits);
            summary = seed();
        }
        while (!edits.empty()) {
            const Edit& edit = edits.front();
            edits = edits.subspan(1);
            cutAt(edits);
            const Timings earlier = m_earlier;
            summary = edit.improves() ? improve() : goOnFrom(edit);
            summary.iterations = m_last.iteration;
            summary.timings.seeding = earlier.seeding;
            summary.timings.iterations += earlier.iterations;
        }
        return summary;
    }

private:
    void cutAt(std::span<const Edit> later) {
        m_lastWanted = later.empty() ? std::numeric_limits<int>::max() : later.front().after;
    }

    RunSummary seed() {
        Plan plan{m_settings.options()};
        plan.breaths = m_settings.breaths;
        return clusterOrQuantize(m_subject, plan, m_settings.image, m_pacer, [&](const Frame& frame) {
            if (frame.kind == FrameKind::Seed && m_settings.seeding == Seeding::KMeansPlusPlus)
                for (int picks = 1; picks < frame.shown->count() && picks <= mostPicksShown; ++picks)
                    send({.shown = std::make_shared<const Centroids>(
                              subsetOf(*frame.shown, m_pacer, [picks](int index) { return index < picks; }))});
            send(frame);
        });
    }

    RunSummary goOnFrom(const Edit& edit) {
        const int offset = m_last.iteration;
        bool first = true;
        // Refinement that the user did not ask for would move the centroids away from where they were put.
        const bool refine = m_settings.refine && m_settings.breaths == 0;
        return runFrom(edit.centroids, edit.ids, refine, [&](Frame frame) {
            if (frame.kind == FrameKind::Seed) return;
            if (std::exchange(first, false)) {
                frame.kind = FrameKind::Edit;
                frame.moved = 0;
            }
            frame.iteration += offset;
            send(frame);
        });
    }

    RunSummary improve() {
        if (!m_unrounded) throw Error("There is no run to improve.");
        const int iterations = m_last.iteration;
        const auto start = m_unrounded;
        std::optional<int> offset; // Known once a centroid changes. The passes before that only find the labels again.
        RunSummary summary = runFrom(m_subject.info.toUser(start->values, m_pacer), start->ids, true, [&](Frame frame) {
            if (!offset && frame.kind != FrameKind::Round && !areEqual(frame.shown->values, start->values, m_pacer))
                offset = iterations - frame.iteration;
            if (!offset) return;
            frame.iteration += *offset;
            send(frame);
        });
        if (!offset)
            summary.notes << "Improve found nothing better: no centroids added and removed lowered the inertia.";
        return summary;
    }

    RunSummary runFrom(std::vector<double> centroids, const std::vector<int>& ids, bool refine, const FrameSink& sink) {
        Plan plan{m_settings.options()};
        plan.k = static_cast<int>(ids.size());
        plan.start = std::move(centroids);
        plan.refine = refine;
        Renumbering renumber(ids, m_pacer);
        return clusterOrQuantize(m_subject, plan, m_settings.image, m_pacer,
                                 [&](Frame frame) { sink(renumber(std::move(frame))); });
    }

    void send(const Frame& frame) {
        if (m_count > m_lastWanted) return;
        note(frame);
        m_sink(frame);
    }

    void note(const Frame& frame) {
        ++m_count;
        m_last = frame;
        if (frame.kind != FrameKind::Round) m_unrounded = frame.shown;
        (frame.kind == FrameKind::Seed ? m_earlier.seeding : m_earlier.iterations) += frame.milliseconds;
    }

    const Subject& m_subject;
    const RunSettings& m_settings;
    Pacer& m_pacer;
    const FrameSink& m_sink;
    int m_count = 0, m_lastWanted = 0;
    Frame m_last;
    std::shared_ptr<const Centroids> m_unrounded;
    Timings m_earlier; ///< Of the frames so far.
};

} // namespace

Options RunSettings::options() const {
    return {.k = k,
            .seeding = seeding,
            .seed = seed,
            .restarts = restarts,
            .maxIterations = maxIterations,
            .tolerance = tolerance,
            .refine = refine};
}

RunSettings RunSettings::sizedFor(const PointsInfo& table) const {
    RunSettings sized = *this;
    if (!sizedEffort) return sized;
    const Effort effort = effortFor(table, k);
    sized.restarts = effort.restarts;
    sized.refine = true;
    sized.breaths = effort.breaths;
    return sized;
}

RunSettings RunSettings::withStarts(int starts) const {
    RunSettings plain = *this;
    plain.restarts = starts;
    plain.refine = refine && breaths == 0;
    plain.breaths = 0;
    plain.sizedEffort = false;
    return plain;
}

RunSettings RunSettings::of(const Options& options) {
    return {.k = options.k,
            .seeding = options.seeding,
            .seed = options.seed,
            .restarts = options.restarts,
            .maxIterations = options.maxIterations,
            .tolerance = options.tolerance,
            .refine = options.refine};
}

Setup Setup::atEndOf(DataRecipe recipe, const Options& options) {
    Setup setup{std::move(recipe), RunSettings::of(options), {}, atEnd, false};
    if (options.start.empty()) return setup;
    setup.edits = {{-1, options.start, std::vector<int>(options.k)}};
    std::iota(setup.edits[0].ids.begin(), setup.edits[0].ids.end(), 0);
    return setup;
}

RunSummary makeRun(const Subject& subject, const RunSettings& settings, Pacer& pacer, const FrameSink& frames) {
    return RunMaker(subject, settings, {}, pacer, frames).make({});
}

RunSummary completeRun(const Run& run, Pacer& pacer, const FrameSink& frames) {
    const auto next =
        std::ranges::find_if(run.edits, [&](const Edit& edit) { return edit.after + 1 >= std::ssize(run.frames); });
    return RunMaker(*run.subject, run.settings, run.frames, pacer, frames).make({next, run.edits.end()});
}

std::vector<Frame> sharedFrames(const Run& run, const std::vector<Edit>& edits) {
    if (edits.empty()) return {};
    const auto [own, other] = std::mismatch(run.edits.begin(), run.edits.end(), edits.begin(), edits.end() - 1);
    if (other->after >= std::ssize(run.frames) || (own != run.edits.end() && own->after < other->after)) return {};
    if (other->after >= 0 && isHollow(run.frames[other->after])) return {};
    return {run.frames.begin(), run.frames.begin() + other->after + 1};
}

} // namespace lloyd
