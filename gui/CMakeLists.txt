lloyd_find_sources(sources ${CMAKE_CURRENT_SOURCE_DIR})
list(REMOVE_ITEM sources main.cpp)
add_library(lloyd_gui STATIC ${sources})
target_link_libraries(lloyd_gui PUBLIC lloyd_document Qt6::Widgets)
lloyd_precompile_qt(lloyd_gui <deque> <QAction> <QBoxLayout> <QComboBox> <QFormLayout> <QLabel> <QPainter> <QSpinBox>
  <QTimer> <QVariantAnimation> <QWidget>)
lloyd_optimize(lloyd_gui 1)

set(resources ${PROJECT_SOURCE_DIR}/resources)
file(GLOB traces CONFIGURE_DEPENDS ${resources}/traces/*.json)
file(GLOB icons CONFIGURE_DEPENDS ${resources}/icons/bootstrap/*.svg)
qt_add_resources(lloyd_gui resources PREFIX / BASE ${resources}
  FILES ${resources}/icons/lloydscope.svg ${icons} ${traces}
)

# The manual is compiled in, so Help works wherever the program is, and where a system leaves out share/doc.
file(GLOB_RECURSE manual CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/docs/*)
qt_add_resources(lloyd_gui manual PREFIX /manual BASE ${PROJECT_SOURCE_DIR}
  FILES ${manual} ${PROJECT_SOURCE_DIR}/README.md ${PROJECT_SOURCE_DIR}/CHANGELOG.md ${resources}/samples/CREDITS.md
)

add_executable(lloydscope main.cpp)
target_link_libraries(lloydscope PRIVATE lloyd_gui)
