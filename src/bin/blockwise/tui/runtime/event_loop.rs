//! Waits for an event or a deadline, updates the app, and draws.

use std::io;
use std::sync::mpsc::{Receiver, channel};
use std::time::{Duration, Instant};

use blockwise::evaluation::WeightsSource;
use jiff::Timestamp;
use ratatui::layout::Size;

use super::dispatch_message;
use super::worker_pool::WorkerPool;
use crate::import::write_clipboard;
use crate::storage::Storage;
use crate::terminal::{Key, TerminalEvent, TerminalOptions, TerminalSession};
use crate::tui::app::{App, InputEvent, Message};
use crate::tui::context::ClockSnapshot;
use crate::tui::effect::TerminalEffect;
use crate::tui::input::MouseEvent;
use crate::tui::job::JobResult;
use crate::tui::widgets::HitMap;

/// The minimum interval between frames that no input has caused. It is below the interval of an animation.
const MIN_FRAME_INTERVAL: Duration = Duration::from_millis(12);

/// Bounds the wait on exit if the worker thread has panicked.
const EXPORT_TIMEOUT: Duration = Duration::from_secs(30);

/// Everything that wakes the event loop arrives on one channel.
enum RuntimeEvent {
    Terminal(TerminalEvent),
    Job(JobResult),
}

impl From<JobResult> for RuntimeEvent {
    fn from(result: JobResult) -> Self {
        Self::Job(result)
    }
}

struct EventLoop<'a> {
    app: &'a mut App,
    storage: &'a mut Storage,
    workers: WorkerPool<RuntimeEvent>,
    terminal: TerminalSession,
    /// The hit map and the size of the last frame.
    hit_map: HitMap,
    window_size: Option<Size>,
    launch_time: Instant,
    last_frame_time: Duration,
    frame_deadline: Option<Duration>,
    is_running: bool,
}

/// Runs `app` in the terminal until the player quits or the terminal closes.
pub fn run_event_loop(app: &mut App, storage: &mut Storage, weights: WeightsSource) -> io::Result<()> {
    let (sender, receiver) = channel();
    let settings = &app.context().settings;
    let options = TerminalOptions {
        captures_mouse: settings.is_mouse_enabled,
        capabilities: settings.capabilities,
        bound_keys: settings.bindings.list_bound_keys(),
    };
    let terminal_sender = sender.clone();
    let mut event_loop = EventLoop {
        terminal: TerminalSession::start(options, move |event| {
            drop(terminal_sender.send(RuntimeEvent::Terminal(event)))
        })?,
        app,
        storage,
        workers: WorkerPool::new(sender, weights),
        hit_map: HitMap::default(),
        window_size: None,
        launch_time: Instant::now(),
        last_frame_time: Duration::ZERO,
        frame_deadline: None,
        is_running: true,
    };
    let result = event_loop.run_until_quit(&receiver);
    event_loop.finish_exports(&receiver);
    result
}

impl EventLoop<'_> {
    fn run_until_quit(&mut self, receiver: &Receiver<RuntimeEvent>) -> io::Result<()> {
        // The first frame precedes all storage effects. They run with the resize message that it causes.
        self.draw_frame()?;
        while self.is_running {
            self.run_iteration(receiver)?;
        }
        Ok(())
    }

    /// Waits for the exports that are running.
    fn finish_exports(&mut self, receiver: &Receiver<RuntimeEvent>) {
        while self.app.has_pending_export()
            && let Ok(event) = receiver.recv_timeout(EXPORT_TIMEOUT)
        {
            if let RuntimeEvent::Job(result) = event {
                self.record_result_after_quit(result);
            }
        }
    }

    /// Passes `result` to the app, so that it knows whether an export is still running. The effects are discarded.
    fn record_result_after_quit(&mut self, result: JobResult) {
        self.app.handle_message(Message::Job(result), self.app.context().clock);
    }

    fn run_iteration(&mut self, receiver: &Receiver<RuntimeEvent>) -> io::Result<()> {
        let app_deadline = self.app.deadline();
        let first_event = match app_deadline.into_iter().chain(self.frame_deadline).min() {
            Some(deadline) => receiver.recv_timeout(deadline.saturating_sub(self.launch_time.elapsed())).ok(),
            None => receiver.recv().ok(),
        };
        // All queued events share one frame, which also coalesces mouse motion.
        let events: Vec<RuntimeEvent> = first_event.into_iter().chain(receiver.try_iter()).collect();
        for event in events {
            self.handle_event(event)?;
        }
        if app_deadline.is_some_and(|deadline| deadline <= self.launch_time.elapsed()) {
            self.send_message(Message::Tick)?;
        }
        let is_frame_due = self.frame_deadline.is_some_and(|deadline| deadline <= self.launch_time.elapsed());
        if self.is_running && is_frame_due { self.draw_frame() } else { Ok(()) }
    }

    fn handle_event(&mut self, event: RuntimeEvent) -> io::Result<()> {
        let event = match event {
            RuntimeEvent::Job(result) if self.is_running => return self.send_message(Message::Job(result)),
            // A result can follow the quit in one batch of events.
            RuntimeEvent::Job(result) => {
                self.record_result_after_quit(result);
                return Ok(());
            }
            RuntimeEvent::Terminal(event) => event,
        };
        self.frame_deadline = Some(Duration::ZERO);
        let message = match event {
            TerminalEvent::Key { key, is_repeat } => Message::Input(InputEvent::Key { key, is_repeat }),
            TerminalEvent::Mouse { action, position } => {
                Message::Input(InputEvent::Mouse(MouseEvent { action, target: self.hit_map.hit_test(position) }))
            }
            TerminalEvent::Paste(text) => Message::Input(InputEvent::Paste(text)),
            TerminalEvent::SuspendRequested => Key::SUSPEND.into(),
            TerminalEvent::Closed => Key::INTERRUPT.into(),
            TerminalEvent::Resize if self.is_running => return self.draw_frame(),
            TerminalEvent::Continued if self.is_running => return self.terminal.resume_terminal(),
            TerminalEvent::Resize | TerminalEvent::Continued => return Ok(()),
        };
        self.send_message(message)
    }

    /// Executes the effects before the next frame, so that every visible move is already written.
    fn send_message(&mut self, message: Message) -> io::Result<()> {
        if !self.is_running {
            return Ok(());
        }
        self.frame_deadline.get_or_insert(self.last_frame_time + MIN_FRAME_INTERVAL);
        let clock = ClockSnapshot { elapsed: self.launch_time.elapsed(), wall_time: Timestamp::now() };
        for effect in dispatch_message(self.app, message, clock, Some(self.storage), |job| self.workers.submit_job(job))
        {
            match effect {
                TerminalEffect::Quit => self.is_running = false,
                TerminalEffect::Suspend => self.terminal.suspend_process()?,
                TerminalEffect::CopyText(text) => {
                    self.terminal.copy_to_clipboard(&text)?;
                    write_clipboard(text);
                }
            }
        }
        Ok(())
    }

    fn draw_frame(&mut self) -> io::Result<()> {
        // A frame that input has caused does not delay the one with the result of its job.
        if self.frame_deadline.take() != Some(Duration::ZERO) {
            self.last_frame_time = self.launch_time.elapsed();
        }
        let previous_size = self.window_size;
        self.terminal.draw_frame(|frame| {
            self.window_size = Some(frame.area().as_size());
            self.hit_map = self.app.draw_frame(frame);
        })?;
        self.window_size
            .filter(|&size| Some(size) != previous_size)
            .map_or(Ok(()), |size| self.send_message(Message::Resize(size)))
    }
}
