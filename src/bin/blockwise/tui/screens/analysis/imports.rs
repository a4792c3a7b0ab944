//! Loads a position from text, a dropped file, the clipboard or a watched directory.

use std::path::{Path, PathBuf};

use blockwise::engine::TRAY_SIZE;
use blockwise::formats::parse_single_position;
use blockwise::screenshot::ScreenshotReading;

use super::{AnalysisScreen, Focus};
use crate::import::{
    DirectoryWatch, ImportError, ImportedContent, parse_dropped_path, read_clipboard, read_screenshot_file,
};
use crate::storage::DraftPosition;
use crate::tui::context::AppContext;
use crate::tui::job::{JobHandle, JobResult};

type WatchOutput = (DirectoryWatch, Result<Option<ScreenshotReading>, ImportError>);

#[derive(Default)]
pub struct ImportController {
    import_job: Option<JobHandle<Result<ImportedContent, ImportError>>>,
    watch_job: Option<JobHandle<WatchOutput>>,
    watched_directory: Option<PathBuf>,
}

impl ImportController {
    pub fn watched_directory(&self) -> Option<&Path> {
        self.watched_directory.as_deref()
    }

    pub fn start_watch(&mut self, watch: Option<DirectoryWatch>, context: &mut AppContext) {
        self.watched_directory = watch.as_ref().map(|watch| watch.directory.clone());
        self.watch_job = watch.map(|mut watch| {
            context.effects.submit_job(move |job| {
                let result = watch.wait_for_screenshot(|| job.is_canceled());
                (watch, result)
            })
        });
    }

    pub fn request_clipboard(&mut self, context: &mut AppContext) {
        self.import_job = Some(context.effects.submit_job(|_| read_clipboard()));
    }
}

impl AnalysisScreen {
    pub(super) fn handle_import_result(&mut self, result: &mut JobResult, context: &mut AppContext) {
        let watched = result.take_output(&mut self.imports.watch_job).and_then(|(watch, result)| {
            let can_continue = !matches!(result, Err(ImportError::Watch(_)));
            self.imports.start_watch(can_continue.then_some(watch), context);
            result.map(|reading| reading.map(Box::new).map(ImportedContent::Screenshot)).transpose()
        });
        match watched.or_else(|| result.take_output(&mut self.imports.import_job)) {
            Some(Ok(ImportedContent::Screenshot(reading))) => {
                context.notification = None;
                self.load_screenshot(*reading);
            }
            Some(Ok(ImportedContent::Text(text))) => self.load_text(&text, context),
            Some(Err(error)) => context.show_notification(format!("Not read: {error}")),
            None => {}
        }
    }

    /// A screenshot does not show the combo. If its board follows from the plan, the combo is carried through those
    /// moves. Otherwise it is kept.
    pub(super) fn load_screenshot(&mut self, reading: ScreenshotReading) {
        let ScreenshotReading { position, uncertain_cells, uncertain_slots } = reading;
        let moves = self.planned_moves().to_vec();
        let played_count =
            moves.iter().rposition(|step| step.board_after == position.board).map_or(0, |index| index + 1);
        let is_unchanged =
            position.to_tray() == self.editor.to_state().tray && position.board == self.editor.content.grids[0];
        self.editor
            .begin_edit()
            .apply_moves(moves[..if is_unchanged { 0 } else { played_count }].iter().map(|step| step.placement));
        let DraftPosition { combo, has_cleared_line, .. } = self.editor.content;
        let (piece_count, draft) = (position.pieces().len(), DraftPosition::from(&position));
        let has_cleared_line = has_cleared_line && (1..TRAY_SIZE).contains(&piece_count);
        let is_tray_pending = piece_count == 0;
        self.editor.content =
            DraftPosition { combo, has_cleared_line, is_tray_pending, uncertain_cells, uncertain_slots, ..draft };
        self.focus = Focus::BEST_PLAN;
    }

    /// Accepts a position, the path of a screenshot, or a number for the combo. Typed text is kept if it is invalid,
    /// so that the player can correct it.
    pub(super) fn load_text(&mut self, text: &str, context: &mut AppContext) {
        // Terminals send the line breaks of a paste as carriage returns.
        match parse_single_position(&text.replace("\r\n", "\n").replace('\r', "\n")) {
            Ok(position) if position.pieces().len() > TRAY_SIZE => {
                return context.show_notification("This board takes three pieces; `blockwise solve` takes twelve.");
            }
            Ok(position) => self.editor.begin_edit().content = (&position).into(),
            Err(_) if let Ok(combo) = text.trim().parse::<u16>() => {
                self.editor.begin_edit().content.combo = combo.into()
            }
            Err(_) if let Some(path) = parse_dropped_path(text) => {
                let job = context
                    .effects
                    .submit_job(move |_| Ok(ImportedContent::Screenshot(read_screenshot_file(&path)?.into())));
                self.imports.import_job = Some(job);
            }
            Err(error) => return context.show_notification(format!("Not a position: {error}")),
        }
        (self.focus, context.notification) = (self.get_default_focus(), None);
    }
}
