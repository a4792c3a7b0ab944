//! The key commands of the solo game.

use blockwise::analysis::{HintLevel, LossAnalysis};
use blockwise::bot::BotKind;
use blockwise::game::{GameEvent, PlayerAction, Side};

use super::progress_commands::ProgressCommand;
use super::{HintState, RiskMeter, SoloScreen, TurnPhase};
use crate::config::KeyAction;
use crate::tui::context::AppContext;
use crate::tui::input::{CommandList, PlacementController, PlacementInput};
use crate::tui::screens::analysis::AnalysisScreen;
use crate::tui::screens::game_commands::GameCommand;
use crate::tui::screens::plan_cursor::make_step_bindings;
use crate::tui::screens::{CommandHandler, GameScreen, ScreenCommand};

#[derive(Clone, Copy)]
pub enum SoloCommand {
    Placement(PlacementInput),
    Game(GameCommand),
    Progress(ProgressCommand),
    ShowHint(HintLevel),
    /// Shows the moves that would have avoided the loss.
    ShowSolution,
    HideHint,
    CycleStep(isize),
    StartAutoplay,
    StopAutoplay,
    ChangeSpeed(i8),
    CycleBot,
    ToggleObjective,
    ToggleRiskMeter,
    Undo,
    Revive,
    Resign,
    Analyze,
}

impl SoloScreen {
    fn list_footer_labels(&self) -> &'static [(KeyAction, &'static str)] {
        use KeyAction::*;
        let is_stage = self.state().stage.is_some();
        match (&self.phase, self.hints.state) {
            (TurnPhase::GameOver(_), HintState::Hidden) if is_stage => {
                &[(RiskMeter, "map"), (Review, "review"), (Autoplay, "replay"), (Undo, "undo")]
            }
            (TurnPhase::GameOver(_), _) if is_stage => &[(NextStep, "step")],
            (TurnPhase::Placing, _) if is_stage && self.autoplay.is_running() => {
                &[(Autoplay, "take over"), (Faster, "speed"), (NextBot, "bot")]
            }
            (TurnPhase::Placing, HintState::Hidden | HintState::Partial(_)) if is_stage => &[
                (Left, "move"),
                (Place, "place"),
                (Piece1, "piece"),
                (Hint, "hint"),
                (RiskMeter, "map"),
                (NewGame, "restart"),
                (Undo, "undo"),
                (PartialHint, "clue"),
            ],
            (TurnPhase::GameOver(_), HintState::Visible(_)) => {
                &[(NextStep, "step"), (NewGame, "new game"), (Review, "review")]
            }
            (TurnPhase::GameOver(_), _) => {
                &[(NewGame, "new game"), (Review, "review"), (Autoplay, "replay"), (Undo, "undo"), (Export, "export")]
            }
            (TurnPhase::RevivePrompt, _) => &[(Revive, "revive"), (Resign, "end the run"), (Undo, "undo")],
            _ if self.autoplay.is_running() => &[
                (Autoplay, "take over"),
                (Faster, "speed"),
                (RiskMeter, "risk"),
                (NextBot, "bot"),
                (Objective, "goal"),
            ],
            (_, HintState::Visible(_)) => &[
                (Place, "play it"),
                (NextStep, "step"),
                (Left, "move"),
                (Undo, "undo"),
                (NextBot, "bot"),
                (Objective, "goal"),
            ],
            _ => &[
                (Left, "move"),
                (Place, "place"),
                (Piece1, "piece"),
                (Hint, "hint"),
                (Autoplay, "autoplay"),
                (Undo, "undo"),
                (PartialHint, "clue"),
                (NextOrigin, "next spot"),
                (RiskMeter, "risk"),
                (NewGame, "new"),
            ],
        }
    }
}

impl CommandHandler for SoloScreen {
    type Command = SoloCommand;

    fn list_commands(&self, context: &AppContext) -> CommandList<SoloCommand> {
        use SoloCommand::*;
        let (is_hint_hidden, is_revive_offered) =
            (self.hints.state == HintState::Hidden, self.phase == TurnPhase::RevivePrompt);
        let (commands, has_no_stage) = (self.bind_progress_keys(Progress, context), self.state().stage.is_none());
        let mut commands = match &self.phase {
            TurnPhase::GameOver(analysis) => {
                let has_solution = matches!(analysis, Some(LossAnalysis::Avoidable { .. }));
                let command = if is_hint_hidden { ShowSolution } else { HideHint };
                commands.bind_keys_if(has_solution, &[(KeyAction::Hint, command)], "the plan that fitted")
            }
            phase => PlacementController::bind_placement_keys(commands, Placement)
                .bind_keys_if(is_revive_offered, &[(KeyAction::Revive, Revive)], "take a revive")
                .bind_keys_if(is_revive_offered, &[(KeyAction::Resign, Resign)], "decline a revive")
                .bind_keys_if(
                    *phase == TurnPhase::Placing,
                    &[(KeyAction::Hint, ShowHint(HintLevel::Plan))],
                    "hint: the best plan",
                )
                .bind_keys_if(
                    *phase == TurnPhase::Placing,
                    &[(KeyAction::PartialHint, ShowHint(self.hints.next_level()))],
                    "a clue, then more",
                )
                .bind_keys_if(
                    *phase != TurnPhase::AwaitingOpponent,
                    &[(KeyAction::Autoplay, if self.autoplay.is_running() { StopAutoplay } else { StartAutoplay })],
                    "autoplay on, off",
                )
                .bind_keys(&[(KeyAction::Pause, StopAutoplay)], "stop autoplay")
                .bind_keys(
                    &[(KeyAction::Slower, ChangeSpeed(-1)), (KeyAction::Faster, ChangeSpeed(1))],
                    "slower, faster",
                )
                .bind_keys(&[(KeyAction::NextBot, CycleBot)], "next bot"),
        };
        if has_no_stage && !self.is_over() {
            commands = commands
                .bind_keys(&[(KeyAction::Objective, ToggleObjective)], "survive, or score")
                .bind_keys(&[(KeyAction::RiskMeter, ToggleRiskMeter)], "risk meter");
        }
        commands = commands
            .bind_keys(&make_step_bindings(CycleStep), "steps of the plan")
            .bind_keys(&[(KeyAction::Undo, Undo)], "undo");
        if has_no_stage {
            commands = commands.bind_keys(&[(KeyAction::Analyze, Analyze)], "analyze position");
        }
        if !is_hint_hidden {
            commands = commands.bind_keys(&[(KeyAction::Back, HideHint)], "hide the plan");
        }
        GameCommand::bind_game_keys(commands, self.is_over(), Game)
            .show_in_footer(self.list_footer_labels())
            .show_in_footer(&[(KeyAction::Back, if is_hint_hidden { "home" } else { "hide" })])
    }

    fn execute_command(&mut self, command: SoloCommand, context: &mut AppContext) -> ScreenCommand {
        match command {
            SoloCommand::Game(command) => return command.execute_for_game(self, context),
            SoloCommand::Progress(command) => return self.execute_progress_command(command, context),
            SoloCommand::Analyze => {
                return ScreenCommand::from_screen(AnalysisScreen::new(
                    self.header().config.clone(),
                    &self.state().to_position(),
                    context,
                ));
            }
            // A finished game is in the history, so the undo applies to a copy.
            SoloCommand::Undo
                if self.is_over()
                    && let Some(step_count) = self.game.player_log().actions().len().checked_sub(1) =>
            {
                return ScreenCommand::Fork { game: self.to_game(), step_count };
            }
            SoloCommand::Undo => self.undo_action(context),
            SoloCommand::Placement(input) => self.handle_placement(input, context),
            SoloCommand::ShowHint(level) => {
                self.mark_assisted();
                self.autoplay.stop_autoplay();
                self.show_hint(level);
            }
            SoloCommand::ShowSolution => self.hints.state = HintState::Visible(0),
            SoloCommand::HideHint => self.hints.state = HintState::Hidden,
            SoloCommand::CycleStep(offset) => self.hints.cycle_step(offset, self.hinted_moves().len()),
            SoloCommand::StartAutoplay => {
                self.mark_assisted();
                self.autoplay.start_autoplay(context);
                self.hints.state = HintState::Hidden;
            }
            SoloCommand::StopAutoplay => self.autoplay.stop_autoplay(),
            SoloCommand::ChangeSpeed(offset) => {
                context.change_speed(offset);
                self.autoplay.apply_speed_change(context);
            }
            SoloCommand::CycleBot => {
                context.settings.bot = match context.settings.bot {
                    BotKind::Master => BotKind::Planner,
                    BotKind::Planner => BotKind::Greedy,
                    BotKind::Greedy | BotKind::Random => BotKind::Master,
                };
                self.request_hint(context);
            }
            SoloCommand::ToggleObjective => {
                context.toggle_objective();
                self.request_hint(context);
            }
            SoloCommand::ToggleRiskMeter if self.risk_meter.is_some() => self.risk_meter = None,
            SoloCommand::ToggleRiskMeter => {
                self.mark_assisted();
                self.risk_meter = Some(RiskMeter::default());
            }
            SoloCommand::Revive => self.apply_and_sync(GameEvent::Action(Side::Player, PlayerAction::Revive), context),
            SoloCommand::Resign => self.apply_and_sync(GameEvent::Resign, context),
        }
        self.update_risk_meter();
        ScreenCommand::None
    }
}
