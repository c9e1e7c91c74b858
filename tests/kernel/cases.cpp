#include "pagoda/check/statement.hpp"
#include "support.hpp"

namespace pagoda::test {
namespace {

Text leaf(const Text& table, const Text& multipliers, const Text& scale = "0") {
  return "{'scale':" + scale + ",'table':[" + table + "],'multipliers':[" + multipliers + "]}";
}

// Pieces appear in pairs, so there is never exactly one. Half a move would do it.
const Text never_played = leaf("1,1", "[2,1],[3,2]");
const Text played = leaf("-1,-1", "[1,1],[3,2]");
const Text on_playing = "{'terms':[[0,1]],'bound':0}";
const Text pairs =
    certificate("'board':[[0],[1]],'rules':[" + rule("[0],[1]", "..", "oo") +
                    "],'counts':[{'piece':'o','at_least':1,'at_most':1}]",
                "'kind':'cases','window':[[0],[1]],'quantities':[['played',0,[0]]],'tree':[" +
                    on_playing + "," + never_played + "," + played + "]");

Text with_tree(const Text& tree) {
  return with(pairs, on_playing + "," + never_played + "," + played, tree);
}

const Text tailed = certificate(
    jumps + "'start':[{'states':'o.','where':'x <= 0'}],'goal':[{'states':'o','where':[[2]]}]",
    "'kind':'cases','tail':{'kind':'weight','entries':[{'piece':'o','value':'phi^abs(x - 2)'}]},"
    "'window':[[2]],'quantities':[],'tree':[" +
        leaf("3", "", "3") + "]",
    golden);

// Three pieces must stand still, one of them beyond the window.
const Text three_needed = certificate(
    "'start':[{'states':'o.','where':'x <= 0'}],'goal':[{'states':'o','where':[[0],[-1],[-2]]}]",
    "'kind':'army-bounds','win':{'kind':'play','moves':[]},'smaller':{'kind':'cases',"
    "'tail':{'kind':'weight','entries':[{'piece':'o','value':'1'}]},'price':'1',"
    "'window':[[0],[-1]],'quantities':[],'tree':[" +
        leaf("2,2", "[0,2]", "2") + "]}",
    "'claim':{'theorem':'army-bounds','army':3,'lower_bound':3}");

}  // namespace

TEST_CASE("cases prove what no weight can") {
  CHECK(verified(pairs));
  CHECK(rejected(with(pairs, "'at_most':1", "'at_most':2"), "leaves room"));
  CHECK(rejected(with(pairs, "'at_least':1", "'at_least':0"), "leaves room"));
  CHECK(rejected(with(pairs, "'bound':0", "'bound':1"), "leaves room"));
  CHECK(rejected(with(pairs, "'bound':0", "'bound':-1"), "leaves room"));
  CHECK(rejected(with(pairs, "[2,1],[3,2]", "[2,1],[3,1]"), "gains more"));
  CHECK(rejected(with(pairs, "[1,1],[3,2]", "[1,1],[3,3]"), "gains more"));
}

TEST_CASE("the tree must be whole, and every leaf is checked") {
  CHECK(rejected(with_tree(""), "lacks a leaf"));
  CHECK(malformed(with_tree("5"), "proof.tree[0]: an object"));
  CHECK(rejected(with_tree(on_playing + "," + never_played), "lacks a leaf"));
  CHECK(rejected(with_tree(on_playing + "," + never_played + "," + played + "," + played),
                 "goes on"));
  CHECK(rejected(with_tree(on_playing + "," + played + "," + never_played), "leaves room"));
  const Text idle = "{'terms':[],'bound':5},";
  const Text absurd = leaf("0,0", "[4,1]");
  const Text deep =
      on_playing + "," + idle + never_played + "," + absurd + "," + idle + played + "," + absurd;
  CHECK(verified(with_tree(deep)));
  CHECK(rejected(with_tree(with(deep, never_played, absurd)), "leaves room"));
  CHECK(rejected(with_tree(with(deep, never_played + "," + absurd, never_played + "," + played)),
                 "leaves room"));
  CHECK(rejected(with_tree(with(deep, played + "," + absurd, played + "," + leaf("0,0", ""))),
                 "leaves room"));
}

TEST_CASE("an assumption holds only in its branch") {
  CHECK(rejected(with_tree(never_played), "assumes what is not so"));
  const Text left =
      on_playing + ",{'terms':[],'bound':5}," + never_played + "," + leaf("0,0", "[4,1]");
  CHECK(rejected(with_tree(left + "," + leaf("0,0", "[4,1]")), "assumes what is not so"));
  CHECK(rejected(with(pairs, "[2,1],", "[0,1],[2,1],"), "assumes what is not so"));
  CHECK(rejected(with(pairs, ",'at_most':1", ""), "assumes what is not so"));
  CHECK(rejected(with(pairs, "'at_least':1,", ""), "assumes what is not so"));
  CHECK(rejected(
      with_tree("{'terms':[],'bound':5}," + leaf("0,0", "[3,-1]") + "," + leaf("0,0", "[3,1]")),
      "negative"));
}

TEST_CASE("a count's lower bound needs its whole region in the window") {
  CHECK(rejected(with(pairs, "'board':[[0],[1]]", "'board':[[0],[1],[5]]"),
                 "assumes what is not so"));
  CHECK(rejected(with(pairs, "'board':[[0],[1]]", "'board':'0 <= x <= 1 or x % 2 == 1 and x > 4'"),
                 "assumes what is not so"));
  const Text wide = with(pairs, "'board':[[0],[1]]", "'board':'0 <= x <= 1 or x == 5'");
  CHECK(rejected(wide, "assumes what is not so"));
  CHECK(verified(with(wide, "'at_least'", "'where':'x < 5','at_least'")));
  CHECK(rejected(with(pairs, "'at_least'", "'where':[[0]],'at_least'"), "leaves room"));
}

TEST_CASE("start and end states are quantities, the empty state too") {
  const auto split = [](const Text& problem, const Text& quantity) {
    return certificate(problem, "'kind':'cases','window':[[0]],'quantities':[" + quantity +
                                    "],'tree':[{'terms':[[0,1]],'bound':0}," + leaf("0", "[1,1]") +
                                    "," + leaf("0", "[1,1]") + "]");
  };
  for (const Text quantity :
       {"['starts','.',[0]]", "['starts','o',[0]]", "['ends','.',[0]]", "['ends','o',[0]]"}) {
    CHECK(rejected(split("'start':[{'states':'o.','where':[[0]]}]", quantity), "leaves room"));
  }
  const Text absurd = certificate("'goal':[{'states':'o','where':[[0]]}]",
                                  "'kind':'cases','window':[[0]],'quantities':[['ends','o',[0]],['"
                                  "starts','.',[0]]],'tree':[{'terms':[[0,1],[1,1]],'bound':1}," +
                                      leaf("0", "[1,1]") + "," + leaf("1", "") + "]");
  CHECK(verified(absurd));
  CHECK(rejected(with(absurd, "['starts','.'", "['ends','.'"), "leaves room"));
  CHECK(rejected(with(absurd, "['ends','o'", "['starts','o'"), "leaves room"));
}

TEST_CASE("windows, tables and quantities must fit") {
  CHECK(malformed(with(pairs, "'window':[[0],[1]]", "'window':[[0],[0]]"), "twice"));
  CHECK(malformed(with(pairs, "'window':[[0],[1]]", "'window':[[0],[2]]"), "off the board"));
  CHECK(malformed(with(pairs, "'window':[[0],[1]]", "'window':[[0,0]]"), "each axis"));
  CHECK(malformed(with(pairs, "'table':[1,1]", "'table':[1]"), "one entry"));
  CHECK(malformed(with(pairs, "'table':[1,1]", "'table':[1,1,1]"), "one entry"));
  CHECK(malformed(with(pairs, "[[0,1]],'bound'", "[[1,1]],'bound'"), "not there"));
  CHECK(malformed(with(pairs, "['played',0,[0]]", "['played',0,[1]]"), "no move or cell"));
  CHECK(malformed(with(pairs, "['played',0,[0]]", "['played',1,[0]]"), "no move or cell"));
  CHECK(malformed(with(pairs, "['played',0,[0]]", "['ends','o',[2]]"), "no move or cell"));
  CHECK(malformed(with(pairs, "['played',0,[0]]", "['ends','x',[0]]"), "pieces"));
  CHECK(past_limit(with(pairs, "[2,1],[3,2]", "[2,1],[3,9223372036854775807],[3,2]"), "64 bits"));
}

TEST_CASE("a leaf covers the whole board through its tail") {
  CHECK(verified(tailed));
  CHECK(rejected(with(tailed, "'table':[3]", "'table':[4]"), "gains more"));
  CHECK(rejected(with(tailed, "'table':[3]", "'table':[2]"), "leaves room"));
  CHECK(rejected(with(tailed, "'scale':3", "'scale':0"), "gains more"));
  CHECK(rejected(with(tailed, "'scale':3", "'scale':-3"), "negative"));
  CHECK(rejected(with(tailed, leaf("3", "", "3"), leaf("0", "")), "leaves room"));
  CHECK(rejected(with(tailed, "'value'", "'where':'x > -30','value'"), "gains"));
  CHECK(rejected(with(tailed, "'x <= 0'", "'0 <= x <= 1'"), "leaves room"));
  CHECK(verified(with(tailed, "'entries'", "'table':[['o',[2],'100']],'entries'")));
}

TEST_CASE("an army's bound is a win and a refutation of all smaller armies") {
  CHECK(theorem_of(three_needed).kind() == Theorem::Kind::army_bounds);
  CHECK(theorem_of(three_needed).army() == 3);
  CHECK(verified(with(three_needed, "'lower_bound':3", "'lower_bound':1")));
  CHECK(rejected(with(three_needed, "'army':3,'lower_bound':3", "'army':2,'lower_bound':2"),
                 "size claimed"));
  CHECK(rejected(with(three_needed, "'moves'", "'prefer':'o','moves'"), "size claimed"));
  CHECK(malformed(with(three_needed, "'lower_bound':3", "'lower_bound':4"), "lower_bound"));
  CHECK(malformed(with(three_needed, "'lower_bound':3", "'lower_bound':-1"), "lower_bound"));
  const Text padded =
      with(with(three_needed, "'moves'", "'placed':[['o',[-9]]],'moves'"), "'army':3", "'army':4");
  CHECK(conclusion(theorem_of(padded)).ends_with("an army of 4. No army of fewer than 3 wins."));
  CHECK(rejected(with(padded, "'lower_bound':3", "'lower_bound':4"), "leaves room"));
  const Text bare = three_needed.substr(0, three_needed.find(",'smaller'")) + "}}";
  CHECK(rejected(with(bare, "'lower_bound':3", "'lower_bound':1"), "nothing refutes"));
  CHECK(verified(with(bare, "'lower_bound':3", "'lower_bound':0")));
}

TEST_CASE("only chosen pieces are priced, and only as far as the army's multiplier pays") {
  CHECK(rejected(with(three_needed, "'price':'1'", "'price':'2'"), "diverges"));
  CHECK(rejected(with(three_needed, "[0,2]", "[0,1]"), "diverges"));
  const Text other =
      "{'terms':[],'bound':0}," + leaf("2,2", "[1,2]", "2") + "," + leaf("0,0", "[1,1]");
  CHECK(rejected(with(three_needed, leaf("2,2", "[0,2]", "2"), other), "diverges"));
  const Text padded = with(three_needed, "'moves'", "'placed':[['o',[-9]]],'moves'");
  for (const Text fixed : {"0", "-2"}) {
    CHECK(
        rejected(with(padded, "'x <= 0'}",
                      "'x <= 0 and x != " + fixed + "'},{'states':'o','where':[[" + fixed + "]]}"),
                 "leaves room"));
  }
}

TEST_CASE("an army may not grow under a shift or a wider start") {
  const Text one_needed = certificate(
      "'start':[{'states':'o.','where':'x <= 0'}],'counts':[{'piece':'o','where':'x <= "
      "0','at_least':1}]",
      "'kind':'army-bounds','win':{'kind':'play','moves':[],'placed':[['o',[0]]]},'smaller':{'kind'"
      ":'witness','count':0,"
      "'start':[{'states':'o.','where':'rest'}],'shifts':[[-1]],'rank':'-x','parts':[{'where':[[0]]"
      ",'proof':"
      "{'kind':'cases','window':[[0]],'quantities':[],'tree':[" +
          leaf("1", "[0,1]") + "]}}]}",
      "'claim':{'theorem':'army-bounds','army':1,'lower_bound':1}");
  CHECK(verified(one_needed));
  CHECK(rejected(with(one_needed, "'x <= 0'}]", "'x == 0'},{'states':'o','where':[[-5]]}]"),
                 "army grows at (-5)"));
  // An empty army wins here, so the shift would carry a false bound.
  const Text fixed_beyond =
      with(one_needed, "'x <= 0'}]", "'x >= 0'},{'states':'o','where':'x < 0'}]");
  CHECK(rejected(with(fixed_beyond, "'start':[{'states':'o.','where':'rest'}],", ""),
                 "army grows at (0)"));
}

TEST_CASE("in the window, each chosen piece is charged once and no empty cell is") {
  const Text too_high = with(with(three_needed, "'moves'", "'placed':[['o',[-9]]],'moves'"),
                             "'army':3,'lower_bound':3", "'army':4,'lower_bound':4");
  CHECK(rejected(with(with(too_high, "[[0],[-1]]", "[[0],[-1],[-5]]"), "[2,2]", "[2,2,0]"),
                 "leaves room"));
  const Text forced = with(too_high, "'x <= 0'}", "'x < 0'},{'states':'ox','where':[[0]]}");
  CHECK(rejected(with(with(forced, "'pieces':'o'", "'pieces':'ox'"), "[2,2]", "[2,2,2,2]"),
                 "leaves room"));
}

TEST_CASE("a move may leave the window, and a multiplier may be zero") {
  CHECK(verified(with(three_needed, "'rules':[]", "'rules':[" + jump_right + "]")));
  CHECK(verified(with(pairs, "[2,1],", "[1,0],[2,1],")));
}

TEST_CASE("a price gives nothing unless an army is bounded") {
  const Text priced = certificate(
      "'start':[{'states':'o.','where':[[0]]}],'goal':[{'states':'o','where':[[0]]}]",
      "'kind':'cases','tail':{'kind':'weight','entries':[{'piece':'o','value':'1'}]},'price':'1',"
      "'window':[],'quantities':[],'tree':[" +
          leaf("", "", "1") + "]");
  CHECK(rejected(priced, "leaves room"));
  CHECK(rejected(with(priced, "'price':'1'", "'price':'-1'"), "leaves room"));
}

}  // namespace pagoda::test
