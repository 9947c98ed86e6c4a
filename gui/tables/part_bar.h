#pragma once

#include "app/document/parts.h"

#include <QFrame>

class QLabel;

namespace lloyd {

class Commands;

/// Says that the shown run is of only some of a table's rows, and offers the way back. It is hidden for any other run.
/// It also adds the actions that choose those rows to the Table menu.
class PartBar : public QFrame {
    Q_OBJECT
public:
    PartBar(Commands& commands, Document& document);

private:
    void addMenuEntries(Commands& commands);
    void showPart();

    Document* m_document;
    PartOfTable m_part;
    QLabel* m_text;
};

} // namespace lloyd
