#include "app/render/silhouette_picture.h"

#include <algorithm>
#include <numeric>

namespace lloyd {

std::shared_ptr<const SilhouettePlot> SilhouetteArtist::draw(const Request& request, Pacer& pacer) {
    if (!m_silhouette || request.seed != m_drawn.seed) {
        m_drawn = {.labelledBy = nullptr, .seed = request.seed};
        m_silhouette.emplace(m_subject->points(), request.seed, pacer, m_subject->hasUnitRows(),
                             Silhouette::Wait::Moment);
    }
    if (request.labelledBy == m_drawn.labelledBy) return m_plot;
    std::optional<PointSilhouettes> scored = m_silhouette->valuesFor(*request.labelledBy, pacer);
    m_drawn = request;
    if (!scored) return m_plot = nullptr;

    SilhouettePlot plot{std::move(*scored), {}, m_silhouette->isSample()};
    const std::vector<std::size_t>& starts = plot.points.starts;
    for (std::size_t cluster = 0; cluster + 1 < starts.size(); ++cluster) {
        const std::span own = std::span(plot.points.values).first(starts[cluster + 1]).subspan(starts[cluster]);
        std::ranges::sort(own, std::greater());
        plot.means.push_back(own.empty() ? 0 : std::reduce(own.begin(), own.end()) / static_cast<double>(own.size()));
    }
    return m_plot = std::make_shared<const SilhouettePlot>(std::move(plot));
}

} // namespace lloyd
