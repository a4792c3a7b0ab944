//! The `blockwise` binary in a pseudoterminal.

#![cfg(unix)]

mod companion;
mod fixture;
mod input;
mod job_control;
mod lifecycle;
mod output;
mod progression;
mod pty;
mod saves;
