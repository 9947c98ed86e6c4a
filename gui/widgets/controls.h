#pragma once

#include <QBoxLayout>
#include <QFormLayout>
#include <QSpinBox>

#include <vector>

class QCheckBox;
class QLabel;
class QPushButton;
class QTableView;
class QToolButton;

// The parts that the panels are made of. A control's accessible name is its label.

namespace lloyd {

/// A spin box that reports a typed number when it is complete, and not at each digit.
QSpinBox* makeSpinBox(int minimum, int maximum);
QDoubleSpinBox* makeDecimalBox(double minimum, double maximum, int decimals, double step);

/// A box for a number of any magnitude, shown to six significant digits. An arrow key adds `step` to 0, and moves any
/// other value by a few percent.
QDoubleSpinBox* makeNumberBox(double minimum, double maximum, double step);

/// Sets a spin box, but leaves alone what is being typed into one that has the value already.
void showValue(QSpinBox* box, int value);
void showValue(QDoubleSpinBox* box, double value);

/// A label that wraps, and never takes its text for markup or widens its panel.
QLabel* makeTextLabel(const QString& objectName);

/// A plain and compact table, in small type, for reading only.
QTableView* makeTableView(const QString& name);
void makePlain(QTableView& view, const QString& name);

QCheckBox* makeStandardizeBox(const QString& name);

/// A button that triggers `action`, and is enabled when it is.
QPushButton* makeButton(QAction* action);

/// A button that mirrors `action`, with its short text and its check mark.
QToolButton* makeToolButton(QAction* action);

/// Adds a check box that mirrors a checkable action, and is shown when it is.
void addCheckBox(QBoxLayout* layout, QAction* action);

/// A layout from top to bottom, with no margins or gaps.
QVBoxLayout* makeStack(QWidget* parent);

/// An empty widget of the views' background colour, laid out by `makeStack`.
QWidget* makePaper();

/// Layouts with a panel's margins.
QVBoxLayout* makeColumn(QWidget* parent);
QFormLayout* makeForm(QWidget* parent);

void addField(QFormLayout* form, const QString& label, QWidget* field, const QString& toolTip);

/// Adds a labelled field to a row, with a gap after it.
void addField(QHBoxLayout* row, const QString& label, QWidget* field, const QString& toolTip, int stretch = 0);

/// A spin box for any value, with a slider over the usual ones.
class SliderBox : public QWidget {
public:
    /// `stops` are the slider's values, in ascending order.
    SliderBox(const QString& name, int minimum, int maximum, std::vector<int> stops);

    QSpinBox* spinBox() const { return m_spinBox; }

private:
    QSpinBox* m_spinBox;
};

} // namespace lloyd
