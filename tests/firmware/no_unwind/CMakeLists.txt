tenure_add_test(no_unwind SOURCES new_test.cpp terminate_test.cpp LIBRARIES tenure::no_unwind
                EXCEPTIONS)
tenure_add_test(no_unwind_own_new SOURCES own_new_test.cpp LIBRARIES tenure::no_unwind)
