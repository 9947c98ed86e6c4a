target_sources(lloyd_app PRIVATE cluster_order.cpp matrix_cells.cpp matrix_writer.cpp neighborhood.cpp pair_rows.cpp neighbor_writer.cpp second_table.cpp)
