//! The four built-in bots behind one type.

use serde::{Deserialize, Serialize};

use super::master::MasterBot;
use super::sequential::{build_plan_sequentially, seed_rng_from_position, select_best_move};
use super::{Agent, Effort};
use crate::engine::Rules;
use crate::evaluation::{Heuristic, Objective, RoomHeuristic, WeightsSource};
use crate::search::{Observation, Plan, SearchOptions, SearchOptionsError, SearchResult, run_search};

/// The algorithm of a [`Bot`], in ascending order of strength.
#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    Serialize,
    Deserialize,
    strum::Display,
    strum::IntoStaticStr,
    strum::VariantArray,
)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub enum BotKind {
    /// Plays any legal move.
    Random,
    /// Plays the single move with the best heuristic value.
    Greedy,
    /// Plays the plan for the whole tray with the best heuristic value.
    Planner,
    /// Ranks plans with the value network, exact risk and sampled trays.
    #[default]
    Master,
}

/// A built-in bot with its settings. Only [`BotKind::Master`] uses the fields other than `kind`.
#[derive(Clone, Debug, Default)]
pub struct Bot {
    /// The algorithm.
    pub kind: BotKind,
    /// What it maximizes.
    pub objective: Objective,
    /// Its search budget.
    pub effort: Effort,
    /// Its value networks.
    pub weights: WeightsSource,
}

impl From<BotKind> for Bot {
    fn from(kind: BotKind) -> Self {
        Self { kind, ..Self::default() }
    }
}

impl Bot {
    /// Returns the bot's best plans under `options`. `heuristic` applies to `greedy` and `planner`. `random` and
    /// `greedy` return one plan. Only `master` calls `get_rules`.
    ///
    /// # Errors
    /// Fails if a field of `options` is out of range.
    pub fn search_plans<'a>(
        &self,
        observation: &Observation,
        get_rules: impl FnOnce() -> &'a Rules,
        options: SearchOptions,
        heuristic: &impl Heuristic,
    ) -> Result<SearchResult, SearchOptionsError> {
        Ok(self.run_search(observation, get_rules, options.validate_ranges()?, heuristic))
    }

    fn run_search<'a>(
        &self,
        observation: &Observation,
        get_rules: impl FnOnce() -> &'a Rules,
        options: SearchOptions,
        heuristic: &impl Heuristic,
    ) -> SearchResult {
        let position = &observation.position;
        let plan = match self.kind {
            BotKind::Master => {
                let (network, rules) = (self.weights.weights().network(self.objective), get_rules());
                return MasterBot::new(network, self.objective, self.effort, observation, rules).search_plans(options);
            }
            BotKind::Planner => return run_search(position, options, heuristic),
            BotKind::Greedy => {
                build_plan_sequentially(position, options, |board, moves| select_best_move(board, moves, heuristic))
            }
            BotKind::Random => {
                let mut rng = seed_rng_from_position(position);
                build_plan_sequentially(position, options, |_, moves| rng.sample_item(moves))
            }
        };
        SearchResult { plans: vec![plan], is_exhaustive: false }
    }
}

impl Agent for Bot {
    fn select_plan(&self, observation: &Observation, rules: &Rules) -> Plan {
        self.run_search(observation, || rules, SearchOptions::default(), &RoomHeuristic).plans.swap_remove(0)
    }
}

#[cfg(test)]
mod tests {
    use itertools::{Itertools, iproduct};
    use strum::VariantArray;

    use super::*;
    use crate::engine::{Position, StableRng};
    use crate::simd::tests::run_at_every_level;

    #[test]
    fn answers_are_identical_at_every_simd_level() {
        let results = run_at_every_level(|| {
            let (rules, mut rng, mut board) = (Rules::blind(), StableRng::new(3, 0), Default::default());
            let settings = iproduct!(0..12, [BotKind::Planner, BotKind::Master], Objective::VARIANTS);
            let answers = settings.map(|(_, kind, &objective)| {
                let tray = rules.compute_distribution(board, 0).sample_tray(&mut rng);
                let observation = Observation::from(Position::from_tray(board, tray.map(Some)));
                let bot = Bot { kind, objective, ..Bot::default() };
                let plan = bot.select_plan(&observation, rules);
                board = plan.board;
                let estimates = bot.weights.weights().network(objective).evaluate_boards(&[board]);
                (plan, estimates, observation.next_tray.compute_risk(rules, board))
            });
            answers.collect_vec()
        });
        assert!(results.iter().all_equal());
    }
}
