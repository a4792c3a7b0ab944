//! The locations of the config file and the stored data.

use std::fs;
use std::path::{Path, PathBuf};

use directories::ProjectDirs;
use itertools::Itertools;
use jiff::Timestamp;

#[derive(Clone, Debug)]
pub struct AppPaths {
    pub config_file: PathBuf,
    pub data_directory: PathBuf,
}

impl AppPaths {
    /// Returns `None` if `BLOCKWISE_HOME` is unset and the system has no home directory.
    pub fn from_environment() -> Option<Self> {
        let root = std::env::var_os("BLOCKWISE_HOME").filter(|root| !root.is_empty());
        root.map(|root| Self::from_root(Path::new(&root))).or_else(|| {
            let system = ProjectDirs::from("", "", "blockwise")?;
            let config_file = system.config_dir().join("config.toml");
            Some(Self { config_file, data_directory: system.data_dir().into() })
        })
    }

    pub fn from_root(root: &Path) -> Self {
        Self { config_file: root.join("config.toml"), data_directory: root.into() }
    }

    pub fn game_file(&self, started_at: Timestamp) -> PathBuf {
        self.game_file_for_marker(&self.marker_file(started_at))
    }

    pub(super) fn game_file_for_marker(&self, marker_file: &Path) -> PathBuf {
        self.data_directory.join("games").join(marker_file.file_name().unwrap_or_default()).with_extension("game")
    }

    pub(super) fn marker_directory(&self) -> PathBuf {
        self.data_directory.join("runs")
    }

    pub(super) fn marker_file(&self, started_at: Timestamp) -> PathBuf {
        self.marker_directory().join(format_game_id(started_at))
    }

    pub(super) fn history_file(&self) -> PathBuf {
        self.data_directory.join("history.jsonl")
    }

    /// Returns the progress file and its mirror.
    pub(super) fn progress_files(&self) -> [PathBuf; 2] {
        ["progress.jsonl", "progress-mirror.jsonl"].map(|name| self.data_directory.join(name))
    }

    /// The name contains the format version, so that no release overwrites the file of a later one.
    pub(super) fn companion_file(&self) -> PathBuf {
        self.data_directory.join("companion-1.json")
    }

    pub(super) fn key_cache_file(&self) -> PathBuf {
        self.data_directory.join("category-keys.json")
    }

    pub(super) fn practice_directory(&self) -> PathBuf {
        self.data_directory.join("practice")
    }

    pub(super) fn exposure_directory(&self) -> PathBuf {
        self.data_directory.join("exposure")
    }
}

/// Returns a file name that is unique to a game and sorts by start time.
pub(super) fn format_game_id(started_at: Timestamp) -> String {
    started_at.strftime("%Y%m%d-%H%M%S-%N").to_string()
}

/// Returns the entries of `directory` sorted by name, or none if it cannot be read.
pub(super) fn list_files(directory: &Path) -> Vec<PathBuf> {
    fs::read_dir(directory).into_iter().flatten().flatten().map(|entry| entry.path()).sorted().collect()
}

/// Returns an unused path at which to keep the corrupt file `path`.
pub(super) fn find_quarantine_path(path: &Path) -> PathBuf {
    let mut target = path.with_extension("damaged");
    while target.exists() {
        target.add_extension("damaged");
    }
    target
}
