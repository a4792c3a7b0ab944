//! A temporary `BLOCKWISE_HOME`, and commands that use it.

use std::fs;
use std::path::Path;
use std::process::Command;

use tempfile::TempDir;

use crate::pty::Pty;

pub const BINARY: &str = env!("CARGO_BIN_EXE_blockwise");

pub struct HomeFixture(TempDir);

impl HomeFixture {
    pub fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    pub fn from_config(text: &str) -> Self {
        let home = Self::new();
        fs::write(home.path().join("config.toml"), text).unwrap();
        home
    }

    pub fn path(&self) -> &Path {
        self.0.path()
    }

    /// The command inherits only `PATH` from the environment.
    pub fn make_command(&self, program: &str, arguments: &[&str]) -> Command {
        let mut command = Command::new(program);
        command.args(arguments).current_dir(self.path()).env_clear();
        command.env("PATH", std::env::var_os("PATH").unwrap_or_default());
        command.env("HOME", self.path()).env("BLOCKWISE_HOME", self.path());
        command.envs([("TERM", "xterm-256color"), ("LANG", "C.UTF-8")]);
        command
    }

    pub fn spawn_game(&self, arguments: &[&str]) -> Pty {
        Pty::spawn_process(self.make_command(BINARY, arguments))
    }

    pub fn run_json(&self, subcommand: &str) -> serde_json::Value {
        let output = self.make_command(BINARY, &[subcommand, "--json"]).output().unwrap();
        assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
        serde_json::from_slice(&output.stdout).unwrap()
    }
}
