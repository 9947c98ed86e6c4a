#include "gui/widgets/controls.h"

#include "gui/paint/theme.h"

#include <QAction>
#include <QCheckBox>
#include <QHeaderView>
#include <QKeyEvent>
#include <QLabel>
#include <QPushButton>
#include <QSlider>
#include <QTableView>
#include <QToolButton>

#include <algorithm>
#include <cmath>

namespace lloyd {
namespace {

constexpr QMargins panelMargins(10, 6, 10, 8);

/// A spin box claims every printable key. This leaves to the menus those that are no part of a number, so that Space
/// still plays and pauses after a number was typed.
class ShortcutPass : public QObject {
public:
    using QObject::QObject;

    bool eventFilter(QObject*, QEvent* event) override {
        if (event->type() != QEvent::ShortcutOverride) return false;
        const QString text = static_cast<QKeyEvent*>(event)->text();
        return text.size() == 1 && (text[0].isLetter() || QString(" []").contains(text[0]));
    }
};

class NumberBox : public QDoubleSpinBox {
public:
    NumberBox() { setDecimals(300); } // The value is rounded to these, so they must reach the smallest.

    QString textFromValue(double value) const override { return locale().toString(value, 'g', 6); }
    double valueFromText(const QString& text) const override { return locale().toDouble(text); }

    QValidator::State validate(QString& text, int&) const override {
        bool isNumber = false;
        const double number = locale().toDouble(text, &isNumber);
        const bool fits =
            text == specialValueText() ? !text.isEmpty() : isNumber && number >= minimum() && number <= maximum();
        return fits ? QValidator::Acceptable : QValidator::Intermediate;
    }

    void stepBy(int steps) override {
        const double step = value() > 0 ? std::pow(10, std::floor(std::log10(value())) - 1) : singleStep();
        setValue(valueFromText(textFromValue(value() + steps * step)));
        selectAll();
    }
};

template <typename Box, typename Value>
Box* makeBox(Value minimum, Value maximum) {
    auto* box = new Box;
    box->setRange(minimum, maximum);
    box->setKeyboardTracking(false);
    box->setGroupSeparatorShown(true);
    box->installEventFilter(new ShortcutPass(box));
    return box;
}

} // namespace

QSpinBox* makeSpinBox(int minimum, int maximum) {
    return makeBox<QSpinBox>(minimum, maximum);
}

QDoubleSpinBox* makeDecimalBox(double minimum, double maximum, int decimals, double step) {
    auto* box = makeBox<QDoubleSpinBox>(minimum, maximum);
    box->setDecimals(decimals);
    box->setSingleStep(step);
    return box;
}

QDoubleSpinBox* makeNumberBox(double minimum, double maximum, double step) {
    auto* box = makeBox<NumberBox>(minimum, maximum);
    box->setSingleStep(step);
    return box;
}

void showValue(QSpinBox* box, int value) {
    if (box->value() != value) box->setValue(value);
}

void showValue(QDoubleSpinBox* box, double value) {
    if (box->textFromValue(box->value()) != box->textFromValue(value)) box->setValue(value);
}

QLabel* makeTextLabel(const QString& objectName) {
    auto* label = new QLabel;
    label->setObjectName(objectName);
    label->setTextFormat(Qt::PlainText);
    label->setWordWrap(true);
    label->setMinimumWidth(1);
    label->setTextInteractionFlags(Qt::TextSelectableByMouse);
    return label;
}

QTableView* makeTableView(const QString& name) {
    auto* view = new QTableView;
    makePlain(*view, name);
    return view;
}

void makePlain(QTableView& view, const QString& name) {
    view.setAccessibleName(name);
    view.setFont(Theme(view.palette(), view.font()).smallFont);
    view.setShowGrid(false);
    view.setWordWrap(false);
    view.setSelectionMode(QAbstractItemView::NoSelection);
    view.setTabKeyNavigation(false);
    view.setCornerButtonEnabled(false);
    view.verticalHeader()->setMinimumSectionSize(0);
    view.verticalHeader()->setDefaultSectionSize(view.fontMetrics().height() + 7);
    for (QHeaderView* header : {view.horizontalHeader(), view.verticalHeader()}) {
        header->setSectionsClickable(false);
        header->setHighlightSections(false);
        header->setTextElideMode(Qt::ElideRight);
    }
}

QCheckBox* makeStandardizeBox(const QString& name) {
    auto* box = new QCheckBox(name);
    box->setAccessibleName(name);
    box->setToolTip("Scales each column to a standard deviation of 1, so that all count alike whatever their units.");
    return box;
}

QPushButton* makeButton(QAction* action) {
    auto* button = new QPushButton(action->text().remove('&'));
    button->setAccessibleName(button->text());
    button->setToolTip(action->toolTip());
    button->setEnabled(action->isEnabled());
    QObject::connect(button, &QPushButton::clicked, action, &QAction::trigger);
    QObject::connect(action, &QAction::enabledChanged, button, &QPushButton::setEnabled);
    return button;
}

QToolButton* makeToolButton(QAction* action) {
    auto* button = new QToolButton;
    button->setDefaultAction(action);
    button->setAccessibleName(action->objectName());
    button->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
    button->setSizePolicy(QSizePolicy::Preferred, QSizePolicy::Fixed);
    return button;
}

void addCheckBox(QBoxLayout* layout, QAction* action) {
    auto* box = new QCheckBox(action->text().remove('&'));
    layout->addWidget(box);
    box->setToolTip(action->toolTip());
    const auto mirror = [box, action] {
        box->setChecked(action->isChecked());
        box->setVisible(action->isVisible());
    };
    QObject::connect(box, &QCheckBox::clicked, action, &QAction::trigger);
    QObject::connect(action, &QAction::changed, box, mirror);
    mirror();
}

QVBoxLayout* makeStack(QWidget* parent) {
    auto* stack = new QVBoxLayout(parent);
    stack->setContentsMargins({});
    stack->setSpacing(0);
    return stack;
}

QWidget* makePaper() {
    auto* paper = new QWidget;
    paper->setBackgroundRole(QPalette::Base);
    paper->setAutoFillBackground(true);
    makeStack(paper);
    return paper;
}

QVBoxLayout* makeColumn(QWidget* parent) {
    auto* column = new QVBoxLayout(parent);
    column->setContentsMargins(panelMargins);
    return column;
}

QFormLayout* makeForm(QWidget* parent) {
    auto* form = new QFormLayout(parent);
    form->setFieldGrowthPolicy(QFormLayout::AllNonFixedFieldsGrow);
    form->setVerticalSpacing(5);
    form->setContentsMargins(panelMargins);
    return form;
}

void addField(QFormLayout* form, const QString& label, QWidget* field, const QString& toolTip) {
    form->addRow(label, field);
    field->setToolTip(toolTip);
    form->labelForField(field)->setToolTip(toolTip);
    if (!field->layout()) field->setAccessibleName(label);
}

void addField(QHBoxLayout* row, const QString& label, QWidget* field, const QString& toolTip, int stretch) {
    auto* caption = new QLabel(label);
    for (QWidget* widget : QList<QWidget*>{caption, field}) widget->setToolTip(toolTip);
    field->setAccessibleName(label);
    row->addWidget(caption);
    row->addWidget(field, stretch);
    row->addSpacing(6);
}

SliderBox::SliderBox(const QString& name, int minimum, int maximum, std::vector<int> stops)
    : m_spinBox(makeSpinBox(minimum, maximum)) {
    auto* slider = new QSlider(Qt::Horizontal);
    slider->setRange(0, static_cast<int>(stops.size()) - 1);
    slider->setPageStep(1);
    slider->setAccessibleName(name + " slider");
    m_spinBox->setAccessibleName(name);
    auto* layout = new QHBoxLayout(this);
    layout->setContentsMargins({});
    layout->addWidget(slider, 1);
    layout->addWidget(m_spinBox);

    connect(m_spinBox, &QSpinBox::valueChanged, slider, [slider, stops](int value) {
        const QSignalBlocker quiet(slider);
        slider->setValue(static_cast<int>(std::ranges::lower_bound(stops, value) - stops.begin()));
    });
    connect(slider, &QSlider::valueChanged, m_spinBox,
            [this, stops = std::move(stops)](int index) { m_spinBox->setValue(stops[index]); });
}

} // namespace lloyd
