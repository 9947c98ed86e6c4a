#pragma once

#include <QWidget>

#include <functional>

class QCheckBox;
class QComboBox;
class QDoubleSpinBox;
class QFormLayout;
class QSpinBox;
class QToolButton;

namespace lloyd {

class Document;
struct RunSettings;

/// The settings of a run. Each change runs at once.
class ClusteringPanel : public QWidget {
    Q_OBJECT
public:
    /// Each of `buttons` gets one, in a row at the bottom.
    ClusteringPanel(Document& document, const QList<QAction*>& buttons);

private:
    void connectFields();
    void showSettings();

    /// Runs with the settings as `change` leaves them, unless it is the panel itself that is setting a control.
    void edit(const std::function<void(RunSettings&)>& change);

    Document* m_document;
    bool m_showing = false;

    QFormLayout* m_form;
    QSpinBox* m_k = nullptr;
    QComboBox* m_seeding;
    QSpinBox* m_seed;
    QComboBox* m_backend;
    QToolButton* m_more;
    QCheckBox* m_sizedEffort;
    QSpinBox* m_restarts;
    QSpinBox* m_maxIterations;
    QDoubleSpinBox* m_tolerance;
    QCheckBox* m_refine;
};

} // namespace lloyd
