//! Runs what the manual shows. docs/testing.md says how.
#![cfg(unix)]

#[path = "../common/mod.rs"]
mod common;

mod blocks;
mod inline;
mod links;
mod recipes;
mod servers;
mod terminal;
