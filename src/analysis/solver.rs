//! The high-level entry point for solving positions.

use super::{EvaluatedPlan, HintReason, evaluate_plan, explain_plan};
use crate::bot::Bot;
use crate::engine::{Bitboard, GridError, Position, Rules};
use crate::evaluation::{Heuristic, RoomHeuristic};
use crate::search::{NextTrayContext, Observation, SearchOptions, SearchOptionsError};

/// An invalid argument of a [`Solver`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum SolveError {
    /// The board has a full row or column.
    #[error("invalid board")]
    InvalidBoard(#[from] GridError),
    /// A search option is out of range.
    #[error("invalid search options")]
    InvalidOptions(#[from] SearchOptionsError),
}

/// The answer for one position.
#[derive(Clone, Debug, PartialEq)]
pub struct Solution {
    /// Best first, and never empty. If no piece fits, the only plan has no move.
    pub plans: Vec<EvaluatedPlan>,
    /// Whether the search covered every plan.
    pub is_exhaustive: bool,
}

/// Finds the best plans for positions. The default bot is `master`.
///
/// ```
/// use blockwise::bot::BotKind;
/// use blockwise::search::SearchOptions;
/// use blockwise::{Rules, Solver};
///
/// let solver = Solver::new(Rules::blind())
///     .with_bot(BotKind::Planner.into())
///     .with_options(SearchOptions { plan_count: 3, ..Default::default() })
///     .with_risk(true);
/// let position = "xxxxxx../......../......../......../......../......../......../........ xx".parse()?;
/// let solution = solver.solve_position(&position)?;
///
/// assert_eq!(solution.plans.len(), 3);
/// assert_eq!((solution.plans[0].sum_points(), solution.plans[0].risk), (312, Some(0.0)));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Solver<'a, H = RoomHeuristic> {
    /// `None` stands for [`Rules::classic`].
    rules: Option<&'a Rules>,
    bot: Bot,
    options: SearchOptions,
    heuristic: H,
    includes_risk: bool,
}

/// A solver for [`Rules::classic`]. To start sooner, it parses them only if it needs them.
impl Default for Solver<'_> {
    fn default() -> Self {
        Self {
            rules: None,
            bot: Bot::default(),
            options: SearchOptions::default(),
            heuristic: RoomHeuristic,
            includes_risk: false,
        }
    }
}

impl<'a> Solver<'a> {
    /// Creates a solver that assumes that later trays are dealt under `rules`, in
    /// [`NextTrayContext::STEADY_STATE`].
    pub fn new(rules: &'a Rules) -> Self {
        Self { rules: Some(rules), ..Self::default() }
    }
}

impl<'a, H: Heuristic> Solver<'a, H> {
    /// Sets the bot that selects the plans.
    #[must_use]
    pub fn with_bot(self, bot: Bot) -> Self {
        Self { bot, ..self }
    }

    /// Sets the search options.
    #[must_use]
    pub fn with_options(self, options: SearchOptions) -> Self {
        Self { options, ..self }
    }

    /// Sets whether [`EvaluatedPlan::risk`] is computed.
    #[must_use]
    pub fn with_risk(self, includes_risk: bool) -> Self {
        Self { includes_risk, ..self }
    }

    /// Sets the heuristic of `greedy`, `planner` and [`Self::compute_value`].
    pub fn with_heuristic<G: Heuristic>(self, heuristic: G) -> Solver<'a, G> {
        let Self { rules, bot, options, includes_risk, .. } = self;
        Solver { rules, bot, options, heuristic, includes_risk }
    }

    /// Returns the rules under which later trays are dealt.
    pub fn resolve_rules(&self) -> &'a Rules {
        self.rules.unwrap_or_else(|| Rules::classic())
    }

    /// Returns the best plans for `position`.
    ///
    /// # Errors
    /// Fails if the board has a full line or a search option is out of range.
    pub fn solve_position(&self, position: &Position) -> Result<Solution, SolveError> {
        position.board.validate_board()?;
        let observation = Observation::from(position.clone());
        let result = self.bot.search_plans(&observation, || self.resolve_rules(), self.options, &self.heuristic)?;
        let risk_rules = self.includes_risk.then(|| self.resolve_rules());
        let plans = result.plans.iter().map(|plan| evaluate_plan(plan, &observation, risk_rules));
        Ok(Solution { plans: plans.collect(), is_exhaustive: result.is_exhaustive })
    }

    /// Returns the reasons for `plan`, which is a plan for `position`.
    pub fn explain_plan(&self, position: &Position, plan: &EvaluatedPlan) -> Vec<HintReason> {
        explain_plan(plan, &position.clone().into(), self.resolve_rules())
    }

    /// Returns the exact probability that the next tray dealt onto `board` cannot be placed whole.
    ///
    /// # Errors
    /// Fails if `board` has a full line.
    pub fn compute_risk(&self, board: Bitboard) -> Result<f64, SolveError> {
        Ok(NextTrayContext::STEADY_STATE.compute_risk(self.resolve_rules(), board.validate_board()?))
    }

    /// Returns the heuristic's value of `plan`, divided by [`Heuristic::SCALE`].
    pub fn compute_value(&self, plan: &EvaluatedPlan) -> f64 {
        self.heuristic.evaluate_board(plan.board, plan.count_lines()) as f64 / H::SCALE
    }
}
