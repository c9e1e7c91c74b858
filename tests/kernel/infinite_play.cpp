#include "support.hpp"

namespace pagoda::test {
namespace {

// The half-line collapses into one piece, two cells beyond its end.
const Text whoosh =
    certificate(jumps +
                    "'start':[{'states':'o','where':'x <= "
                    "0'}],'goal':[{'states':'o','where':[[2]]},{'states':'.','where':'rest'}]",
                "'kind':'infinite-play','families':[{'rule':0,'where':'x <= -1 and x % 2 == "
                "1','time':['0','-x']},"
                "{'rule':0,'where':'x <= 0 and x % 2 == 0','time':['1','x']}]");

Text lighting(const Text& problem, const Text& families) {
  return certificate(
      "'rules':[" + rule("[0]", ".", "o") + "," + rule("[0],[1]", "o.", ".o") + "]," + problem,
      "'kind':'infinite-play','families':[" + families + "]");
}

}  // namespace

TEST_CASE("a whoosh is an infinite play, in its one order") {
  CHECK(theorem_of(whoosh).kind() == Theorem::Kind::infinite_play);
  CHECK(rejected(with(whoosh, "['0','-x']", "['0','x']"), "not in the state needed"));
  CHECK(rejected(with(whoosh, "['1','x']", "['1','-x']"), "not in the state needed"));
  CHECK(rejected(with(whoosh, "['1','x']", "['-1','x']"), "not in the state needed"));
  CHECK(rejected(with(whoosh, "['1','x']", "['1','max(x, -50)']"), "illegal"));
  CHECK(rejected(with(whoosh, "x <= 0 and", "-70 <= x <= 0 and"), ""));
  CHECK(rejected(with(whoosh, "[[2]]", "[[2],[9]]"), "(9)"));
  CHECK(malformed(with(whoosh, "['1','x']", "['1']"), "one length"));
  CHECK(malformed(with(whoosh, "['1','x']", "['1','x/2']"), "integer"));
  CHECK(
      malformed(with(whoosh, "{'rule':0,'where':'x <= 0", "{'rule':2,'where':'x <= 0"), "no rule"));
}

TEST_CASE("moves that share a cell need distinct times") {
  const Text light = "{'rule':0,'where':[[4]],'time':['0']},";
  CHECK(verified(lighting("", light + "{'rule':1,'where':[[4]],'time':['1']}")));
  CHECK(verified(
      lighting("", "{'rule':1,'where':[[4]],'time':['1']},{'rule':0,'where':[[4]],'time':['0']}")));
  CHECK(rejected(lighting("", light + "{'rule':1,'where':[[4]],'time':['0']}"), "same time"));
  CHECK(rejected(lighting("", light + "{'rule':1,'where':[[4]],'time':['-1']}"), "state needed"));
  CHECK(rejected(lighting("", light + "{'rule':0,'where':[[4]],'time':['1']}"), "state needed"));
  CHECK(rejected(lighting("'start':[{'states':'o','where':'x == 5'}]",
                          light + "{'rule':1,'where':[[4]],'time':['1']}"),
                 "at (5)"));
  CHECK(malformed(lighting("", "{'rule':0,'where':[[4,4]],'time':[]}"), "each axis"));
}

TEST_CASE("every move of a family must have its place") {
  const Text all = "{'rule':0,'where':'x >= 0','time':['0']}";
  CHECK(verified(lighting("'board':'x >= 0'", all)));
  CHECK(rejected(lighting("'board':'x != 77'", all), "family 1 is illegal at (77): its rule"));
  CHECK(rejected(lighting("'board':'x != 4'", "{'rule':0,'where':[[4]],'time':['0']}"),
                 "cannot be placed"));
  CHECK(verified(lighting("'board':[[0],[1]]", with(all, "x >= 0", "0 <= x <= 1"))));
  CHECK(rejected(with(lighting("", all), rule("[0]", ".", "o"), rule("[0]", ".", "o", "'x != 9'")),
                 "cannot be placed"));
  CHECK(rejected(with(lighting("", all), rule("[0]", ".", "o"), rule("[0]", ".", "o", "[[0]]")),
                 "illegal at (1): its rule cannot be placed"));
  const Text stepping = lighting("'board':'x <= 1','start':[{'states':'o','where':[[0]]}]",
                                 "{'rule':1,'where':'x == 0','time':['0']}");
  CHECK(verified(stepping));
  CHECK(rejected(with(stepping, "x <= 1", "x <= 0"), "cannot be placed"));
  CHECK(verified(lighting("'board':'x >= 0','goal':[{'states':'o','where':'rest'}]", all)));
}

TEST_CASE("an infinite play meets the goal and its counts") {
  const Text all = "{'rule':0,'where':'x >= 0','time':['0']}";
  CHECK(
      rejected(lighting("'goal':[{'states':'.','where':[[30]]}]", all), "misses the goal at (30)"));
  CHECK(rejected(lighting("'goal':[{'states':'o','where':'x >= -1'}]", all), "(-1)"));
  CHECK(rejected(lighting("'counts':[{'piece':'o','at_most':9}]", all), "count"));
  CHECK(rejected(lighting("'counts':[{'piece':'o','at_least':1}]", ""), "count"));
  CHECK(!theorem_of(with(whoosh, "'start':[{'states':'o'", "'start':[{'states':'o.'")).army());
}

}  // namespace pagoda::test
