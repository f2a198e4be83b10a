#include "outbox.hpp"

#include <gtest/gtest.h>

namespace {

// Each test gets a heap of its own. Stress mode moves every object at every allocation, so that a
// missing Pin fails here and not in the field.
class OutboxTest : public testing::Test {
 protected:
  OutboxTest() { tenure::GC::SetStress(true); }
  ~OutboxTest() override { EXPECT_TRUE(tenure::GC::Verify()); }

  // An address left in the test's own frame would hold the packet in place, and hide a missing Pin.
  [[gnu::noinline]] void Send(std::string_view text) {
    ASSERT_TRUE(outbox.Post(text));
    dma = outbox.StartSending();
  }

  tenure::Heap<4096> heap;  // First, so that it outlives what uses it.
  Outbox outbox;
  std::string_view dma;  // Like a real DMA register, it is out of the stack scan's sight.
};

TEST_F(OutboxTest, PacketStaysPutWhileItIsSent) {
  Send("first");
  for (int i = 0; i < 4; ++i) {
    tenure::MakeArray<char>(20);  // The rest of the firmware goes on allocating.
    EXPECT_EQ(dma, "first");
  }
}

TEST_F(OutboxTest, SendsInOrderAndKeepsNothing) {
  ASSERT_TRUE(outbox.Post("one") && outbox.Post("two"));
  for (const char* expected : {"one", "two", ""}) {
    EXPECT_EQ(outbox.StartSending(), expected);
    outbox.FinishSending();
  }
  tenure::GC::Collect();
  EXPECT_EQ(tenure::GC::GetStats().objects, 0U);
}

TEST_F(OutboxTest, RecoversFromAFullHeap) {
  int waiting = 0;
  while (outbox.Post("status")) ++waiting;
  EXPECT_GT(waiting, 10);
  for (; waiting > 0; --waiting) {
    EXPECT_EQ(outbox.StartSending(), "status");
    outbox.FinishSending();
  }
  EXPECT_TRUE(outbox.Post("again"));
}

}  // namespace
