target_sources(lloyd_app PRIVATE image_reader.h png_writer.h)
set_target_properties(lloyd_app PROPERTIES LINKER_LANGUAGE CXX)
