// Bitmap, against an array of bools.

#include "memory/bitmap.hpp"

#include <algorithm>

#include "test.hpp"

namespace tenure::internal::bitmap_test {
namespace {

constexpr std::size_t kUnits = 5;
constexpr std::size_t kPlaces = kUnits * kBitsPerUnit;

// A map of runs, so that some units are all one value, and a range whose ends favour their edges.
struct Sample {
  explicit Sample(test::Random& random) {
    const auto place = [&random] {
      const std::size_t any = random.Below(kPlaces + 1);
      return random.Below(3) == 0 ? any - any % kBitsPerUnit : any;
    };
    const std::uint32_t run = 2U << random.Below(7);
    for (std::size_t i = 0, on = random.Below(2); i < kPlaces; ++i) {
      if (random.Below(run) == 0) on ^= 1;
      model[i] = on != 0;
      if (model[i]) map.Set(Granule{i});
    }
    begin = place();
    end = place();
    if (begin > end) std::swap(begin, end);
  }

  void ExpectToAgree() const {
    for (std::size_t i = 0; i < kPlaces; ++i) ASSERT_EQ(map.Test(Granule{i}), model[i]);
    EXPECT_EQ(units[kUnits], 0U);
  }

  std::size_t Find(bool value) const {
    return static_cast<std::size_t>(std::find(model + begin, model + end, value) - model);
  }

  Bits units[kUnits + 1] = {};
  Bitmap<Granule> map{units};
  bool model[kPlaces] = {};
  std::size_t begin = 0, end = 0;
};

void ForManySamples(void (*check)(Sample&)) {
  test::Random random(1);
  for (int i = 0; i < 500; ++i) {
    Sample sample(random);
    check(sample);
  }
}

TEST(Bitmap, SetsARange) {
  ForManySamples([](Sample& s) {
    s.map.Set(Granule{s.begin}, Granule{s.end});
    std::fill(s.model + s.begin, s.model + s.end, true);
    s.ExpectToAgree();
  });
}

TEST(Bitmap, ClearsARange) {
  ForManySamples([](Sample& s) {
    s.map.Clear(Granule{s.begin}, Granule{s.end});
    std::fill(s.model + s.begin, s.model + s.end, false);
    s.ExpectToAgree();
  });
}

TEST(Bitmap, FindsTheNextBit) {
  ForManySamples([](Sample& s) {
    EXPECT_EQ(s.map.NextSet(Granule{s.begin}, Granule{s.end}), Granule{s.Find(true)});
    EXPECT_EQ(s.map.NextClear(Granule{s.begin}, Granule{s.end}), Granule{s.Find(false)});
  });
}

TEST(Bitmap, FindsThePreviousBit) {
  ForManySamples([](Sample& s) {
    if (s.begin == s.end) return;
    Granule last = Bitmap<Granule>::kNone;
    for (std::size_t i = s.begin; i < s.end; ++i) last = s.model[i] ? Granule{i} : last;
    EXPECT_EQ(s.map.PreviousSet(Granule{s.end - 1}, Granule{s.begin}), last);
  });
}

TEST(Bitmap, Counts) {
  ForManySamples([](Sample& s) {
    const auto count = std::count(s.model + s.begin, s.model + s.end, true);
    EXPECT_EQ(s.map.Count(Granule{s.begin}, Granule{s.end}), static_cast<std::size_t>(count));
  });
}

TEST(Bitmap, ReadsAndFlipsAcrossUnits) {
  ForManySamples([](Sample& s) {
    if (s.begin + kBitsPerUnit > kPlaces) return;
    Bits bits = 0;
    for (std::size_t i = s.begin; i < s.begin + kBitsPerUnit; ++i) {
      bits = 2 * bits + (s.model[i] ? 1U : 0U);
      s.model[i] = !s.model[i];
    }
    EXPECT_EQ(s.map.Read(Granule{s.begin}), bits);
    s.map.Flip(Granule{s.begin}, kAllBits);
    s.ExpectToAgree();
  });
}

TEST(Bitmap, MovesDownOverItself) {
  ForManySamples([](Sample& s) {
    if (s.begin == s.end || s.end == kPlaces) return;
    s.map.Clear(Granule{s.begin}, Granule{s.end});
    s.map.Move(Granule{s.end}, Granule{s.begin}, kPlaces - s.end);
    std::fill(std::copy(s.model + s.end, std::end(s.model), s.model + s.begin), std::end(s.model),
              false);
    s.ExpectToAgree();
  });
}

TEST(Bitmap, VisitsEachSetBitInOrder) {
  ForManySamples([](Sample& s) {
    s.end = kPlaces;
    s.map.ForEach(Granule{s.begin}, Granule{s.end}, [&s](Granule at) {
      EXPECT_EQ(Number(at), s.Find(true));
      s.begin = Number(at) + 1;
    });
    EXPECT_EQ(s.Find(true), kPlaces);
  });
}

}  // namespace
}  // namespace tenure::internal::bitmap_test
