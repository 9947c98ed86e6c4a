#pragma once

#include "app/jobs/engine.h"
#include "app/jobs/task.h"
#include "app/render/plot_space.h"

namespace lloyd {

/// The settings of the map whose places are the subject's points, if it is that which is clustered.
std::optional<MapSettings> clusteredMapOf(const Subject& subject);

/// Makes the maps of tables on the worker, and remembers the last few. All other work goes first, so that a run need
/// not wait for a map.
class MapMaker : public QObject {
    Q_OBJECT
public:
    explicit MapMaker(Engine& engine);

    /// Shows a remembered map at once, goes on with one that is being made, or else begins it. An earlier map of the
    /// same rows stays until the new one has its first places.
    void make(const std::shared_ptr<const Subject>& subject, const MapSettings& settings);

    /// Cancels, and shows no map.
    void stop();

    /// Remembers the map that a subject's points are: see `clusteredMapOf`.
    void remember(const Subject& subject);

    /// The map as far as it has unfolded, or null.
    const std::shared_ptr<const Embedding>& shown() const { return m_shown; }

    /// The settings of the last whole map that was shown of these rows since `stop`.
    const std::optional<MapSettings>& lastFinished() const { return m_finished; }

    std::optional<Activity> activity() const;

Q_SIGNALS:
    /// `shown` has changed as the map unfolds.
    void advanced();
    /// The map is whole, or else it has failed.
    void ended(bool whole);
    void noted(const QString& message);

private:
    /// All that decides the features of a table's clustered rows.
    struct Rows {
        explicit Rows(const Subject& subject);
        bool operator==(const Rows&) const = default;

        QString path;
        QDateTime modified;
        TableReading reading;
        Preparation preparation;
        RowSet setAside;
        std::size_t count;
    };
    struct Known {
        Rows rows;
        MapSettings settings;
        std::shared_ptr<const Embedding> map;
    };

    void start(const std::shared_ptr<const Subject>& subject);
    void keep(Known known);

    Engine* m_engine;
    std::optional<Rows> m_rows; ///< With `m_settings`, what was asked for last.
    MapSettings m_settings;
    std::shared_ptr<const Embedding> m_shown;
    std::optional<MapSettings> m_finished;
    std::deque<Known> m_known;
    Lane m_lane;
};

} // namespace lloyd
