# What both Makefiles share: the consumer's own tools, flags and objects.

COMPONENTS = atexit guards no_heap gc

CC = arm-none-eabi-gcc
CXX = arm-none-eabi-g++
CFLAGS = -mcpu=cortex-m3 -mthumb --specs=nano.specs -Os -ffunction-sections -fdata-sections
CXXFLAGS = $(CFLAGS) -std=c++17 -fno-exceptions -fno-ivopts
LDFLAGS = --specs=nosys.specs -Wl,--gc-sections -T ../firmware/firmware.ld

VPATH = ../firmware
OBJECTS = startup.o main.o drivers.o pool.o routes.o
