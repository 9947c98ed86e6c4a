target_sources(lloyd_app PRIVATE matrix_writer.cpp neighbor_writer.cpp second_table.cpp)
