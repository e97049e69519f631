# Builds the library inside another project, as FetchContent and add_subdirectory both do.

cmake_minimum_required(VERSION 3.21)
project(embedded_consumer C CXX)

# As in many game engines, and with tests of its own turned on.
string(APPEND CMAKE_CXX_FLAGS " -fno-exceptions -fno-rtti")
include(CTest)

include(FetchContent)
FetchContent_Declare(blackjack SOURCE_DIR ${CMAKE_CURRENT_SOURCE_DIR}/../../..)
FetchContent_MakeAvailable(blackjack)

add_executable(uses_core ../uses_core.cpp)
target_link_libraries(uses_core PRIVATE blackjack::core)
foreach(program fingerprint portability)
  add_executable(${program} ../../c/${program}.c)
  target_link_libraries(${program} PRIVATE blackjack::c_static)
endforeach()

get_property(folders DIRECTORY ${blackjack_SOURCE_DIR} PROPERTY SUBDIRECTORIES)
list(FILTER folders EXCLUDE REGEX "/bindings/c$")
get_property(packages GLOBAL PROPERTY PACKAGES_FOUND)
get_property(missing GLOBAL PROPERTY PACKAGES_NOT_FOUND)
list(REMOVE_ITEM packages Threads)
if(folders OR packages OR missing OR CMAKE_BUILD_TYPE)
  message(FATAL_ERROR "Brought in too: ${folders} ${packages} ${missing} ${CMAKE_BUILD_TYPE}")
endif()
