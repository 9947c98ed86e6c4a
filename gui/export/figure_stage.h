#pragma once

#include "gui/paint/theme.h"

#include <QWidget>

#include <functional>

class QBoxLayout;
class QLabel;
class QSplitter;

namespace lloyd {

struct VectorPicture;

struct FigureStyle {
    QSize pixels;
    double pixelRatio = 1; ///< The figure is laid out for its pixels divided by this, with type of 15 such units.
    Appearance appearance = Appearance::Light;
    QString caption = {};

    QSizeF logicalSize() const { return QSizeF(pixels) / pixelRatio; }
};

/// Borrows a view from its page, and lays it out as a figure beyond the window's edge. A picture of the view holds its
/// place until the stage is destroyed. The view keeps its camera and results, so a page needs no code for figures.
class FigureStage {
public:
    explicit FigureStage(QWidget& view);
    ~FigureStage();
    Q_DISABLE_COPY_MOVE(FigureStage)

    void setStyle(const FigureStyle& style);
    VectorPicture record() const;

private:
    void takeView();
    void turnRows(Qt::Orientation orientation);

    QWidget* m_view;
    QWidget* m_sheet; ///< Null once the window is being destroyed, when the view need not go back.
    QLabel* m_caption;
    QSizeF m_size;
    QList<QSplitter*> m_splitRows; ///< The rows of plots, which become columns in an upright figure.
    QList<QBoxLayout*> m_boxRows;
    std::vector<std::function<void()>> m_undo;
};

} // namespace lloyd
