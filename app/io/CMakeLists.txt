target_sources(lloyd_app PRIVATE
  image_reader.cpp
  input_file.cpp
  output_file.cpp
  png_writer.cpp
)
