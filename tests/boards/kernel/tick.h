/* QEMU runs an instruction a nanosecond. This many counts of SysTick make a tick last 64,000. */

#ifndef TENURE_TESTS_BOARDS_KERNEL_TICK_H_
#define TENURE_TESTS_BOARDS_KERNEL_TICK_H_

#define BOARD_INSTRUCTIONS_PER_TICK 64000

#if defined(__ARM_ARCH_6M__)
#define BOARD_COUNTS_PER_TICK 1024
#elif defined(__ARM_ARCH_8M_MAIN__)
#define BOARD_COUNTS_PER_TICK 1280
#else
#define BOARD_COUNTS_PER_TICK 1600
#endif

#endif /* TENURE_TESTS_BOARDS_KERNEL_TICK_H_ */
