// The listings of docs/heap.md, docs/destructors.md and docs/porting.md.

#include <utility>

#include "fixture.hpp"
#include "tenure/containers.hpp"

namespace gc_test::manual_test {
namespace {

struct Menu {
  void Add() {
    items.push_back(tenure::Make<Menu>());  // This may collect, and `this` stays valid.
    items.back()->parent = this;
  }

  tenure::Vector<tenure::Pointer<Menu>> items;
  Menu* parent = nullptr;  // Valid for as long as the parent lives.
};

HEAP_TEST(Manual, ARawParentStaysValid) {
  MakeArray<char>(kKiB);  // Garbage, so that there is a reason to move.
  const Pointer<Menu> top = Make<Menu>();
  top->Add();
  top->items[0]->Add();
  Shake();
  EXPECT_TRUE(top->items[0]->items[0]->parent->parent == top.get());
}

struct File {
  ~File() { *on_disk = text; }
  void Write(const String& more) { text += more; }

  String* on_disk;
  String text;
};

struct Writer {
  ~Writer() { file->Write(pending + "(closed)"); }

  tenure::Pointer<File> file;
  tenure::String pending;
};

HEAP_TEST(Manual, AWriterIsFlushedBeforeItsFileCloses) {
  String on_disk;
  Make<Writer>(Make<File>(&on_disk, "first "), "last ");
  GC::Collect();
  EXPECT_TRUE(on_disk == "first last (closed)");
}

struct Peer {
  ~Peer() {
    if (partner) partner->SayGoodbye();
  }
  void SayGoodbye() { ++goodbyes; }

  tenure::Pointer<Peer> partner;
  static inline int goodbyes = 0;
};

HEAP_TEST(Manual, OneOfTwoPeersSaysGoodbye) {
  Peer::goodbyes = 0;
  {
    const Pointer<Peer> first = Make<Peer>();
    first->partner = Make<Peer>();
    first->partner->partner = first;
  }
  GC::Collect();
  EXPECT_EQ(Peer::goodbyes, 1);
}

struct Session {
  void Close() { is_open = false; }
  bool is_open = true;
};

void HangUp(tenure::Pointer<Session>& session) {
  session->Close();  // With shared_ptr, the next line would have closed it.
  session = nullptr;
}

HEAP_TEST(Manual, AWeakPointerOutlastsTheLastPointer) {
  Pointer<Session> session = Make<Session>();
  const WeakPointer<Session> watcher = session;
  HangUp(session);
  EXPECT_FALSE(watcher.Lock()->is_open);
  GC::Collect();
  EXPECT_TRUE(watcher.expired());
}

}  // namespace
}  // namespace gc_test::manual_test
