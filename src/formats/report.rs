//! The JSON reports of the commands other than `solve`. The serialized field names are stable keys, which
//! docs/SOLVER.md specifies.

use serde::Serialize;

use crate::analysis::{CriticalMove, Grade, HintReason, LossAnalysis, PlayerStatistics, Review, TrayEvaluation};
use crate::bot::BotKind;
use crate::engine::{Cell, MoveResult, Position, Shape, TRAY_SIZE};
use crate::game::{GameEvent, PlayerAction};
use crate::simulation::{Baseline, SimulationSummary};
use crate::statistics::SummaryStatistics;

/// A move in a trace or a review.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub struct MoveReport {
    /// The zero-based slot of the piece.
    #[serde(rename = "piece")]
    pub slot: u8,
    /// The zero-based row of the top of the piece's bounding box.
    pub row: u8,
    /// The zero-based column of the left of the piece's bounding box.
    #[serde(rename = "col")]
    pub column: u8,
}

impl MoveReport {
    fn new(slot: u8, origin: Cell) -> Self {
        Self { slot, row: origin.row(), column: origin.column() }
    }
}

fn list_move_reports(moves: &[MoveResult]) -> Vec<MoveReport> {
    moves.iter().map(|result| MoveReport::new(result.placement.slot, result.placement.origin)).collect()
}

/// One reason for a plan.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct ReasonReport {
    /// The stable name of the kind of reason.
    pub kind: &'static str,
    /// The reason as a sentence.
    pub text: String,
    /// The cells concerned, such as `c4`.
    pub cells: Vec<String>,
}

impl ReasonReport {
    /// Creates the report of `reason`, whose sentence is `text`.
    pub fn new(reason: HintReason, text: String) -> Self {
        Self { kind: reason.kind(), text, cells: reason.cells().iter_cells().map(|cell| cell.to_string()).collect() }
    }
}

/// The output of `sim`.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct SimulationReport<'a> {
    /// The aggregate of the games.
    #[serde(flatten)]
    pub summary: SimulationSummary,
    /// The bot that played.
    pub bot: BotKind,
    /// The name of the rules.
    #[serde(rename = "rules")]
    pub rules_name: &'a str,
    /// The name of the supply.
    #[serde(rename = "supply")]
    pub supply_name: &'a str,
}

/// One event of a [`GameTrace`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(untagged)]
pub enum TraceEvent {
    /// A tray is dealt.
    Deal {
        /// The pieces in slot order.
        #[serde(rename = "deal")]
        shapes: [Shape; TRAY_SIZE],
        /// The piece of the next tray that the dealer shows.
        #[serde(rename = "next", skip_serializing_if = "Option::is_none")]
        preview: Option<Shape>,
    },
    /// A piece is placed.
    Move(MoveReport),
    /// A revive is used.
    Revive {
        /// Always true.
        #[serde(rename = "revive")]
        is_revive: bool,
    },
}

impl TraceEvent {
    /// Returns `None` for an event that a simulated game does not have.
    pub fn from_event(event: GameEvent) -> Option<Self> {
        Some(match event {
            GameEvent::Deal(_, deal) => Self::Deal { shapes: deal.shapes, preview: deal.preview },
            GameEvent::Action(_, PlayerAction::Place { slot, origin }) => Self::Move(MoveReport::new(slot, origin)),
            GameEvent::Action(_, PlayerAction::Revive) => Self::Revive { is_revive: true },
            _ => return None,
        })
    }
}

/// One line of the file that `sim --trace` writes.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct GameTrace {
    /// The final score.
    pub score: u64,
    /// The dealer's seed.
    pub seed: u64,
    /// The events in the order of play.
    pub events: Vec<TraceEvent>,
}

/// The output of `review`.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct ReviewReport {
    /// The mean accuracy in `0.0..=100.0`, or `None` if no tray has a grade.
    pub accuracy: Option<f64>,
    /// The number of pieces placed.
    #[serde(rename = "moves")]
    pub move_count: u32,
    /// The final score.
    pub score: u64,
    /// The cause of the loss.
    #[serde(flatten)]
    pub loss: LossReport,
    /// The evaluated trays in the order of play.
    pub trays: Vec<TrayReport>,
}

/// The keys of a [`ReviewReport`] that describe the loss.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(tag = "verdict", rename_all = "lowercase")]
pub enum LossReport {
    /// The last tray was solvable.
    Avoidable {
        /// The one-based number of the last move before which it was solvable.
        #[serde(rename = "until_move")]
        move_number: u32,
        /// Moves that place its remaining pieces.
        solution: Vec<MoveReport>,
    },
    /// The last tray was unsolvable when it was dealt.
    Unavoidable {
        /// The probability of such a tray.
        risk: f64,
        /// The move that contributed most to `risk`.
        #[serde(rename = "culprit")]
        critical_move: Option<CriticalMove>,
    },
    /// The game is not lost.
    #[serde(untagged)]
    NotLost {
        /// Serialized as `null`.
        verdict: (),
    },
}

/// One tray of a [`ReviewReport`].
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct TrayReport {
    /// The one-based number of the tray's first move.
    #[serde(rename = "move")]
    pub move_number: u32,
    /// The position before that move.
    pub position: Position,
    /// `None` if the tray is unsolvable.
    pub grade: Option<Grade>,
    /// [`TrayEvaluation::survival_loss`].
    #[serde(rename = "loss")]
    pub survival_loss: f64,
    /// [`TrayEvaluation::regret`].
    pub regret: f64,
    /// [`TrayEvaluation::points_lost`].
    pub points_lost: u64,
    /// [`TrayEvaluation::reasons`].
    pub reasons: Vec<ReasonReport>,
    /// [`TrayEvaluation::risk`].
    pub risk: f64,
    /// The best plan.
    #[serde(rename = "best")]
    pub best_moves: Vec<MoveReport>,
}

impl ReviewReport {
    /// Reports the trays that `review` has evaluated.
    pub fn from_review(review: &Review, format_reason: impl Fn(HintReason) -> String) -> Self {
        let report_tray = |(tray_index, evaluation): (usize, &TrayEvaluation)| {
            let start = review.replay_tray(tray_index)?.start;
            Some(TrayReport {
                move_number: start.move_count + 1,
                position: start.to_position(),
                grade: (!evaluation.is_unsolvable).then(|| evaluation.grade()),
                survival_loss: evaluation.survival_loss.into(),
                regret: evaluation.regret.into(),
                points_lost: evaluation.points_lost,
                reasons: evaluation
                    .reasons
                    .iter()
                    .map(|&reason| ReasonReport::new(reason, format_reason(reason)))
                    .collect(),
                risk: evaluation.risk.into(),
                best_moves: list_move_reports(&evaluation.best_moves),
            })
        };
        let loss = match review.loss_analysis() {
            Some(LossAnalysis::Avoidable { last_solvable_state, solution }) => LossReport::Avoidable {
                move_number: last_solvable_state.move_count + 1,
                solution: list_move_reports(solution),
            },
            Some(&LossAnalysis::Unavoidable { risk, critical_move }) => LossReport::Unavoidable { risk, critical_move },
            None => LossReport::NotLost { verdict: () },
        };
        let final_state = review.game().player_log().state();
        Self {
            accuracy: review.compute_accuracy().map(f64::from),
            move_count: final_state.move_count,
            score: final_state.score_state.score,
            loss,
            trays: review.iter_evaluations().filter_map(report_tray).collect(),
        }
    }
}

/// The output of `stats`.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct StatisticsReport {
    /// The player's records and trends.
    #[serde(flatten)]
    pub statistics: PlayerStatistics,
    /// The bounds of [`TARGET_GAME_LENGTH`](crate::simulation::TARGET_GAME_LENGTH).
    #[serde(rename = "target_run")]
    pub target_game_length: [f64; 2],
    /// The game lengths of the bots.
    #[serde(rename = "bots")]
    pub baselines: Vec<Baseline>,
}

/// The output of `bench`.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct BenchmarkReport {
    /// The vector instructions in use.
    #[serde(rename = "instructions")]
    pub instruction_set: &'static str,
    /// The CRC-32 of all results, in hexadecimal.
    pub signature: String,
    /// The measurements.
    pub timings: Vec<Timing>,
    /// The size of the frame for one step of a piece at 80×24.
    pub step_bytes: Option<SummaryStatistics>,
}

/// One measurement of a [`BenchmarkReport`].
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Timing {
    /// The operation.
    pub name: String,
    /// The time per call in microseconds.
    pub micros: SummaryStatistics,
}
