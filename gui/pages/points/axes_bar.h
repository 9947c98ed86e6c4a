#pragma once

#include <QComboBox>

#include <array>

class QPushButton;

namespace lloyd {

class Commands;
class Document;
class MapBar;
class Page;
class TableExplorer;

/// Chooses any column to colour the points, or one that is not clustered for the cross-table.
class GroupingBox : public QComboBox {
public:
    enum class Purpose { Coloring, Comparing };

    GroupingBox(TableExplorer& explorer, Purpose purpose);

private:
    void fill();
    void showChoice();

    TableExplorer* m_explorer;
    Purpose m_purpose;
    std::vector<std::size_t> m_columns; ///< The file's column for each entry after the first.
};

/// Chooses the axes and the colours of a table's points. It is hidden for other subjects.
class AxesBar : public QWidget {
    Q_OBJECT
public:
    AxesBar(Document& document, TableExplorer& explorer);

    /// The actions bring `page` to the front.
    void addActions(Commands& commands, Page& page);

private:
    void chooseKind(int kind);
    void choose(std::size_t axis);
    void showChoice();

    TableExplorer* m_explorer;
    QComboBox* m_kind;
    QWidget* m_linear; ///< Holds `m_axes`.
    QPushButton* m_mapButton;
    MapBar* m_mapBar;
    std::array<QComboBox*, 3> m_axes{};
    QStringList m_columnNames, m_listed;
};

} // namespace lloyd
