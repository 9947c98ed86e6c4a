#pragma once

#include "compute/streams/experiment.h"

#include <QWidget>

class QComboBox;

namespace lloyd {

/// A list of choices for each part of an experiment's setup.
class SetupBar : public QWidget {
    Q_OBJECT
public:
    SetupBar();

    const StreamsSetup& setup() const { return m_setup; }
    void showSetup(const StreamsSetup& setup);

    /// From now on offers only the choices that occur in `setups`, and selects the nearest setup. Each later choice
    /// selects the nearest setup that has it.
    void limitTo(std::vector<StreamsSetup> setups);

Q_SIGNALS:
    void chosen();

private:
    void choose(std::size_t field, int value);

    StreamsSetup m_setup;
    std::vector<StreamsSetup> m_available; ///< Empty if every setup is available.
    std::vector<QComboBox*> m_boxes;
};

} // namespace lloyd
