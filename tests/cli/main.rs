//! The commands that open no screen, run through the binary.

mod bench;
mod fixture;
mod flags;
mod lab;
mod output_files;
mod process;
mod review;
mod sim;
mod solve;
mod solve_image;
mod stages;
