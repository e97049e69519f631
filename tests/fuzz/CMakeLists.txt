# The fuzzers, which need clang. scripts/fuzz runs them at length.

function(add_fuzzer name)
  add_executable(${name} ${ARGN})
  target_compile_options(${name} PRIVATE -fsanitize=fuzzer)
  target_link_options(${name} PRIVATE -fsanitize=fuzzer)
endfunction()

add_fuzzer(fuzz_text text.cpp)
target_link_libraries(fuzz_text PRIVATE blackjack::core)

if(BLACKJACK_C_API)
  add_fuzzer(fuzz_c_api c_api_calls.cpp)
  target_link_libraries(fuzz_c_api PRIVATE blackjack::c_static)
  set_target_properties(fuzz_c_api PROPERTIES EXCLUDE_FROM_ALL ON)
endif()
