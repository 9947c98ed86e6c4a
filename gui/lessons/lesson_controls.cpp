#include "gui/lessons/lesson_controls.h"

#include "app/document/parts.h"
#include "compute/methods/registry.h"
#include "gui/pages/page_tabs.h"
#include "gui/panels/comparison_table.h"
#include "gui/panels/parameter_control.h"
#include "gui/views/pass_chart.h"
#include "gui/widgets/commands.h"
#include "gui/widgets/controls.h"

#include <QAction>
#include <QCheckBox>
#include <QComboBox>
#include <QEvent>
#include <QLineEdit>
#include <QPushButton>
#include <QScopedValueRollback>
#include <QSlider>

#include <algorithm>

namespace lloyd {
namespace {

/// A control that mirrors a menu entry.
struct ActionControl {
    const char *id, *action;
};

constexpr auto actionControls = std::to_array<ActionControl>({{"true_blobs", "True Blobs"},
                                                              {"formula", "Formula"},
                                                              {"lines", "Lines"},
                                                              {"distances", "Point Distances"},
                                                              {"cells", "Voronoi Cells"},
                                                              {"trails", "Trails"},
                                                              {"label_map", "Label Map"},
                                                              {"map", "Map of the Rows"},
                                                              {"next_seed", "Next Seed"},
                                                              {"improve", "Improve"},
                                                              {"undo", "Undo"},
                                                              {"paint", "Paint Points"},
                                                              {"pin", "Pin This Run"},
                                                              {"zoom_to_cells", "Zoom to Cells"},
                                                              {"compare", "Compare"}});

QString idOf(const Page& page) {
    return "page:" + page.info().id;
}

QString titleOf(const Page& page) {
    return QString(page.info().title).remove('&');
}

/// The spread along each of the first two axes at least. The last of a recipe's serves for any further axes.
std::vector<double> spreadOf(const BlobRecipe& blobs) {
    std::vector<double> spread = blobs.spread.empty() ? defaultSpread(blobs.dimensions) : blobs.spread;
    if (spread.size() == 1) spread.push_back(spread.front());
    return spread;
}

} // namespace

std::vector<ControlOffer> controlOffers(const Classroom& room) {
    const DataRecipe& recipe = room.document.recipe();
    std::vector<ControlOffer> offers{{"method", "Method", !isImage(recipe)}};
    const auto addParametersOf = [&](const Method& method, bool present) {
        for (const Parameter& parameter : method.parameters) {
            const QString id = QString::fromStdString(parameter.key);
            if (parameter.place == Parameter::Place::Hidden || std::ranges::count(offers, id, &ControlOffer::id) > 0)
                continue;
            offers.push_back({id, QString::fromStdString(parameter.label + (present ? "" : " (" + method.name + ')')),
                              present || (!isImage(recipe) && parameter.place == Parameter::Place::Main)});
        }
    };
    addParametersOf(room.document.settings().method(), true);
    for (const Method* method : methods()) addParametersOf(*method, false);
    const bool blobs = blobsOf(recipe) != nullptr;
    offers.insert(offers.end(), {{"points", "Points", blobs},
                                 {"dimensions", "Dimensions", blobs},
                                 {"spread", "Spread", blobs},
                                 {"standardize", "Standardize", isTable(recipe)}});
    for (const auto& [id, action] : actionControls)
        offers.push_back({id, action, room.commands.action(action)->isVisible()});
    for (const Page* page : room.pages.pages())
        offers.push_back({idOf(*page), titleOf(*page) + " tab", page->appliesTo(room.document.run())});
    offers.push_back({"objective", "Chart of the objective", true});
    return offers;
}

QStringList controlsOf(const Lesson& lesson) {
    return lesson.controls.value_or(lesson.compare ? QStringList{"k", "points", "dimensions", "compare"}
                                                   : QStringList{"k", "next_seed", "improve", "objective"});
}

bool invitesChange(const Lesson& lesson, const DataRecipe& own, const DataRecipe& now) {
    if (!blobsOf(own) || !blobsOf(now)) return false;
    const QStringList ids = lesson.controls.value_or(QStringList());
    BlobRecipe blobs = *blobsOf(own);
    if (ids.contains("points")) blobs.points = blobsOf(now)->points;
    if (ids.contains("dimensions")) blobs.dimensions = blobsOf(now)->dimensions;
    if (ids.contains("spread") || ids.contains("dimensions")) blobs.spread = blobsOf(now)->spread;
    return blobs == *blobsOf(now);
}

LessonControls::LessonControls(const Classroom& room, QStringList ids, QWidget* parent)
    : QWidget(parent), m_room(room), m_ids(std::move(ids)), m_column(new QVBoxLayout(this)), m_form(new QFormLayout) {
    setObjectName("lesson controls");
    m_column->setContentsMargins({});
    m_column->addLayout(m_form);
    m_form->setFieldGrowthPolicy(QFormLayout::AllNonFixedFieldsGrow);
    addMethod();
    addParameters();
    addData();
    addButtons();
    addReadings();
    leaveKeysToTheView();
}

void LessonControls::addMethod() {
    if (!m_ids.contains("method") || isImage(m_room.document.recipe())) return;
    auto* box = new QComboBox;
    for (const Method* method : methods()) box->addItem(QString::fromStdString(method->name));
    addField(m_form, "Method", box, "How the clusters are found.");
    connect(box, &QComboBox::currentIndexChanged, this, [this](int index) {
        editSettings([&](RunSettings& settings) { settings = m_room.document.settingsWith(*methods()[index]); });
    });
    follow([this, box] { box->setCurrentText(QString::fromStdString(m_room.document.settings().method().name)); });
}

void LessonControls::addParameters() {
    for (const Method* method : methods())
        for (const Parameter& parameter : method->parameters) {
            if (parameter.place == Parameter::Place::Hidden || !m_ids.contains(parameter.key.c_str())) continue;
            if (parameter.key == "metric" && !hasDirections(m_room.document.recipe())) continue;
            const ParameterControl control = addControl(m_form, parameter, [this, &parameter](double value) {
                editSettings([&](RunSettings& settings) { settings.set(parameter.key, value); });
            });
            follow([this, method, control] {
                const RunSettings settings = m_room.document.settings();
                if (&settings.method() == method) control.show(settings[control.parameter->key]);
                m_form->setRowVisible(control.field, &settings.method() == method);
            });
        }
}

void LessonControls::addData() {
    Document& document = m_room.document;
    if (m_ids.contains("standardize") && isTable(document.recipe())) {
        QCheckBox* box = makeStandardizeBox("Standardize");
        m_form->addRow(box);
        connect(box, &QCheckBox::clicked, this, [&document](bool on) {
            const auto* table = std::get_if<TableFile>(&document.recipe());
            if (!table) return;
            TableOptions options = table->options.withoutDecisions();
            options.standardize = on;
            changeOptions(document, options);
        });
        follow([&document, box] { box->setChecked(document.run()->subject->standardized()); });
    }
    if (!blobsOf(document.recipe())) return;
    const auto blobs = [&document] {
        return blobsOf(document.recipe()) ? *blobsOf(document.recipe()) : defaultBlobs(2);
    };
    const auto addCount = [&](const QString& label, std::size_t BlobRecipe::* count, int least, int most) {
        if (!m_ids.contains(label.toLower())) return;
        QSpinBox* box = makeSpinBox(least, most);
        box->setStepType(QSpinBox::AdaptiveDecimalStepType);
        addField(m_form, label, box, "How many " + label.toLower() + " the blobs have.");
        connect(box, &QSpinBox::valueChanged, this,
                [this, count](int value) { editBlobs([&](BlobRecipe& recipe) { recipe.*count = value; }); });
        follow([box, blobs, count] { showValue(box, static_cast<int>(blobs().*count)); });
    };
    addCount("Points", &BlobRecipe::points, 1, 100'000'000);
    addCount("Dimensions", &BlobRecipe::dimensions, 2, 4096);
    for (std::size_t axis = 0; axis < 2 && m_ids.contains("spread"); ++axis) {
        QDoubleSpinBox* box = makeDecimalBox(0, 99, 2, 0.25);
        addField(m_form, QString("Spread along ") + "xy"[axis], box, "The blobs' standard deviation along this axis.");
        connect(box, &QDoubleSpinBox::valueChanged, this, [this, axis](double value) {
            editBlobs([&](BlobRecipe& recipe) { (recipe.spread = spreadOf(recipe))[axis] = value; });
        });
        follow([box, blobs, axis] { showValue(box, spreadOf(blobs())[axis]); });
    }
}

void LessonControls::addButtons() {
    QList<QPushButton*> buttons, tabs;
    for (const auto& [id, name] : actionControls) {
        if (!m_ids.contains(id)) continue;
        QAction* action = m_room.commands.action(name);
        if (action->isCheckable() && !action->actionGroup()) {
            addCheckBox(m_column, action);
            continue;
        }
        buttons << makeButton(action);
        buttons.last()->setText(name); // The text of Undo names its step.
    }
    const bool turnsPages = std::ranges::any_of(m_ids, [](const QString& id) { return id.startsWith("page:"); });
    for (Page* page : m_room.pages.pages()) {
        // The page of results is added, so that there is always a way back.
        if (!m_ids.contains(idOf(*page)) && !(turnsPages && page->showsResults())) continue;
        if (!page->appliesTo(m_room.document.run())) continue;
        QPushButton* tab = tabs.emplace_back(new QPushButton(titleOf(*page)));
        tab->setCheckable(true);
        tab->setToolTip("Shows this tab.");
        const auto mirror = [this, tab, page] { tab->setChecked(&m_room.pages.page() == page); };
        connect(tab, &QPushButton::clicked, page, &Page::wanted);
        connect(tab, &QPushButton::clicked, tab, mirror);
        connect(&m_room.pages, &QTabWidget::currentChanged, tab, mirror);
        mirror();
    }
    for (const QList<QPushButton*>& group : {buttons, tabs}) {
        auto* grid = new QGridLayout;
        for (int index = 0; index < group.size(); ++index) grid->addWidget(group[index], index / 2, index % 2);
        m_column->addLayout(grid);
    }
}

void LessonControls::addReadings() {
    if (m_ids.contains("compare")) m_column->addWidget(new ComparisonTable(m_room.document, this));
    if (!m_ids.contains("objective")) return;
    auto* chart = new PassChart(m_room.document.playback(), PassChart::Measure::Objective);
    chart->setFixedHeight(5 * fontMetrics().height());
    m_column->addWidget(chart);
}

void LessonControls::follow(const std::function<void()>& show) {
    const auto quietly = [this, show] {
        const QScopedValueRollback showing(m_showing, true);
        show();
    };
    connect(&m_room.document, &Document::setupChanged, this, quietly);
    quietly();
}

void LessonControls::editSettings(const std::function<void(RunSettings&)>& change) {
    if (m_showing) return;
    RunSettings settings = m_room.document.settings();
    change(settings);
    m_room.document.runWith(settings);
}

void LessonControls::editBlobs(const std::function<void(BlobRecipe&)>& change) {
    const DataRecipe& recipe = m_room.document.recipe();
    if (m_showing || !blobsOf(recipe)) return;
    BlobRecipe blobs = *blobsOf(recipe);
    change(blobs);
    if (blobs.spread.size() > blobs.dimensions) blobs.spread.resize(blobs.dimensions);
    const bool painted = !strokesOf(recipe).empty() && blobs.dimensions == 2;
    m_room.document.open(painted ? DataRecipe(Painting{blobs, strokesOf(recipe)}) : blobs);
}

/// A control that kept the focus would take a clicker's Page Down for itself at the end of a run.
void LessonControls::leaveKeysToTheView() {
    for (QWidget* control : findChildren<QWidget*>()) {
        if (qobject_cast<QAbstractSpinBox*>(control)) {
            control->installEventFilter(this);
            connect(control->findChild<QLineEdit*>(), &QLineEdit::returnPressed, &m_room.pages, &PageTabs::focusView);
        } else if (qobject_cast<QAbstractButton*>(control) || qobject_cast<QComboBox*>(control) ||
                   qobject_cast<QSlider*>(control)) {
            control->setFocusPolicy(Qt::TabFocus);
        }
    }
}

bool LessonControls::eventFilter(QObject*, QEvent* event) {
    if (event->type() == QEvent::MouseButtonRelease) m_room.pages.focusView(); // A click on a spin box's arrows.
    return false;
}

} // namespace lloyd
