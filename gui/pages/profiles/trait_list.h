#pragma once

#include "gui/pages/profiles/portraits_shown.h"

#include <QTableView>

namespace lloyd {

/// The columns that set one entry apart, the strongest first, each with its distribution against the rest.
class TraitList : public QTableView {
public:
    TraitList();

    /// Shows the entry at `index`, or nothing if that is -1.
    void showEntry(const PortraitsShown& shown, int index);

private:
    class Model;
    class Delegate;

    Model* m_model;
};

} // namespace lloyd
