#pragma once

#include <QWidget>

namespace lloyd {

class Playback;

/// The charts of an iterative method's objective and of the rows that change cluster. For any other method, it says
/// that there is nothing to converge.
class ConvergencePanel : public QWidget {
public:
    explicit ConvergencePanel(const Playback& playback);
};

} // namespace lloyd
