#pragma once

#include "gui/paint/theme.h"

#include <QWidget>

#include <array>

namespace lloyd {

/// A picture of results, such as two charts, one above the other. The pointer or the arrow keys choose a result, and a
/// click or Enter opens it.
class ResultPicker : public QWidget {
    Q_OBJECT
public:
    /// If `opens` is false, results can only be chosen, and the cursor does not offer a click.
    explicit ResultPicker(const QString& name, bool opens = true);

    /// The index of the result under `position`, or -1.
    virtual int indexAt(QPointF position) const = 0;

    /// To be called when the results have changed.
    void refresh();

Q_SIGNALS:
    void opened(int index);

protected:
    /// The indices of all results, in the order that the arrow keys walk them.
    virtual std::vector<int> order() const = 0;

    /// Returns all the numbers of a result, on one line.
    virtual QString describe(int index) const = 0;
    virtual void paint(QPainter& painter) const = 0;

    Theme theme() const { return {palette(), font()}; }
    std::array<QRectF, 2> chartAreas() const;

    /// The index of the chosen result, or -1.
    int chosen() const { return m_chosen; }
    void choose(int index);
    QString reading() const { return m_chosen < 0 ? QString() : describe(m_chosen); }

private:
    bool event(QEvent* event) override;
    void paintEvent(QPaintEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;

    bool m_opens;
    int m_chosen = -1;
};

} // namespace lloyd
