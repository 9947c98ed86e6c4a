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

add_executable(lloydscope main.cpp)
target_link_libraries(lloydscope PRIVATE lloyd_gui)
