//! A page's content to Markdown.
