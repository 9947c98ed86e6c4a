# A library of its own, so that the command line does not wait for what only a window needs.
add_library(lloyd_session STATIC
  camera.cpp
  comparer.cpp
  data.cpp
  engine.cpp
  image_picture.cpp
  job_queue.cpp
  markers.cpp
  playback.cpp
  points_picture.cpp
  resample.cpp
  run.cpp
  session.cpp
  task.h
  worker.cpp
)
target_link_libraries(lloyd_session PUBLIC lloyd_app)
