// An object does not move while the program is using it.

#include "fixture.hpp"

namespace gc_test::in_use_test {
namespace {

struct Account {
  Account() { balance = Busy(1); }

  // A write after the collections goes astray if the object has moved.
  static int Busy(int value) {
    Shake();
    return value;
  }
  void Deposit() { balance += Busy(10); }
  void Attach(const Pointer<Node>& node) { history = node; }

  int balance = 0;
  Pointer<Node> history;
};

// Makes an object that has a reason to move: it is young, and there is a gap below it.
Pointer<Account> Restless() {
  Pointer<Account> account;
  InOwnFrame([&] {
    const Pointer<Node> below = MakeChain(10);
    account = Make<Account>();
  });
  return account;
}

[[gnu::noinline]] void AddThrough(int& balance) { balance += Account::Busy(10); }

[[gnu::noinline]] bool AreChains(const Pointer<Node>& a, const Pointer<Node>& b,
                                 Pointer<Node> c) {  // NOLINT(performance-unnecessary-value-param)
  return IsChain(a, 2) && IsChain(b, 2) && IsChain(c, 2);
}

// Without this, the other tests here could pass because nothing ever moves.
HEAP_TEST(InUse, AnIdleObjectDoesMove) {
  Pointer<Account> accounts[6];
  int moves = 0;
  for (Pointer<Account>& account : accounts) {
    account = Restless();
    const Place before = PlaceOf(account);
    InOwnFrame([] { GC::Collect(); });
    moves += PlaceOf(account) != before ? 1 : 0;
  }
  EXPECT_GE(moves, 3);  // A stale word may hold a few.
}

HEAP_TEST(InUse, DuringItsConstructor) {
  EXPECT_EQ(Make<Account>()->balance, 1);
  for (const Account& account : MakeArray<Account>(3)) EXPECT_EQ(account.balance, 1);
}

HEAP_TEST(InUse, DuringAMethod) {
  const Pointer<Account> account = Restless();
  account->Deposit();
  EXPECT_EQ(account->balance, 11);
}

HEAP_TEST(InUse, WhileAMethodsArgumentsAreEvaluated) {
  const Pointer<Account> account = Restless();
  account->Attach(MakeChain(Account::Busy(2)));
  EXPECT_TRUE(IsChain(account->history, 2));
}

HEAP_TEST(InUse, InWhicheverOrderArgumentsAreEvaluated) {
  const Pointer<Account> account = Restless();
  InOwnFrame([&] { account->history = MakeChain(2); });
  EXPECT_TRUE(AreChains(account->history, MakeChain(Account::Busy(2)), account->history));
  EXPECT_TRUE(AreChains(MakeChain(Account::Busy(2)), account->history, MakeChain(2)));
}

HEAP_TEST(InUse, WhileMakeHoldsAReferenceIntoIt) {
  Pointer<Node> chain = MakeChain(1);
  for (int i = 0; i < 150; ++i) chain = Make<Node>(Make<Node>(*chain)->value, chain->next);
  EXPECT_TRUE(IsChain(chain, 1));
}

HEAP_TEST(InUse, AsAReferenceArgument) {
  const Pointer<Account> account = Restless();
  AddThrough((*account).balance);
  EXPECT_EQ(account->balance, 11);
}

HEAP_TEST(InUse, AsARawPointerInALocal) {
  const Pointer<Account> account = Restless();
  Account* const raw = account.get();
  Shake();
  EXPECT_TRUE(raw == account);
}

// AddressSanitizer can keep such a local away from the real stack.
HEAP_TEST(InUse, AsARawPointerInALocalWhoseAddressIsTaken) {
  const Pointer<Account> account = Restless();
  Account* raw[2] = {};
  InOwnFrame([&] { raw[1] = account.get(); });
  Shake();
  EXPECT_TRUE(raw[1] == account);
}

HEAP_TEST(InUse, AsAPointerJustPastItsEnd) {
  Pointer<char[]> text;
  char* volatile end = nullptr;
  InOwnFrame([&] {
    MakeChain(10);
    text = MakeArray<char>(8 * sizeof(void*));
    end = text.data() + text.size();
  });
  Shake();
  EXPECT_TRUE(end == text.data() + text.size());
}

// Whether an array stays while the only word near it is this many lengths from its first element.
bool StaysForAWordAt(int lengths, std::size_t bytes, int generation) {
  const Heap<kHeapBytes> heap({8 * kKiB, 0});
  Pointer<char[]> text;
  volatile std::uintptr_t word = 0;
  Place before{};
  InOwnFrame([&] {
    for (int i = 0; i < 100; ++i) Make<int>();
    text = MakeArray<char>(bytes);
    word =
        reinterpret_cast<std::uintptr_t>(text.data()) + static_cast<std::size_t>(lengths) * bytes;
    before = PlaceOf(text);
  });
  InOwnFrame([&] { GC::Collect(generation); });
  return word != 0 && PlaceOf(text) == before;
}

TEST(InUse, AsAWordThatMissesItByItsLength) {
  for (const std::size_t bytes : {6 * sizeof(void*), kKiB / 8, kKiB}) {
    for (const int generation : {0, 1}) {
      EXPECT_TRUE(StaysForAWordAt(-1, bytes, generation));
      EXPECT_TRUE(StaysForAWordAt(2, bytes, generation));
      EXPECT_FALSE(StaysForAWordAt(4, bytes, generation));
    }
  }
}

}  // namespace
}  // namespace gc_test::in_use_test
