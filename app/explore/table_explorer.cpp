#include "app/explore/table_explorer.h"

#include "app/explore/map_maker.h"
#include "app/explore/shading.h"
#include "app/render/default_axes.h"
#include "app/subjects/mapped_rows.h"
#include "app/subjects/row_pictures.h"
#include "app/subjects/table_subject.h"
#include "app/tables/table_words.h"
#include "compute/maps/principal_components.h"

namespace lloyd {
namespace {

AxisChoice firstChoice(const Subject& subject) {
    const std::vector<int> columns = defaultColumns(subject);
    return {columns.empty(), columns.empty() ? std::vector{0, 1} : columns};
}

} // namespace

bool TableLook::suits(const Subject& other) const {
    return subject && sameRows(*subject, other) && clusteredMapOf(*subject) == clusteredMapOf(other);
}

std::optional<std::size_t> TableLook::coloredColumn() const {
    const Grouping* groups = shading ? shading->groups.get() : coloring.get();
    return groups ? std::optional(groups->column) : std::nullopt;
}

TableExplorer::TableExplorer(const Playback& playback)
    : m_engine(&playback.engine()),
      m_maps(std::make_unique<MapMaker>(*m_engine)),
      m_analysing(m_engine->worker(), Priority::Foreground, std::bind_front(&TableExplorer::ended, this)),
      m_reading(m_engine->worker(), Priority::Foreground, std::bind_front(&TableExplorer::ended, this)),
      m_coloring(m_engine->worker(), Priority::Foreground, std::bind_front(&TableExplorer::ended, this)),
      m_picturing(m_engine->worker(), Priority::Foreground, std::bind_front(&TableExplorer::ended, this)) {
    connect(&playback, &Playback::runReplaced, this, [this, &playback] { adopt(playback.run()->subject); });
    connect(m_maps.get(), &MapMaker::noted, this, &TableExplorer::noted);
    connect(m_maps.get(), &MapMaker::advanced, this, [this] {
        showAxes();
        Q_EMIT changed();
    });
    connect(m_maps.get(), &MapMaker::ended, this, [this](bool whole) {
        whole ? showAxes() : abandonMap();
        ended({});
    });
}

TableExplorer::~TableExplorer() = default;

void TableExplorer::adopt(const std::shared_ptr<const Subject>& subject) {
    const std::shared_ptr<const Subject> before = m_look.subject;
    if (subject == before || (!before && !subject->tableFile())) return;
    if (before && subject->dataset() == before->dataset()) { // Only the backend changed.
        m_look.subject = subject;
        Q_EMIT changed();
        return;
    }
    for (Lane* lane : {&m_analysing, &m_reading, &m_coloring, &m_picturing}) lane->cancel();
    m_components = nullptr;
    m_pictures = nullptr;
    if (before && sameColumns(*before, *subject)) {
        carryChoices(*before, subject);
    } else {
        m_maps->stop();
        m_look = {subject->tableFile() ? subject : nullptr};
        m_grouping = nullptr;
        m_suggested = false;
        m_choice = firstChoice(*subject);
        m_mapSettings = {};
    }
    if (m_look.subject) {
        m_maps->remember(*subject);
        showAxes();
        findPictures();
    }
    Q_EMIT tableReplaced();
    ended({});
}

void TableExplorer::carryChoices(const Subject& before, const std::shared_ptr<const Subject>& subject) {
    if (clusteredMap(before)) {
        m_choice = firstChoice(*subject);
        m_choice.map = clusteredMapOf(before);
    }
    m_look.subject = subject;
    if (sameRows(before, *subject)) return;
    const TableLook look = std::exchange(m_look, {subject});
    const std::shared_ptr<const Grouping> grouping = std::exchange(m_grouping, nullptr);
    m_suggested = false;
    if (grouping) groupBy(grouping->column, look.coloring != nullptr);
    if (look.shading) colorBy(look.shading->groups->column);
}

void TableExplorer::findPictures() {
    m_picturing.start([this, subject = m_look.subject](Job& job) {
        job.reply([this, found = RowPictures::find(*subject, job.pacer)] { m_pictures = found; });
    });
}

void TableExplorer::chooseAxes(const AxisChoice& choice) {
    if (!m_look.subject || std::exchange(m_choice, choice) == choice) return;
    showAxes();
    ended({});
}

void TableExplorer::showAxes() {
    const Subject& subject = *m_look.subject;
    const std::optional<MapSettings> clustered = clusteredMapOf(subject);
    if (clustered) m_choice = {false, {0, 1}, clustered};
    m_mapSettings = m_choice.map.value_or(m_mapSettings);
    m_choice.map && !clustered ? m_maps->make(m_look.subject, m_mapSettings) : m_maps->stop();
    const auto chosen = [&] {
        if (clustered) return mapAxes(subject.info);
        if (m_maps->shown()) return embeddingAxes(m_maps->shown());
        if (m_choice.components && m_components) return componentAxes(subject, *m_components, m_choice.indices);
        return columnAxes(subject, m_choice.indices);
    };
    m_look.space = std::make_shared<const PlotSpace>(chosen());
    if (!m_choice.components || m_components || m_analysing.busy()) return;
    m_analysing.start([this, source = m_look.subject](Job& job) {
        auto found = std::make_shared<const PrincipalComponents>(principalComponents(source->points(), job.pacer));
        job.reply([this, found] {
            m_components = found;
            if (m_choice.components) showAxes();
        });
    });
}

void TableExplorer::abandonMap() {
    m_choice.map = m_maps->lastFinished();
    showAxes();
}

bool TableExplorer::awaitsAxes() const {
    return m_choice.map ? m_maps->activity().has_value() : m_analysing.busy() && m_choice.components;
}

void TableExplorer::groupBy(std::size_t column, bool coloring) {
    m_reading.start([this, column, coloring, subject = m_look.subject, known = m_grouping](Job& job) {
        const Table& table = *subject->tableFile();
        const auto grouping = known && known->column == column ? known : groupingOf(table, column, job.pacer);
        if (!grouping)
            throw Error("The column \"" + columnTitle(table.columns, column).toStdString() + "\" has more than " +
                        std::to_string(Grouping::mostGroups) + " different values. Choose one that names groups.");
        job.reply([this, grouping, coloring] {
            m_grouping = grouping;
            if (coloring || m_look.coloring) m_look.coloring = grouping;
            if (coloring) m_look.shading = nullptr;
        });
    });
    Q_EMIT activityChanged();
}

void TableExplorer::suggestGrouping() {
    if (!m_look.subject || m_grouping || m_reading.busy() || std::exchange(m_suggested, true)) return;
    m_reading.start([this, subject = m_look.subject](Job& job) {
        constexpr std::size_t mostTries = 4; // Each may be a pass over the file.
        const Table& table = *subject->tableFile();
        const std::vector<std::size_t> columns = groupingColumns(table);
        for (const std::size_t column : std::span(columns).first(std::min(columns.size(), mostTries))) {
            const auto grouping = groupingOf(table, column, job.pacer);
            const auto groups = static_cast<std::size_t>(grouping ? grouping->names.size() : 0);
            if (groups > 1 && 2 * groups <= subject->info.rows)
                return job.reply([this, grouping] { m_grouping = grouping; });
        }
    });
    Q_EMIT activityChanged();
}

void TableExplorer::colorBy(std::size_t column) {
    m_coloring.start([this, column, subject = m_look.subject](Job& job) {
        job.reply([this, found = coloringOf(*subject->tableFile(), column, job.pacer)] {
            m_look.coloring = found.grouping;
            m_look.shading = found.shading;
            if (found.grouping) m_grouping = found.grouping;
        });
    });
    Q_EMIT activityChanged();
}

void TableExplorer::colorByCluster() {
    m_reading.cancel();
    m_coloring.cancel();
    m_look.coloring = nullptr;
    m_look.shading = nullptr;
    ended({});
}

void TableExplorer::ungroup() {
    m_reading.cancel();
    m_grouping = m_look.coloring = nullptr;
    ended({});
}

std::optional<Activity> TableExplorer::activity() const {
    if (m_analysing.busy()) return Activity{"Finding the principal components", m_analysing.progress().fraction};
    for (const Lane* lane : {&m_reading, &m_coloring})
        if (lane->busy()) return Activity{"Reading the column", lane->progress().fraction};
    return m_maps->activity();
}

void TableExplorer::cancel() {
    if (!activity()) return;
    if (m_maps->activity()) abandonMap();
    for (Lane* lane : {&m_analysing, &m_reading, &m_coloring}) lane->cancel();
    ended({});
}

void TableExplorer::ended(const std::exception_ptr& failure) {
    m_engine->report(failure);
    if (!m_components && !m_analysing.busy()) m_choice.components = false; // The plot falls back to columns.
    Q_EMIT changed();
    Q_EMIT activityChanged();
}

} // namespace lloyd
