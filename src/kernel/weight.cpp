#include "pagoda/kernel/weight.hpp"

#include "pagoda/kernel/proofs.hpp"

namespace pagoda {

CellSet listed_cells(const Game& game, const std::vector<Entry>& entries) {
  CellSet listed = game.listed;
  for (const Entry& entry : entries) {
    piece_index(game.problem, entry.piece);
    add_listed(listed, entry.where);
  }
  for (const Cell& cell : listed.cells()) validate(game.problem, cell, game.lattice.limits());
  return listed;
}

const Entry* entry_for(const std::vector<Entry>& entries, State state, const Site& site) {
  for (const Entry& entry : entries) {
    if (entry.piece == state && contains(entry.where, site)) return &entry;
  }
  return nullptr;
}

Weigher::Weigher(const Game& game, const Weight& weight, CellSet window)
    : game_(game), weight_(weight), window_(std::move(window)) {
  listed_ = united(listed_cells(game, weight.entries), window_);
  for (const auto& [piece, cell, value] : weight.table) {
    piece_index(game.problem, piece);
    validate(game.problem, cell, game.lattice.limits());
    const auto row =
        table_.emplace(std::pair(listed_.insert(cell), piece), game.field.reduce(value));
    expect(row.second, "the weight's table has two rows for ", piece, " on ", cell);
  }
}

Series Weigher::weigh(State state, const Site& site) const {
  if (state == no_piece || site.is_in(window_)) return {};
  const auto number = site.is_exact() ? listed_.find(site.base) : std::nullopt;
  const auto row = number ? table_.find({*number, state}) : table_.end();
  if (row != table_.end()) return constant_on(row->second, site);
  const Entry* entry = entry_for(weight_.entries, state, site);
  return entry == nullptr ? Series() : value_on(entry->value.root(), site, game_.field);
}

Series Weigher::gain(const Rule& rule, const Site& anchor) const {
  Series total;
  for (std::size_t index = 0; index < rule.cells.size(); ++index) {
    const Site cell = anchor.moved(rule.cells[index]);
    total = std::move(total) + weigh(rule.after[index], cell) - weigh(rule.before[index], cell);
  }
  return total;
}

// Whichever is larger at the base, a split is asked for unless it stays so.
Series Weigher::largest(const std::string& states, const std::function<Series(State)>& value,
                        const Site& site) const {
  Series best = value(states.at(0));
  for (const State state : states.substr(1)) {
    const Series lead = value(state) - best;
    const bool leads = game_.field.sign(at_base(lead)) >= 0;
    is_nowhere_negative(leads ? lead : Series() - lead, site, game_.field);
    if (leads) best = std::move(best) + lead;
  }
  return best;
}

Series Weigher::lightest_end(const Site& site) const {
  const auto negated = [&](State state) { return Series() - weigh(state, site); };
  return Series() - largest(game_.end_states(site), negated, site);
}

Series Weigher::gap(const Site& site, const Number& price) const {
  if (!game_.on_board(site) || site.is_in(window_)) return {};
  const std::string start = start_states(game_.problem, site);
  const auto priced = [&](State state) {
    return weigh(state, site) - constant_on(is_enlisted(start, state) ? price : Number(), site);
  };
  return largest(start, priced, site) - lightest_end(site);
}

void Weigher::require_no_gain() const {
  game_.for_all_moves(listed_, [&](std::size_t index, const Site& anchor) {
    const Rule& rule = game_.problem.rules[index];
    const auto inside = [&](const Cell& offset) { return anchor.moved(offset).is_in(window_); };
    if (std::ranges::any_of(rule.cells, inside)) return;
    const Series loss = Series() - gain(rule, anchor);
    if (is_nowhere_negative(loss, anchor, game_.field)) return;
    const std::string amount = to_text(-at_base(loss), game_.field.root().name);
    throw Rejected(worded("the move '", rule.name, "' from ", anchor.base, " gains ", amount),
                   {Fault::move_gains, 0, index, anchor.base, {}, -at_base(loss)});
  });
}

Total Weigher::slack(const Number& price) const {
  const auto gap_at = [&](const Site& site) { return gap(site, price); };
  return total_of(gap_at, listed_, game_.lattice, game_.field);
}

// With no slack every cell must realise its whole gap, but almost all cells are untouched.
bool refutes(const Total& slack, Field& field) {
  const int sign = field.sign(slack.sum);
  return sign < 0 || (sign == 0 && slack.positive_infinitely_often);
}

void refute(const Game& game, const Weight& weight, const Candidates* candidates) {
  const Weigher weigher(game, weight);
  weigher.require_no_gain();
  const Total slack = weigher.slack();
  const auto require_no_room = [&](const Number& sum, const Cell& witness) {
    if (refutes({sum, slack.positive_infinitely_often}, game.field)) return;
    throw Rejected("the weight leaves a slack of " + to_text(sum, game.field.root().name),
                   {.fault = Fault::slack_left, .cell = witness, .amount = sum});
  };
  if (candidates == nullptr) return require_no_room(slack.sum, {});
  // A win at a candidate has the same slack, but for the end weight of that one cell.
  game.lattice.for_all(united(weigher.listed(), candidates->listed), [&](const Site& site) {
    if (!candidates->include(site)) return;
    const Series shortfall = weigher.weigh(candidates->piece, site) - weigher.lightest_end(site) -
                             constant_on(slack.sum, site);
    require_no_room(-at_base(shortfall), site.base);
    is_nowhere_negative(shortfall, site, game.field);  // true at the base, so it can only split
  });
}

}  // namespace pagoda
