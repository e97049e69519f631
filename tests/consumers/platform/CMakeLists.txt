# The programs that scripts/platforms builds with each toolchain.

cmake_minimum_required(VERSION 3.21)
project(platform_consumer C CXX)

add_subdirectory(../../.. blackjack)

if(BLACKJACK_ANALYSIS)
  add_compile_definitions(C_API_HAS_ANALYSIS)
  add_executable(same_simulation ../same_simulation.cpp)
  target_link_libraries(same_simulation PRIVATE blackjack::analysis)
  if(MINGW)
    target_link_options(same_simulation PRIVATE -static)
  endif()
endif()

foreach(program fingerprint portability)
  add_executable(${program} ../../c/${program}.c)
  target_link_libraries(${program} PRIVATE blackjack::c)
endforeach()

if(NOT EMSCRIPTEN AND NOT WIN32)
  find_package(Threads REQUIRED)
  add_executable(threads ../../c/threads.c)
  target_link_libraries(threads PRIVATE blackjack::c Threads::Threads)
endif()
