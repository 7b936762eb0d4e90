//! Makes a built static site readable by language models.
#![allow(dead_code, unused_imports)]

mod config;
mod error;
mod extract;
mod html;
mod limits;
mod markdown;
mod output;
mod site;

pub use config::{Config, CopyNames, Format, Link, Order, PageOverride, Section};
pub use error::{Error, ErrorKind, Result};
