# The header-only libraries that nothing installed depends on.

option(TDLEMMA_FETCH "Download the two that conda-forge lacks" OFF)
if(TDLEMMA_FETCH)
  include(FetchContent)
  # A folder with no CMakeLists.txt, so that they are downloaded and not built.
  FetchContent_Declare(pegtl GIT_REPOSITORY https://github.com/taocpp/PEGTL GIT_TAG 3.2.7 SOURCE_SUBDIR none)
  FetchContent_Declare(mustache GIT_REPOSITORY https://github.com/kainjow/Mustache GIT_TAG v4.1 SOURCE_SUBDIR none)
  FetchContent_MakeAvailable(pegtl mustache)
endif()

find_path(PEGTL_INCLUDE_DIR tao/pegtl.hpp HINTS ${pegtl_SOURCE_DIR}/include REQUIRED)
find_path(MUSTACHE_HEADER_DIR mustache.hpp HINTS ${mustache_SOURCE_DIR} PATH_SUFFIXES kainjow REQUIRED)
find_path(RAPIDJSON_INCLUDE_DIR rapidjson/document.h REQUIRED)
