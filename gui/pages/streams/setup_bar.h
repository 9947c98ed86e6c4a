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

    /// Chooses the nearest of these, and from now on offers only what is among them. A choice then leads to the
    /// nearest that has it.
    void limitTo(std::vector<StreamsSetup> setups);

Q_SIGNALS:
    void chosen();

private:
    void choose(std::size_t field, int value);

    StreamsSetup m_setup;
    std::vector<StreamsSetup> m_available; ///< Empty where all are.
    std::vector<QComboBox*> m_boxes;
};

} // namespace lloyd
