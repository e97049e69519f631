# Gives `blackjack_catch2`: Catch2 2 or 3 with a main(), included as "catch.hpp".

find_package(Catch2 QUIET)
if(NOT Catch2_FOUND)
  include(FetchContent)
  FetchContent_Declare(Catch2 GIT_REPOSITORY https://github.com/catchorg/Catch2.git
                       GIT_TAG v3.7.1 GIT_SHALLOW ON)
  FetchContent_MakeAvailable(Catch2)
endif()

if(TARGET Catch2::Catch2WithMain)
  add_library(blackjack_catch2 INTERFACE)
  target_link_libraries(blackjack_catch2 INTERFACE Catch2::Catch2WithMain)
else()
  file(CONFIGURE OUTPUT catch2_main.cpp
       CONTENT "#define CATCH_CONFIG_MAIN\n#include <catch2/catch.hpp>\n")
  add_library(blackjack_catch2 STATIC ${CMAKE_CURRENT_BINARY_DIR}/catch2_main.cpp)
  target_link_libraries(blackjack_catch2 PUBLIC Catch2::Catch2)
endif()
target_include_directories(blackjack_catch2 INTERFACE ${PROJECT_SOURCE_DIR}/tests/cpp)
