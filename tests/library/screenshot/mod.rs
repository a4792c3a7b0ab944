//! The screenshot reader, on images that the tests draw.

mod drawing;
mod files;
mod positions;
mod refusals;
