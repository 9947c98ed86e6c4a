#include "app/runs/run.h"

#include "app/runs/history.h"
#include "compute/methods/registry.h"

#include <algorithm>

namespace lloyd {

RunSettings::RunSettings() : Settings(*methods().front()) {}

RunSettings RunSettings::sizedFor(const PointsInfo& table) const {
    RunSettings sized = *this;
    if (sizedEffort) method().chooseEffort(sized, table, {});
    return sized;
}

RunSettings Setup::editedSettings() const {
    RunSettings edited = settings;
    for (const Edit& edit : edits)
        if (!edit.improves()) edited.setK(static_cast<int>(edit.ids.size()));
    if (edited.k() != settings.k()) edited.suggestedK = false;
    return edited;
}

Setup Setup::atEndOf(DataRecipe recipe, const Settings& settings, std::vector<double> start) {
    Setup setup{std::move(recipe), RunSettings(settings), {}, atEnd, false};
    if (!start.empty()) setup.edits = {Edit::startingFrom(std::move(start), settings.k())};
    return setup;
}

RunSummary completeRun(const Run& run, Pacer& pacer, const FrameSink& frames,
                       std::shared_ptr<const Clusters> previous) {
    const auto next =
        std::ranges::find_if(run.edits, [&](const Edit& edit) { return edit.after + 1 >= std::ssize(run.frames); });
    // No view needs the final labels, but they are fetched so that the timings are those of the whole job.
    const RunRequest request{run.settings, {next, run.edits.end()}, run.frames, frames, true, std::move(previous)};
    return run.subject->run(request, run.settings.image, pacer).summary;
}

std::vector<Frame> sharedFrames(const Run& run, const std::vector<Edit>& edits) {
    if (edits.empty()) return {};
    const auto [own, other] = std::mismatch(run.edits.begin(), run.edits.end(), edits.begin(), edits.end() - 1);
    if (other->after >= std::ssize(run.frames) || (own != run.edits.end() && own->after < other->after)) return {};
    if (other->after >= 0 && isEvicted(run.frames[other->after])) return {};
    return {run.frames.begin(), run.frames.begin() + other->after + 1};
}

} // namespace lloyd
