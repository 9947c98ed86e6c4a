#include "compute/methods/gmm/edited_run.h"

#include "compute/methods/gmm/fitting.h"
#include "compute/methods/gmm/start.h"
#include "compute/methods/gmm/steps.h"

namespace lloyd::gmm {

Outcome runWithEdits(const Points& points, MixtureOptions options, const RunRequest& request, Pacer& pacer) {
    const PointsInfo& info = points.info();
    Em em(points, options, pacer);
    std::span<const Edit> edits = request.edits;
    auto count = static_cast<int>(request.made.size());
    Frame last = count > 0 ? request.made.back() : Frame();
    int offset = 0;
    bool opensEdit = false;
    const auto send = [&](Frame frame) {
        if (opensEdit && frame.step == &steps::start) return true;
        if (std::exchange(opensEdit, false)) {
            frame.step = &steps::edit;
            frame.moved = 0;
        }
        frame.iteration += offset;
        last = frame;
        request.frames(std::move(frame));
        ++count;
        return edits.empty() || count <= edits.front().after;
    };
    const FrameTaker frames = request.frames ? FrameTaker(send) : FrameTaker();

    const int starts = edits.empty() || edits.front().after >= 0 ? startCount(options, info) : 1;
    Fit fit;
    if (edits.empty() || (count == 0 && edits.front().after >= 0)) {
        checkOptions(options, info);
        fit = bestFit(em, options, frames);
    }
    while (!edits.empty()) {
        const Edit& edit = edits.front();
        edits = edits.subspan(1);
        if (edit.improves()) throw Error("A mixture's run cannot be improved as one of k-means can.");
        options.components = static_cast<int>(edit.ids.size());
        options.startMeans = edit.centers;
        checkOptions(options, info);
        offset = last.iteration;
        opensEdit = true;
        fit = count == 0 ? bestFit(em, options, frames, edit.ids)
                         : em.run(edited(mixtureOf(*last.shown), info.fromUser(edit.centers, pacer), edit.ids), frames);
    }

    fit.last.iteration += offset;
    Outcome outcome{summaryOf(em, fit, options.components), fit.last};
    outcome.summary.figures.push_back({"restarts", "Starts", static_cast<double>(starts)});
    Stopwatch download(pacer);
    if (request.wantsLabels) outcome.labels = fit.labels->rowLabels(pacer);
    outcome.summary.timings.download = download.lap();
    return outcome;
}

} // namespace lloyd::gmm
