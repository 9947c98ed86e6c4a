#include "app/explore/map_maker.h"

#include "app/io/number_text.h"
#include "app/subjects/mapped_rows.h"
#include "compute/maps/neighbor_map.h"

namespace lloyd {
namespace {

std::shared_ptr<const Embedding> embeddingOf(std::span<const float> coordinates, bool unfolding, Pacer& pacer) {
    return std::make_shared<const Embedding>(Embedding{mapDataset(coordinates, pacer), unfolding});
}

} // namespace

std::optional<MapSettings> clusteredMapOf(const Subject& subject) {
    const MapSettings* settings = clusteredMap(subject);
    return settings ? std::optional(*settings) : std::nullopt;
}

MapMaker::Rows::Rows(const Subject& subject)
    : path(fileOf(subject.recipe)->path),
      modified(subject.modified),
      reading(subject.tableFile()->reading()),
      preparation(subject.tableFile()->preparation),
      setAside(std::get<TableFile>(subject.recipe).setAside),
      count(subject.info.rows) {}

MapMaker::MapMaker(Engine& engine)
    : m_engine(&engine), m_lane(engine.worker(), Priority::Survey, [this](const std::exception_ptr& failure) {
          // A card that has no room for the map may still have room for the run, so this never moves to the CPU.
          if (failure) Q_EMIT m_engine->failed(messageOf(failure));
          Q_EMIT ended(!failure);
      }) {}

void MapMaker::make(const std::shared_ptr<const Subject>& subject, const MapSettings& settings) {
    const Rows rows(*subject);
    if (rows != m_rows)
        stop();
    else if (settings == m_settings && m_lane.busy())
        return;
    m_rows = rows;
    m_settings = settings;
    const auto known = std::ranges::find_if(
        m_known, [&](const Known& each) { return each.settings == settings && each.rows == rows; });
    if (known == m_known.end()) return start(subject);
    m_lane.cancel();
    m_shown = known->map;
    m_finished = settings;
    keep(*known);
}

void MapMaker::start(const std::shared_ptr<const Subject>& subject) {
    m_lane.start([this, subject, settings = m_settings](Job& job) {
        // The map is of the rows at their own lengths, whichever metric the method has.
        const std::shared_ptr<const Dataset>& unscaled = std::get<LoadedTable>(subject->content).unscaled;
        const std::unique_ptr<Points> own = unscaled ? subject->backend().load(unscaled, job.pacer) : nullptr;
        const auto show = [&](std::span<const float> coordinates, int, int) {
            Pacer unwatched; // Its reports would disturb the map's progress.
            job.reply([this, map = embeddingOf(coordinates, true, unwatched)] {
                m_shown = map;
                Q_EMIT advanced();
            });
        };
        const NeighborMap made = makeMap(own ? *own : subject->points(), settings, job.pacer, {show});
        job.reply([this, map = embeddingOf(made.coordinates, false, job.pacer), notes = textsOf(made.notes)] {
            m_shown = map;
            m_finished = m_settings;
            if (m_rows) keep({*m_rows, m_settings, map});
            if (!notes.isEmpty()) Q_EMIT noted(notes.join(' '));
        });
    });
}

void MapMaker::stop() {
    m_lane.cancel();
    m_rows.reset();
    m_shown = nullptr;
    m_finished.reset();
}

void MapMaker::remember(const Subject& subject) {
    const std::optional<MapSettings> settings = clusteredMapOf(subject);
    if (settings) keep({Rows(subject), *settings, std::make_shared<const Embedding>(Embedding{subject.dataset()})});
}

void MapMaker::keep(Known known) {
    constexpr std::size_t mostKnown = 6;
    std::erase_if(m_known, [&](const Known& each) {
        return each.rows.path != known.rows.path || (each.settings == known.settings && each.rows == known.rows);
    });
    if (m_known.size() == mostKnown) m_known.pop_front();
    m_known.push_back(std::move(known));
}

std::optional<Activity> MapMaker::activity() const {
    if (!m_lane.busy()) return std::nullopt;
    const Progress progress = m_lane.progress();
    return Activity{"Making the map" + (progress.stage ? ": " + QString(progress.stage).toLower() : QString()),
                    progress.fraction};
}

} // namespace lloyd
