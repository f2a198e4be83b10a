# make PREFIX=<where Tenure is installed>

include ../firmware/firmware.mk

CPPFLAGS += -I"$(PREFIX)/include"
LDLIBS += -L"$(PREFIX)/lib" $(COMPONENTS:%=-ltenure_%)

firmware: $(OBJECTS)
	$(CXX) $(CXXFLAGS) $(LDFLAGS) $^ $(LDLIBS) -o $@
