# The fuzzers, which need clang. The tests are short seeded runs; scripts/fuzz runs them at length.

function(add_fuzzer name source library)
  add_executable(${name} ${source})
  target_link_libraries(${name} PRIVATE ${library})
  # In a short run, optimising and tracing comparisons take far longer than they save.
  target_compile_options(${name} PRIVATE -fsanitize=fuzzer
                         "$<$<CONFIG:Debug>:-O0;-fno-sanitize-coverage=trace-cmp>")
  target_link_options(${name} PRIVATE -fsanitize=fuzzer)
endfunction()

set(seeded -seed=1 -verbosity=0 -print_funcs=0)

add_fuzzer(fuzz_text text.cpp blackjack::core)
foreach(target rules cards pay_table pack save forged_save history forged_history)
  # What a run finds goes to the first folder, so that is emptied for the next to be the same.
  add_test(NAME fuzz_${target} COMMAND sh -c "rm -rf ${target} && exec \"$@\"" sh
           $<TARGET_FILE:fuzz_text> --target=${target} --seeds=${target} ${seeded}
           -runs=200 ${target})
endforeach()

if(BLACKJACK_C_API)
  add_fuzzer(fuzz_c_api c_api_calls.cpp blackjack::c_static)
  add_test(NAME fuzz_c_api COMMAND fuzz_c_api ${seeded} -runs=200 -len_control=0 -max_len=500)
endif()

if(BLACKJACK_C_API AND BLACKJACK_ANALYSIS)
  add_fuzzer(fuzz_c_chart c_chart.cpp blackjack::c_static)
  add_test(NAME fuzz_c_chart COMMAND fuzz_c_chart ${seeded} -runs=300)
endif()
