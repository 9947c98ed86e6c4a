#pragma once

#include "app/explore/method_survey.h"
#include "app/render/points_picture.h"
#include "app/render/renderer.h"
#include "gui/pages/page_context.h"
#include "gui/widgets/result_picker.h"

#include <deque>

namespace lloyd {

/// A small scatter plot of each method's result, on the axes of the Points page, with its numbers.
class MethodTiles : public ResultPicker {
public:
    MethodTiles(const MethodSurvey& survey, PageContext& context);

    int indexAt(QPointF position) const override;

private:
    std::vector<int> order() const override;
    QString describe(int index) const override;
    void paint(QPainter& painter) const override;

    QRectF tileOf(int index) const;
    void adoptSubject() const;
    void paintPlot(QPainter& painter, int index, const QRectF& area) const;

    const MethodSurvey* m_survey;
    PageContext* m_context;

    // Painting asks for the pictures, and so keeps these up to date.
    mutable std::deque<Renderer<PointsArtist>> m_renderers;
    mutable std::weak_ptr<const Subject> m_subject;
    mutable std::shared_ptr<const PlotSpace> m_space, m_tableSpace; ///< As in `ScatterView`.
};

} // namespace lloyd
