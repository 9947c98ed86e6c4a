#include "app/explore/method_survey.h"

#include "compute/analysis/cross_table.h"
#include "compute/methods/kmeans/kmeans.h"
#include "compute/methods/registry.h"

namespace lloyd {
namespace {

std::optional<double> agreementOf(const Outcome& outcome, const Subject& subject, const Grouping* truth, Pacer& pacer) {
    const auto against = [&](const Labels& groups, auto count) {
        return CrossTable(outcome.labels, outcome.last.shown->labelCount(), widened(groups), static_cast<int>(count),
                          pacer)
            .adjustedRandIndex();
    };
    if (truth) return against(truth->labels, truth->names.size());
    const auto* blobs = std::get_if<BlobRecipe>(&subject.recipe);
    return blobs ? against(blobComponents(*blobs, pacer), blobs->blobs) : std::nullopt;
}

MethodResult tryMethod(const RunSettings& settings, const Subject& subject, const Grouping* truth, Pacer& pacer) try {
    if (subject.hasUnitRows() && !wantsUnitRows(settings))
        throw Error("Only k-means clusters by cosine. Click to run this method by distance.");
    const Outcome outcome = subject.run({settings}, settings.image, pacer);
    return {settings, outcome.summary, outcome.last, agreementOf(outcome, subject, truth, pacer)};
} catch (const DeviceError&) {
    throw; // The document moves to the CPU.
} catch (const Error& error) {
    return {.settings = settings, .failure = error.what()};
}

} // namespace

std::vector<RunSettings> MethodSurvey::wantedSettings() const {
    std::vector<RunSettings> all;
    const Subject& subject = *document().run()->subject;
    for (const Method* method : methods()) {
        all.push_back(document().settingsWith(*method).sizedFor(subject.info));
        if (!subject.hasUnitRows()) all.back().set("metric", 0);
    }
    return all;
}

bool MethodSurvey::isStale(const std::shared_ptr<const Grouping>& truth) const {
    return document().run() &&
           (truth != m_truth || !std::ranges::equal(wantedSettings(), m_results, {}, {}, &MethodResult::settings));
}

void MethodSurvey::start(std::shared_ptr<const Grouping> truth) {
    if (!document().run() || document().run()->subject->image()) return;
    m_truth = std::move(truth);
    m_finished = 0;
    const std::vector<RunSettings> all = wantedSettings();
    begin(document().settings(), [this, all, groups = m_truth](const Subject& subject, Job& job) {
        for (const RunSettings& settings : all)
            job.reply([this, result = tryMethod(settings, subject, groups.get(), job.pacer)] {
                m_results[m_finished++] = result;
                Q_EMIT changed();
            });
    });
    for (const RunSettings& settings : all) m_results.push_back({settings});
    Q_EMIT changed();
}

std::optional<Activity> MethodSurvey::activity() const {
    if (!busy() || m_finished >= methods().size()) return std::nullopt;
    return Activity{"Trying " + QString::fromStdString(methods()[m_finished]->name),
                    static_cast<double>(m_finished) / static_cast<double>(methods().size())};
}

} // namespace lloyd
