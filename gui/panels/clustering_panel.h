#pragma once

#include "gui/panels/parameter_control.h"

#include <QWidget>

class QCheckBox;
class QComboBox;
class QSpinBox;
class QToolButton;

namespace lloyd {

class Document;
struct RunSettings;

/// The method of a run, and a control for each of its parameters. Each change runs at once.
class ClusteringPanel : public QWidget {
    Q_OBJECT
public:
    /// `lockActions` become buttons among the settings of an image.
    ClusteringPanel(Document& document, const QList<QAction*>& lockActions);

    /// A brief panel keeps the start, the seed and the backend under More.
    void setBrief(bool brief);

private:
    /// The groups of rows, from top to bottom.
    enum class Group { Main, Start, More, Hidden };
    static Group groupOf(const Parameter& parameter);

    void addParameters(Group group);
    void connectFields();
    void showSettings();

    /// Applies `change` to the settings and runs. It does nothing while the panel is updating its own controls.
    void edit(const std::function<void(RunSettings&)>& change);

    Document* m_document;
    bool m_showing = false;
    bool m_brief = false;
    int m_startRow = 0, m_moreRow = 0; ///< Where the More button stands in a brief panel, and in a full one.

    QFormLayout* m_form;
    QComboBox* m_method;
    QSpinBox* m_seed;
    QComboBox* m_backend;
    QToolButton* m_more;
    QCheckBox* m_sizedEffort;
    std::vector<ParameterControl> m_controls; ///< The controls of all methods. Only the chosen method's are visible.
};

} // namespace lloyd
