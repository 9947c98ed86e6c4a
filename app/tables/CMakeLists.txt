target_sources(lloyd_app PRIVATE
  cell.cpp
  column_choice.cpp
  dialect.cpp
  dialect_guess.cpp
  npy_header.cpp
  npy_reader.cpp
  record_reader.cpp
  row_map.cpp
  scaling.cpp
  start_reader.cpp
  table_reader.cpp
  table_writer.cpp
  text_layout.cpp
  text_reader.cpp
)
