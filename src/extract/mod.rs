//! A page's tree to facts: its head, links, menus and main content.
