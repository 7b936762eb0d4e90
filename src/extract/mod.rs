//! A page's tree to facts: its head, links, menus and main content.

mod breadcrumbs;
mod chrome;
mod class_names;
mod content;
mod date;
mod excerpt;
mod facts;
mod head;
mod labels;
mod lead;
mod links;
mod menu;
mod passages;
mod sentences;
mod shape;
mod text;
mod theme;
mod weights;

pub use chrome::style_hides;
pub use class_names::{find_word, has_word};
pub use content::{Content, ContentRules};
pub use date::Date;
pub use facts::{Facts, PageContext, Redirect};
pub use head::Head;
pub use lead::DESCRIPTION_CHARS;
pub use links::{PageId, Target};
pub use menu::{Menu, MenuItem};
pub use sentences::cut;
pub use shape::Shape;
pub use text::{letters, one_line};
pub use theme::{Theme, ThemeSample};
