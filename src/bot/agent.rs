//! The interface between a bot and the simulator.

use crate::engine::Rules;
use crate::search::{Observation, Plan};

/// A player of the game. It sees only an [`Observation`], so it cannot know the seed or a future tray.
///
/// ```
/// use blockwise::search::{Observation, Plan};
/// use blockwise::{Agent, Rules, Simulator};
///
/// struct FirstLegalMove;
///
/// impl Agent for FirstLegalMove {
///     fn select_plan(&self, observation: &Observation, _rules: &Rules) -> Plan {
///         let mut plan = Plan::from_board(observation.position.board);
///         if let Some(placement) = observation.position.iter_legal_moves().next() {
///             plan.push_move(placement).expect("the move is legal");
///         }
///         plan
///     }
/// }
///
/// let metrics = Simulator::new(Rules::blind()).play_game(&FirstLegalMove, 1)?;
/// assert!(metrics.move_count > 0 && !metrics.has_reached_limit);
/// # Ok::<(), blockwise::simulation::SimulationError>(())
/// ```
pub trait Agent {
    /// Returns the moves to play next. The plan must have a move if a legal one exists. If it leaves pieces that
    /// still fit, the agent is called again.
    fn select_plan(&self, observation: &Observation, rules: &Rules) -> Plan;
}
