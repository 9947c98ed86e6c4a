#include "app/explore/method_survey.h"

#include "app/render/color_plan.h"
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

/// Colours each result like one reference result, so that a group which several methods find has one colour.
class Colorist {
public:
    /// The run's result, if it has one, is the reference. Otherwise the first result is.
    Colorist(const Run& run, const ClusterStyles& styles) {
        if (!run.summary) return;
        m_reference = run.frames.back().shown;
        for (const int id : m_reference->ids) m_colors.push_back(colorOfCluster(run.colors, styles, id));
    }

    std::vector<Argb> colorsOf(const std::shared_ptr<const Clusters>& clusters, const Subject& subject, Pacer& pacer) {
        const Points& points = subject.points();
        const std::vector<std::size_t> rows = rowSample(points.info().rows);
        std::vector<Argb> colors;
        if (m_reference) {
            colors = matchedColors(widened(clusters->labelsAt(points, rows, pacer)), clusters->count(),
                                   widened(m_reference->labelsAt(points, rows, pacer)), m_colors);
        } else {
            const std::vector<Argb> planned = planColors(*clusters, subject, pacer);
            for (const int id : clusters->ids) colors.push_back(colorOfCluster(planned, {}, id));
        }
        // A result of one cluster or none would leave the later ones with nothing to match.
        if (m_colors.size() < 2) {
            m_reference = clusters;
            m_colors = colors;
        }
        colors.push_back(clusterColor(-1));
        return colors;
    }

private:
    std::shared_ptr<const Clusters> m_reference;
    std::vector<Argb> m_colors; ///< Those of `m_reference`.
};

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
    const Colorist first(*document().run(), document().annotations().styles);
    begin(document().settings(), [this, all, first, groups = m_truth](const Subject& subject, Job& job) {
        Colorist colorist = first;
        for (const RunSettings& settings : all) {
            MethodResult result = tryMethod(settings, subject, groups.get(), job.pacer);
            if (result.summary) result.colors = colorist.colorsOf(result.last.shown, subject, job.pacer);
            job.reply([this, result] {
                m_results[m_finished++] = result;
                Q_EMIT changed();
            });
        }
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
