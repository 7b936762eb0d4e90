//! A page's tree to facts: its head, links, menus and main content.

mod chrome;
mod class_names;
mod content;
mod text;
mod theme;
mod weights;

pub use chrome::style_hides;
pub use class_names::{find_word, has_word};
pub use content::{Content, ContentRules};
pub use text::one_line;
pub use theme::{Theme, ThemeSample};
