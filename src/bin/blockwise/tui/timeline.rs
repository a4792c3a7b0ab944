//! The animations in progress. They are cosmetic: the game state has already changed when one starts.

use std::collections::VecDeque;
use std::time::Duration;

use blockwise::engine::{Bitboard, Cell, Move, MoveResult};
use blockwise::game::ColorMap;

use super::context::AppContext;

pub const FRAME_INTERVAL: Duration = Duration::from_millis(16);
/// Bounds the work per frame at the highest autoplay speed.
const MAX_EVENT_COUNT: usize = 24;
/// A combo gets a banner at each multiple of this length.
const COMBO_BANNER_INTERVAL: u32 = 5;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Banner {
    Combo(u32),
    EmptyBoard,
    NewBest,
    GameOver,
    Victory,
    StageCleared,
    Solved,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum VisualEvent {
    PiecePlaced(Bitboard),
    /// The cells fade in order of their distance from `center`, and `points` rise from it.
    LinesCleared {
        cells: Bitboard,
        center: Cell,
        color_index: usize,
        points: u64,
    },
    /// The gems of these cells rise and fade.
    GemsCollected(Bitboard),
    ScoreIncreased(u64),
    TrayDealt,
    /// The banner is drawn on the half of the board that does not contain the cell.
    BannerShown(Banner, Cell),
    /// A bot has moved its piece from this placement.
    CursorMoved(Move),
}

impl VisualEvent {
    pub fn from_clear(placement: Move, cells: Bitboard, color_index: usize, points: u64) -> Self {
        Self::LinesCleared { cells, center: find_center(placement), color_index, points }
    }

    fn duration(self) -> Duration {
        Duration::from_millis(match self {
            Self::PiecePlaced(_) => 200,
            Self::LinesCleared { .. } | Self::GemsCollected(_) => 900,
            Self::ScoreIncreased(_) => 600,
            Self::TrayDealt => 300,
            Self::BannerShown(..) => 1200,
            Self::CursorMoved(_) => 110,
        })
    }
}

/// Overlapping events, each with its start time.
#[derive(Clone, Debug, Default)]
pub struct Timeline(VecDeque<(Duration, VisualEvent)>);

impl Timeline {
    /// Has no effect if animation is disabled.
    pub fn start_event(&mut self, event: VisualEvent, context: &AppContext) {
        if context.settings.is_animation_enabled {
            self.0.retain(|&(start_time, event)| context.now() < start_time + event.duration());
            self.0.retain_back(MAX_EVENT_COUNT - 1);
            self.0.push_back((context.now(), event));
        }
    }

    /// Starts the events of a move on the mover's own board.
    pub fn animate_move(&mut self, result: &MoveResult, context: &AppContext) {
        let MoveResult { placement, lines, points, combo, board_after, .. } = *result;
        self.0.retain(|(_, event)| !matches!(event, VisualEvent::CursorMoved(_)));
        self.start_event(VisualEvent::PiecePlaced(placement.to_mask()), context);
        self.start_event(VisualEvent::ScoreIncreased(points), context);
        if lines.is_empty() {
            return;
        }
        let color_index = ColorMap::shape_color(placement.shape);
        self.start_event(VisualEvent::from_clear(placement, lines.to_mask(), color_index, points), context);
        if board_after.is_empty() {
            self.show_banner(Banner::EmptyBoard, placement, context);
        } else if combo.is_multiple_of(COMBO_BANNER_INTERVAL) {
            self.show_banner(Banner::Combo(combo), placement, context);
        }
    }

    /// Replaces any other banner. `placement` stays uncovered.
    pub fn show_banner(&mut self, banner: Banner, placement: Move, context: &AppContext) {
        self.0.retain(|(_, event)| !matches!(event, VisualEvent::BannerShown(..)));
        self.start_event(VisualEvent::BannerShown(banner, find_center(placement)), context);
    }

    /// Iterates over the running events, oldest first, each with its progress in `0.0..1.0`.
    pub fn sample_events(&self, now: Duration) -> impl DoubleEndedIterator<Item = (VisualEvent, f32)> {
        let samples = self.0.iter().map(move |&(start_time, event)| {
            (event, now.saturating_sub(start_time).div_duration_f32(event.duration()))
        });
        samples.filter(|&(_, progress)| progress < 1.0)
    }

    /// Returns the next multiple of [`FRAME_INTERVAL`], so that latency does not lower the frame rate.
    pub fn deadline(&self, now: Duration) -> Option<Duration> {
        let phase = Duration::from_nanos_u128(now.as_nanos() % FRAME_INTERVAL.as_nanos());
        self.sample_events(now).next().map(|_| now - phase + FRAME_INTERVAL)
    }
}

/// Maps `progress` onto `0.0..=1.0` with a fast start and a slow end.
pub fn apply_ease_out(progress: f32) -> f32 {
    1.0 - (1.0 - progress.clamp(0.0, 1.0)).powi(3)
}

fn find_center(Move { shape, origin, .. }: Move) -> Cell {
    Cell::from_index(origin.index() + u32::from(8 * (shape.height() / 2) + shape.width() / 2))
}
