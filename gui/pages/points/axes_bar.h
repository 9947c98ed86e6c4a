#pragma once

#include <QComboBox>

#include <array>

namespace lloyd {

class TableExplorer;

/// Chooses the column that the clusters are compared with: for colouring the points, or for the cross-table.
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
    explicit AxesBar(TableExplorer& explorer);

private:
    void choose(std::size_t axis);
    void showChoice();

    TableExplorer* m_explorer;
    QComboBox* m_kind;
    std::array<QComboBox*, 3> m_axes{};
    QStringList m_columnNames, m_listed;
};

} // namespace lloyd
