#pragma once

#include "compute/streams/experiment.h"
#include "gui/widgets/result_picker.h"

#include <optional>

namespace lloyd {

/// An experiment's measured timeline: a lane for each stream, and its total above that of one stream. The pointer or
/// the arrow keys choose a bar, whose numbers are then shown.
class TimelineView : public ResultPicker {
    Q_OBJECT
public:
    TimelineView();

    const std::optional<StreamsOutcome>& outcome() const { return m_outcome; }
    void setOutcome(const StreamsOutcome& outcome);

    /// Returns the index of the outcome's span under `position`, or -1.
    int indexAt(QPointF position) const override;

private:
    std::vector<int> order() const override;
    QString describe(int index) const override;
    void paint(QPainter& painter) const override;

    std::optional<StreamsOutcome> m_outcome;
};

} // namespace lloyd
