//! Runs the app with real storage, no threads, and a clock that the test advances.

use std::time::Duration;

use blockwise::adventure::ADVENTURE_COURSE;
use blockwise::bot::{Bot, BotKind};
use blockwise::engine::Rules;
use blockwise::evaluation::WeightsSource;
use blockwise::game::mode::{ModeDefinition, ModeOptions, SHARED, VERSUS};
use blockwise::game::stage::StageFile;
use blockwise::game::{Difficulty, Game, GameConfig, GameHeader, GameState, Mode, PlayerKind, SoloGame};
use blockwise::simulation::Simulator;
use jiff::Timestamp;
use ratatui::buffer::Buffer;
use ratatui::layout::{Position, Rect};
use tempfile::TempDir;

use crate::config::Settings;
use crate::storage::{AppPaths, Storage};
use crate::terminal::{Key, MouseAction, TerminalCapabilities};
use crate::tui::app::{InputEvent, Message};
use crate::tui::effect::TerminalEffect;
use crate::tui::input::MouseEvent;
use crate::tui::job::Job;
use crate::tui::runtime::dispatch_message;
use crate::tui::widgets::HitMap;
use crate::tui::{App, AppContext, ClockSnapshot, SaveState};

pub const EMPTY_BOARD: &str = "......../......../......../......../......../......../......../........";
/// No two empty cells are adjacent, so only single cells fit.
pub const CHECKERBOARD: &str = "x.x.x.x./.x.x.x.x/x.x.x.x./.x.x.x.x/x.x.x.x./.x.x.x.x/x.x.x.x./.x.x.x.x";
/// The 1×4 fits only after the single cell has cleared the top row at h1.
pub const CLEAR_REQUIRED_POSITION: &str =
    "xxxxxxx./x.x.x.xx/.x.x.x.x/x.x.x.x./.x.x.x.x/x.x.x.x./.x.x.x.x/x.x.x.x. x xxxx";
/// 2027-01-15 08:00 UTC.
pub const START_TIME: Timestamp = Timestamp::constant(1_800_000_000, 0);

pub fn make_config(definition: &'static ModeDefinition, seed: u64) -> GameConfig {
    let options = ClockSnapshot { wall_time: START_TIME, ..ClockSnapshot::default() }.to_mode_options();
    GameConfig::new(Mode::new(definition, options).unwrap(), seed)
}

pub fn make_versus_config(difficulty: Difficulty) -> GameConfig {
    GameConfig::new(Mode::new(&VERSUS, ModeOptions { difficulty: Some(difficulty), ..Default::default() }).unwrap(), 1)
}

pub fn make_shared_config(bot_count: u8) -> GameConfig {
    GameConfig::new(Mode::new(&SHARED, ModeOptions { bot_count: Some(bot_count), ..Default::default() }).unwrap(), 1)
}

/// Returns a stage with gems and ice that has the number 1.
pub fn make_stage_config() -> GameConfig {
    let text = r#"
        name = "Test"
        text = "Press {hint} for a plan."
        goal = { gems = 3 }
        moves = 9
        par = 3
        gem_percent = 50
        trays = ["xx xxxx xx"]
        board = "22@*gg../......../......../......../......../......../..*...../........"
    "#;
    let mode = ADVENTURE_COURSE.load_stage(1).unwrap().mode;
    GameConfig { mode, ..toml::from_str::<StageFile>(text).unwrap().config }
}

pub fn make_game(config: GameConfig, player: PlayerKind) -> Game {
    Game::new(GameHeader::new(config, player, START_TIME)).unwrap()
}

/// Plays a game with the classic rules to its end. It started one day before [`START_TIME`].
pub fn simulate_game(bot: BotKind, config: GameConfig) -> Game {
    let seed = config.seed;
    let mut game =
        Game::new(GameHeader::new(config, PlayerKind::Unassisted, START_TIME - Duration::from_hours(24))).unwrap();
    let simulator = Simulator { revive_count: 2, ..Simulator::new(Rules::classic()) };
    simulator.trace_game(&Bot::from(bot), seed, |step| game.apply_event(step.event).unwrap()).unwrap();
    game
}

pub struct AppHarness {
    pub app: App,
    pub storage: Storage,
    _directory: TempDir,
    /// While true, jobs accumulate in `pending_jobs`.
    pub defers_jobs: bool,
    pub pending_jobs: Vec<Job>,
    pub has_quit: bool,
    /// The text that was last sent to the clipboard.
    pub copied_text: Option<String>,
    clock: ClockSnapshot,
}

impl AppHarness {
    pub fn new(config: GameConfig) -> Self {
        Self::from_game(make_game(config, PlayerKind::Unassisted))
    }

    pub fn start_classic() -> Self {
        Self::new(GameConfig::new(Mode::default(), 1))
    }

    pub fn from_position(position: &str) -> Self {
        Self::new(GameConfig { start: Some(position.parse().unwrap()), ..GameConfig::new(Mode::default(), 1) })
    }

    pub fn from_game(game: Game) -> Self {
        let directory = TempDir::new().unwrap();
        let paths = AppPaths::from_root(&directory.path().join("home"));
        Self::from_parts(game, paths, directory)
    }

    /// Opens `game` in a second process that shares this one's data directory.
    pub fn open_second_window(&self, game: Game) -> Self {
        Self::from_parts(game, self.storage.paths().unwrap().clone(), TempDir::new().unwrap())
    }

    fn from_parts(game: Game, paths: AppPaths, directory: TempDir) -> Self {
        let settings =
            Settings { bot: BotKind::Planner, ..Settings::load_settings(None, TerminalCapabilities::FULL).unwrap() };
        let clock = ClockSnapshot { elapsed: Duration::ZERO, wall_time: START_TIME };
        let mut harness = Self {
            app: App::new(AppContext::new(settings, clock, 1), game, SaveState::Pending),
            storage: Storage::new(Some(paths), directory.path().into()),
            _directory: directory,
            defers_jobs: false,
            pending_jobs: vec![],
            has_quit: false,
            copied_text: None,
            clock,
        };
        harness.send_message(Message::Tick);
        harness
    }

    pub fn send_message(&mut self, message: Message) -> &mut Self {
        self.clock.wall_time += Duration::from_millis(1);
        let effects = dispatch_message(&mut self.app, message, self.clock, Some(&mut self.storage), |job| {
            self.pending_jobs.push(job)
        });
        self.has_quit |= effects.contains(&TerminalEffect::Quit);
        if let Some(TerminalEffect::CopyText(text)) = effects.last() {
            self.copied_text = Some(text.clone());
        }
        if !self.defers_jobs {
            self.run_pending_jobs();
        }
        self
    }

    pub fn run_pending_jobs(&mut self) {
        for job in std::mem::take(&mut self.pending_jobs) {
            if let Some(result) = job.run_job(&WeightsSource::default()) {
                self.send_message(Message::Job(result));
            }
        }
    }

    /// `names` are key names separated by spaces.
    pub fn press_keys(&mut self, names: &str) -> &mut Self {
        names.split(' ').for_each(|name| _ = self.send_message(name.parse::<Key>().unwrap().into()));
        self
    }

    /// Presses Enter often enough to reach a position without a legal move.
    pub fn play_until_blocked(&mut self) -> &mut Self {
        self.press_keys(&["enter"; 80].join(" "))
    }

    pub fn paste_text(&mut self, text: &str) -> &mut Self {
        self.send_message(Message::Input(InputEvent::Paste(text.into())))
    }

    pub fn advance_clock(&mut self, milliseconds: u64) -> &mut Self {
        let end_time = self.clock.elapsed + Duration::from_millis(milliseconds);
        while let Some(deadline) =
            self.app.deadline().filter(|&deadline| deadline <= end_time && self.clock.elapsed < end_time)
        {
            self.clock.elapsed = deadline.max(self.clock.elapsed + Duration::from_millis(1));
            self.send_message(Message::Tick);
        }
        self.clock.elapsed = end_time;
        self.send_message(Message::Tick)
    }

    pub fn advance_wall_time(&mut self, duration: Duration) -> &mut Self {
        self.clock.wall_time += duration;
        self.send_message(Message::Tick)
    }

    /// Plays hinted moves, and takes each revive, until the game in play ends.
    pub fn play_hinted_moves(&mut self) -> &mut Self {
        while !self.app.to_game().is_over() {
            self.press_keys(if self.state().has_no_legal_move() { "r" } else { "h enter" });
        }
        self
    }

    /// Presses and releases the button on the first occurrence of `text`.
    pub fn click_text(&mut self, text: &str) -> &mut Self {
        self.drag_mouse(&[self.find_text(text)])
    }

    pub fn send_mouse(&mut self, action: MouseAction, (x, y): (u16, u16)) -> &mut Self {
        let target = self.render_frame(80, 24).1.hit_test(Position::new(x, y));
        self.send_message(Message::Input(InputEvent::Mouse(MouseEvent { action, target })))
    }

    /// Presses at the first of `points`, drags through the others, and releases at the last.
    pub fn drag_mouse(&mut self, points: &[(u16, u16)]) -> &mut Self {
        self.send_mouse(MouseAction::Press, points[0]);
        points[1..].iter().for_each(|&point| _ = self.send_mouse(MouseAction::Drag, point));
        self.send_mouse(MouseAction::Release, points[points.len() - 1])
    }

    /// Opens the menu from the game, and clicks the entry with this `title`.
    pub fn select_menu_item(&mut self, title: &str) -> &mut Self {
        if self.render_text().contains("Esc hide") {
            self.press_keys("esc");
        }
        let point = self.press_keys("esc").find_text(title);
        self.send_mouse(MouseAction::Press, point)
    }

    /// Returns the column and the row of the first occurrence of `text` below the title.
    pub fn find_text(&self, text: &str) -> (u16, u16) {
        let screen = self.render_text();
        let find_in_row = |(y, row): (u16, &str)| Some((row[..row.find(text)?].chars().count() as u16, y));
        (0..).zip(screen.lines()).skip(1).find_map(find_in_row).expect(text)
    }

    pub fn settings_mut(&mut self) -> &mut Settings {
        &mut self.app.context.settings
    }

    pub fn solo_game(&self) -> SoloGame {
        let Game::Solo(game) = self.app.to_game() else { panic!("expected a solo game") };
        *game
    }

    pub fn state(&self) -> GameState {
        *self.solo_game().player_log().state()
    }

    pub fn player(&self) -> PlayerKind {
        self.app.to_game().header().player
    }

    pub fn render_frame(&self, width: u16, height: u16) -> (Buffer, HitMap) {
        let mut buffer = Buffer::empty(Rect::new(0, 0, width, height));
        let hit_map = self.app.draw_buffer(&mut buffer).hit_map;
        (buffer, hit_map)
    }

    pub fn render_text_at(&self, width: u16, height: u16) -> String {
        let (buffer, _) = self.render_frame(width, height);
        buffer
            .content
            .chunks(width.max(1).into())
            .map(|row| row.iter().map(|cell| cell.symbol()).collect::<String>() + "\n")
            .collect()
    }

    pub fn render_text(&self) -> String {
        self.render_text_at(80, 24)
    }

    #[track_caller]
    pub fn assert_screen_contains(&mut self, text: &str) -> &mut Self {
        assert!(self.render_text().contains(text), "expected {text:?} in\n{}", self.render_text());
        self
    }

    #[track_caller]
    pub fn assert_screen_lacks(&mut self, text: &str) -> &mut Self {
        assert!(!self.render_text().contains(text), "unexpected {text:?} in\n{}", self.render_text());
        self
    }
}

/// Starts a game in which no piece fits.
pub fn start_blocked_game() -> AppHarness {
    AppHarness::from_position(&format!("{CHECKERBOARD} xx xxx/xxx/xxx"))
}

/// Misplaces the single cell of [`CLEAR_REQUIRED_POSITION`], and declines the revive.
pub fn play_avoidable_loss() -> AppHarness {
    let mut harness = AppHarness::from_position(CLEAR_REQUIRED_POSITION);
    harness.press_keys("enter e").assert_screen_contains("Game over");
    harness
}
