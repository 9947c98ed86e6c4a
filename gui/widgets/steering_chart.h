#pragma once

#include <QWidget>

namespace lloyd {

/// A chart with a line that the user drags up and down, to change a method's parameter. This class gives all such
/// charts the same keys. Page Up and Page Down are left to the window, since a presenter's remote control sends them.
class SteeringChart : public QWidget {
public:
    /// `meaning` begins the tooltip, which goes on to name the keys.
    SteeringChart(const QString& name, const QString& meaning);

protected:
    /// Moves the line up for a `direction` of 1, and down for -1. `far` is set while Shift is held.
    virtual void steer(int direction, bool far) = 0;

    /// Goes back to the value that the method chooses, if it has one. This is the Delete key's effect.
    virtual void reset() {}

    bool event(QEvent* event) override;
};

} // namespace lloyd
