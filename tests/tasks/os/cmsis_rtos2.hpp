#ifndef TENURE_TESTS_TASKS_OS_CMSIS_RTOS2_HPP_
#define TENURE_TESTS_TASKS_OS_CMSIS_RTOS2_HPP_

namespace os {

inline bool new_threads_are_privileged = true;

}  // namespace os

#endif  // TENURE_TESTS_TASKS_OS_CMSIS_RTOS2_HPP_
