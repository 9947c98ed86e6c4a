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

    /// Runs with the settings as `change` leaves them, unless it is the panel itself that is setting a control.
    void edit(const std::function<void(RunSettings&)>& change);

    Document* m_document;
    bool m_showing = false;

    QFormLayout* m_form;
    QComboBox* m_method;
    QSpinBox* m_seed;
    QComboBox* m_backend;
    QToolButton* m_more;
    QCheckBox* m_sizedEffort;
    std::vector<ParameterControl> m_controls; ///< For all methods. Only those of the chosen one are visible.
};

} // namespace lloyd
