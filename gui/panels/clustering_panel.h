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
    /// Each of `buttons` gets a button, in a row at the bottom.
    ClusteringPanel(Document& document, const QList<QAction*>& buttons);

private:
    void addParameters(Parameter::Place place);
    void connectFields();
    void showSettings();

    /// Applies `change` to the settings and runs. It does nothing while the panel is updating its own controls.
    void edit(const std::function<void(RunSettings&)>& change);

    Document* m_document;
    bool m_showing = false;

    QFormLayout* m_form;
    QComboBox* m_method;
    QSpinBox* m_seed;
    QComboBox* m_backend;
    QToolButton* m_more;
    QCheckBox* m_sizedEffort;
    std::vector<ParameterControl> m_controls; ///< The controls of all methods. Only the chosen method's are visible.
};

} // namespace lloyd
