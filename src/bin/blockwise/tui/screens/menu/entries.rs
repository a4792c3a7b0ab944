//! The entries of the home screen. Modes come from [`MODES`]; a new screen is registered in [`list_entries`].

use blockwise::engine::DealerKind;
use blockwise::game::mode::{MODES, ModeDefinition, ModeOptions, ModeParameters, SHARED, TUTORIAL, TraySource};
use blockwise::game::{Difficulty, GameConfig, Mode};
use strum::{EnumCount, IntoStaticStr, VariantArray};

use super::progress::ProgressKind;
use crate::config::KeyAction;
use crate::text::format::format_count;
use crate::tui::context::AppContext;
use crate::tui::screens::analysis::AnalysisScreen;
use crate::tui::screens::deal_info::DealInfoScreen;
use crate::tui::screens::game_list::GameListScreen;
use crate::tui::screens::replay::ReplayScreen;
use crate::tui::screens::screen::ScreenFactory;
use crate::tui::screens::statistics::StatisticsScreen;
use crate::tui::screens::{DailyScreen, GameScreen, MapScreen};

/// Game configs with their labels, of which the player selects one. The seeds are placeholders.
pub struct ConfigChoice {
    pub options: Vec<(String, GameConfig)>,
    pub selected_index: usize,
}

pub enum MenuAction {
    Close,
    ForwardToGame(KeyAction),
    Open(ScreenFactory),
    Play(ConfigChoice),
    Watch(ConfigChoice),
    Tutorial,
    Puzzles,
    Practice,
    CycleTheme,
    CycleCharset,
    ToggleAnimation,
    Quit,
}

#[derive(Clone, Copy, PartialEq, Eq, EnumCount, IntoStaticStr)]
pub enum MenuGroup {
    Play,
    Settings,
    Learn,
    Tools,
}

pub struct MenuEntry {
    pub group: MenuGroup,
    pub title: &'static str,
    pub summary: &'static str,
    pub action: MenuAction,
    pub progress: ProgressKind,
}

impl MenuGroup {
    fn create_entry(self, title: &'static str, summary: &'static str, action: MenuAction) -> MenuEntry {
        MenuEntry { group: self, title, summary, action, progress: ProgressKind::None }
    }
}

impl MenuEntry {
    fn with_progress(self, progress: ProgressKind) -> Self {
        Self { progress, ..self }
    }
}

/// Returns the entries in the order of their groups.
pub fn list_entries(game: &dyn GameScreen, context: &AppContext) -> Vec<MenuEntry> {
    use MenuAction::{ForwardToGame, Open};
    use MenuGroup::{Learn, Play, Settings, Tools};
    let (state, options) = (game.player_state(), context.clock.to_mode_options());
    let score = state.map_or(ProgressKind::None, |state| ProgressKind::CurrentScore(state.score_state.score));
    let mut entries = vec![Play.create_entry("Continue", "back to the board", MenuAction::Close).with_progress(score)];
    if !game.is_over() && state.is_some_and(|state| state.has_no_legal_move() && state.revive_count > 0) {
        entries.push(Play.create_entry("Revive", "take the revive on offer", ForwardToGame(KeyAction::Revive)));
        entries.push(Play.create_entry("End the run", "decline the revive", ForwardToGame(KeyAction::Resign)));
    }
    entries.push(Play.create_entry("New game", "start this mode afresh", ForwardToGame(KeyAction::NewGame)));
    entries.extend(MODES.iter().filter(|&&mode| mode != &TUTORIAL).map(|mode| {
        let create_entry = |action| Play.create_entry(mode.title, mode.summary, action);
        match mode.default_parameters {
            ModeParameters::Stage { .. } => create_entry(Open(|_, context| Box::new(MapScreen::new(None, context))))
                .with_progress(ProgressKind::Stars),
            ModeParameters::Date(_) => {
                create_entry(Open(|_, context| Box::new(DailyScreen::new(context)))).with_progress(ProgressKind::Streak)
            }
            _ => create_entry(MenuAction::Play(list_mode_variants(mode, options))),
        }
    }));
    let open_analysis = Open(|_, context| Box::new(AnalysisScreen::from_last_position(context)));
    let open_companion = Open(|_, context| Box::new(AnalysisScreen::create_companion(None, None, context)));
    let open_replay = Open(|game, _| Box::new(ReplayScreen::new(game.to_game(), 0)));
    let open_games = Open(|_, context| Box::new(GameListScreen::new(context)));
    let open_statistics = Open(|_, context| Box::new(StatisticsScreen::new(context)));
    let open_deal_info = Open(|game, _| Box::new(DealInfoScreen::new(game)));
    entries.extend([
        Settings.create_entry("Theme", "the colors", MenuAction::CycleTheme),
        Settings.create_entry("Glyphs", "blocks or ASCII", MenuAction::CycleCharset),
        Settings.create_entry("Animation", "all motion", MenuAction::ToggleAnimation),
        Learn.create_entry(TUTORIAL.title, TUTORIAL.summary, MenuAction::Tutorial).with_progress(ProgressKind::Lessons),
        Learn
            .create_entry("Puzzles", "one tray, near your rating", MenuAction::Puzzles)
            .with_progress(ProgressKind::Rating),
        Learn
            .create_entry("Practice", "retry what you missed", MenuAction::Practice)
            .with_progress(ProgressKind::DueCount),
        (Learn.create_entry("Review", "grade this game's trays", ForwardToGame(KeyAction::Review)))
            .with_progress(ProgressKind::LastAccuracy),
        Learn.create_entry("Watch", "let the bots play", MenuAction::Watch(list_watch_variants())),
        Tools.create_entry("Companion", "solve your phone's game", open_companion),
        Tools.create_entry("Analysis board", "solve any position", open_analysis),
        Tools.create_entry("Replay", "step through this game", open_replay),
        Tools.create_entry("Games", "resume, replay or export", open_games).with_progress(ProgressKind::GameCount),
        Tools
            .create_entry("Statistics", "records and trends", open_statistics)
            .with_progress(ProgressKind::MedianLength),
        Tools.create_entry("Fair dealing", "the seed and the odds", open_deal_info),
        Tools.create_entry("Help", "rules and keys", ForwardToGame(KeyAction::Help)),
        Tools.create_entry("Quit", "the game is saved", MenuAction::Quit),
    ]);
    entries
}

/// Returns one option for each value of the mode's parameter, or of its dealer. The mode's default is selected.
fn list_mode_variants(definition: &'static ModeDefinition, defaults: ModeOptions) -> ConfigChoice {
    let build_option =
        |label: String, options: ModeOptions| Some((label, GameConfig::new(Mode::new(definition, options).ok()?, 0)));
    let options: Vec<_> = match (definition.default_parameters, definition.tray_source) {
        (ModeParameters::Opponent { .. }, _) => (Difficulty::VARIANTS.iter())
            .filter_map(|&difficulty| {
                build_option(difficulty.to_string(), ModeOptions { difficulty: Some(difficulty), ..defaults })
            })
            .collect(),
        (ModeParameters::SharedBoard { .. }, _) => (1..=ModeParameters::MAX_BOT_COUNT)
            .filter_map(|count| {
                build_option(format_count(count, "bot"), ModeOptions { bot_count: Some(count), ..defaults })
            })
            .collect(),
        (_, TraySource::Adversarial) => {
            [("no preview", DealerKind::Adversarial), ("with preview", DealerKind::AdversarialWithPreview)]
                .into_iter()
                .filter_map(|(label, dealer)| {
                    let (label, mut config) = build_option(label.into(), defaults)?;
                    config.rules.supply.dealer = dealer;
                    Some((label, config))
                })
                .collect()
        }
        (_, TraySource::Random) => Vec::from_iter(build_option(String::new(), defaults)),
    };
    let selected_index =
        options.iter().position(|(_, config)| config.mode.parameters() == definition.default_parameters);
    ConfigChoice { options, selected_index: selected_index.unwrap_or(0) }
}

fn list_watch_variants() -> ConfigChoice {
    let shared_mode = Mode::new(&SHARED, ModeOptions { bot_count: Some(3), ..ModeOptions::default() });
    let modes = [Mode::default()].into_iter().chain(shared_mode);
    ConfigChoice {
        options: modes.map(|mode| (mode.definition().title.to_lowercase(), GameConfig::new(mode, 0))).collect(),
        selected_index: 0,
    }
}
