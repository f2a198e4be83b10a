# make PREFIX=<where Tenure is installed>

include ../firmware/firmware.mk

CPPFLAGS += -I"$(PREFIX)/include"
LDLIBS += -L"$(PREFIX)/lib" $(COMPONENTS:%=-ltenure_%)
OBJECTS := $(filter-out pool.o,$(OBJECTS))

firmware: $(OBJECTS)
	"$(PREFIX)/bin/tenure-audit" --fit-atexit-pool $(CXX) $(CXXFLAGS) $(LDFLAGS) $^ $(LDLIBS) -o $@
