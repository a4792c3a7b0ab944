//! The review: the costliest trays, the risk over a game, and each tray beside the best plan.

mod drawing;
mod top_mistakes;

use blockwise::analysis::{Grade, Review};

use self::top_mistakes::TOP_MISTAKE_COUNT;
use super::analysis::AnalysisScreen;
use super::plan_cursor::make_step_bindings;
use super::{CommandHandler, PuzzleScreen, Screen, ScreenCommand, ScreenEvent};
use crate::config::KeyAction;
use crate::terminal::MouseAction;
use crate::tui::context::{AppContext, ReviewSubscription};
use crate::tui::input::{CommandList, HitTarget, MouseEvent};
use crate::tui::widgets::RenderContext;
use crate::tui::widgets::layout::ScreenLayout;

#[derive(Clone, Copy)]
pub enum ReviewCommand {
    MoveBy(isize),
    PreviousMistake,
    NextMistake,
    SwitchPage,
    Retry,
    Replay,
    Analyze,
    Export,
}

#[derive(Clone, Copy)]
enum ReviewPage {
    /// The costliest trays, with the rank of the selected one.
    TopMistakes(usize),
    /// The graph of all trays, with the index of the selected one.
    Trays(usize),
}

pub struct ReviewScreen {
    page: ReviewPage,
    _subscription: ReviewSubscription,
}

impl ReviewScreen {
    pub fn new(subscription: ReviewSubscription) -> Self {
        Self { page: ReviewPage::TopMistakes(0), _subscription: subscription }
    }

    /// Returns the page to show, with its selection in range. The top mistakes are shown only if the review is
    /// complete and has a mistake.
    fn resolve_page(&self, review: &Review) -> ReviewPage {
        let last_tray_index = review.tray_count().saturating_sub(1);
        match self.page {
            ReviewPage::Trays(tray_index) => ReviewPage::Trays(tray_index.min(last_tray_index)),
            ReviewPage::TopMistakes(_) if !review.is_complete() => ReviewPage::Trays(last_tray_index),
            ReviewPage::TopMistakes(rank) => match review.rank_mistakes().len().min(TOP_MISTAKE_COUNT) {
                0 => ReviewPage::Trays(last_tray_index),
                mistake_count => ReviewPage::TopMistakes(rank.min(mistake_count - 1)),
            },
        }
    }

    /// Returns `None` if the app has nothing to do.
    fn execute_for_tray(&mut self, command: ReviewCommand, context: &mut AppContext) -> Option<ScreenCommand> {
        let review = context.reviews.review()?;
        let tray_index = match (self.resolve_page(review), command) {
            (ReviewPage::TopMistakes(rank), ReviewCommand::MoveBy(offset)) => {
                self.page = ReviewPage::TopMistakes(rank.saturating_add_signed(offset));
                return None;
            }
            (ReviewPage::TopMistakes(rank), _) => *review.rank_mistakes().get(rank)?,
            (ReviewPage::Trays(_), ReviewCommand::SwitchPage) => {
                self.page = ReviewPage::TopMistakes(0);
                return None;
            }
            (ReviewPage::Trays(tray_index), _) => tray_index,
        };
        let iter_mistakes = || {
            review
                .iter_evaluations()
                .filter(|(_, evaluation)| evaluation.grade() >= Grade::Inaccuracy)
                .map(|(index, _)| index)
        };
        let next_index = match command {
            ReviewCommand::SwitchPage => Some(tray_index),
            ReviewCommand::MoveBy(offset) => Some(tray_index.saturating_add_signed(offset)),
            ReviewCommand::PreviousMistake => {
                iter_mistakes().rfind(|&index| index < tray_index).or_else(|| iter_mistakes().next_back())
            }
            ReviewCommand::NextMistake => {
                iter_mistakes().find(|&index| index > tray_index).or_else(|| iter_mistakes().next())
            }
            ReviewCommand::Retry
                if review.evaluation(tray_index).is_some_and(|evaluation| evaluation.is_unsolvable) =>
            {
                context.show_notification("No order fits this tray. Try the one before it.");
                return None;
            }
            ReviewCommand::Retry => {
                return PuzzleScreen::new(vec![review.build_attempt(tray_index)?.puzzle])
                    .map(ScreenCommand::from_screen);
            }
            ReviewCommand::Replay => {
                return Some(ScreenCommand::Replay {
                    game: review.game().clone().into(),
                    step_count: review.replay_tray(tray_index)?.action_index,
                });
            }
            ReviewCommand::Analyze => {
                let puzzle = review.build_attempt(tray_index)?.puzzle;
                return Some(ScreenCommand::from_screen(AnalysisScreen::new(puzzle.config, &puzzle.position, context)));
            }
            ReviewCommand::Export => return Some(ScreenCommand::Export(review.game().clone().into())),
        };
        match next_index {
            Some(index) => self.page = ReviewPage::Trays(index),
            None => context.show_notification("No mistakes found."),
        }
        None
    }
}

impl CommandHandler for ReviewScreen {
    type Command = ReviewCommand;

    fn list_commands(&self, context: &AppContext) -> CommandList<ReviewCommand> {
        use ReviewCommand::*;
        let page = context.reviews.review().map(|review| self.resolve_page(review));
        let footer: &[_] = match page {
            Some(ReviewPage::TopMistakes(_)) => &[(KeyAction::NextPiece, "all trays")],
            _ => &[(KeyAction::Up, "mistake"), (KeyAction::NextPiece, "worst")],
        };
        CommandList::new()
            .bind_and_show(&[(KeyAction::Left, MoveBy(-1)), (KeyAction::Right, MoveBy(1))], "tray")
            .bind_keys(&make_step_bindings(MoveBy), "tray")
            .bind_keys(
                &[(KeyAction::FarLeft, MoveBy(isize::MIN)), (KeyAction::FarRight, MoveBy(isize::MAX))],
                "first, last tray",
            )
            .bind_keys(
                &[(KeyAction::Top, MoveBy(isize::MIN)), (KeyAction::Bottom, MoveBy(isize::MAX))],
                "first, last tray",
            )
            .bind_keys(&[(KeyAction::Up, PreviousMistake), (KeyAction::Down, NextMistake)], "mistake")
            .bind_keys(&[(KeyAction::NextPiece, SwitchPage)], "worst, all trays")
            .bind_keys(&[(KeyAction::PreviousPiece, PreviousMistake)], "previous mistake")
            .show_in_footer(footer)
            .bind_and_show(&[(KeyAction::Place, Retry)], "retry it")
            .bind_keys(&[(KeyAction::Revive, Retry)], "retry it")
            .bind_and_show(&[(KeyAction::Autoplay, Replay)], "replay")
            .bind_and_show(&[(KeyAction::Analyze, Analyze)], "analyze")
            .bind_and_show(&[(KeyAction::Export, Export)], "export")
    }

    fn execute_command(&mut self, command: ReviewCommand, context: &mut AppContext) -> ScreenCommand {
        self.execute_for_tray(command, context).unwrap_or(ScreenCommand::None)
    }
}

impl Screen for ReviewScreen {
    fn handle_event(&mut self, event: ScreenEvent, context: &mut AppContext) -> ScreenCommand {
        if let ScreenEvent::Mouse(MouseEvent {
            action: MouseAction::Press | MouseAction::Drag,
            target: HitTarget::Item(index),
        }) = event
            && let Some(review) = context.reviews.review()
        {
            self.page = match self.resolve_page(review) {
                ReviewPage::TopMistakes(_) => ReviewPage::TopMistakes(index),
                ReviewPage::Trays(_) => ReviewPage::Trays(index),
            };
        }
        ScreenCommand::None
    }

    fn draw_screen(&self, render: &mut RenderContext, layout: &ScreenLayout) {
        match render.context.reviews.review() {
            Some(review) => drawing::draw_review(render, layout, review, self.resolve_page(review)),
            None => {
                render.draw_title(layout, "Review", vec![]);
                render.draw_panel(layout, layout.body);
            }
        }
    }
}
