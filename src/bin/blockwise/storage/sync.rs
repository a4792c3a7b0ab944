//! Flushes written files to the disk on a background thread.

use std::collections::BTreeSet;
use std::fs::File;
use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, Receiver, Sender};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};
use std::{io, iter};

/// The time for which requests are collected before they are synced together.
const BATCH_DELAY: Duration = Duration::from_millis(400);
/// A new file can create its directory, the data directory and that directory's parent.
const NEW_ANCESTOR_COUNT: usize = 4;

type SyncFunction = fn(&Path) -> io::Result<()>;

/// The thread starts with the first request, and blocks while there is none.
pub(super) struct BackgroundSync {
    sync_function: SyncFunction,
    worker: Option<(Sender<PathBuf>, JoinHandle<()>)>,
    failure_sender: Sender<PathBuf>,
    failure_receiver: Receiver<PathBuf>,
}

impl BackgroundSync {
    pub fn new(sync_function: SyncFunction) -> Self {
        let (failure_sender, failure_receiver) = mpsc::channel();
        Self { sync_function, worker: None, failure_sender, failure_receiver }
    }

    /// Requests a sync of the content of `path`.
    pub fn schedule_file(&mut self, path: &Path) {
        if self.worker.is_none() {
            let (sender, requests) = mpsc::channel();
            let (sync_function, failures) = (self.sync_function, self.failure_sender.clone());
            let builder = thread::Builder::new().name("sync".into());
            let thread = builder.spawn(move || process_requests(&requests, sync_function, &failures));
            self.worker = thread.ok().map(|thread| (sender, thread));
        }
        if let Some((sender, _)) = &self.worker {
            sender.send(path.into()).ok();
        }
    }

    /// Requests a sync of `path` and of the directory entries that lead to it.
    pub fn schedule_new_file(&mut self, path: &Path) {
        let path = std::path::absolute(path).unwrap_or_else(|_| path.into());
        path.ancestors().take(1 + NEW_ANCESTOR_COUNT).for_each(|ancestor| self.schedule_file(ancestor));
    }

    /// Returns the paths whose sync has failed since the last call.
    pub fn take_failed_paths(&self) -> Vec<PathBuf> {
        self.failure_receiver.try_iter().collect()
    }

    /// Performs all requests without delay, and returns when they are done.
    pub fn wait_until_synced(&mut self) {
        if let Some((sender, thread)) = self.worker.take() {
            drop(sender);
            thread.join().ok();
        }
    }
}

impl Drop for BackgroundSync {
    fn drop(&mut self) {
        self.wait_until_synced();
    }
}

fn process_requests(requests: &Receiver<PathBuf>, sync_function: SyncFunction, failures: &Sender<PathBuf>) {
    while let Ok(first_path) = requests.recv() {
        let deadline = Instant::now() + BATCH_DELAY;
        let later_paths =
            iter::from_fn(|| requests.recv_timeout(deadline.checked_duration_since(Instant::now())?).ok());
        let paths: BTreeSet<PathBuf> = later_paths.chain([first_path]).collect();
        for path in paths.into_iter().filter(|path| sync_function(path).is_err()) {
            failures.send(path).ok();
        }
    }
}

/// Syncs a file or a directory. Succeeds if the file system does not support that.
pub(super) fn sync_path(path: &Path) -> io::Result<()> {
    // Windows syncs only a handle with write access, and Unix opens a directory only without it.
    match File::options().read(true).write(cfg!(windows)).open(path)?.sync_all() {
        Err(error) if matches!(error.kind(), io::ErrorKind::InvalidInput | io::ErrorKind::Unsupported) => Ok(()),
        result => result,
    }
}
