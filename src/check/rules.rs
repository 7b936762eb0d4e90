//! Every kind of finding. docs/check.md lists them, and a code never changes its meaning.

use super::finding::{Rule, Severity};

const fn error(code: &'static str, fix: &'static str) -> Rule {
    Rule {
        code,
        severity: Severity::Error,
        fix,
    }
}

const fn warning(code: &'static str, fix: &'static str) -> Rule {
    Rule {
        code,
        severity: Severity::Warning,
        fix,
    }
}

pub const MISSING_INDEX: Rule = error(
    "missing-index",
    "Run `llmsgen build`, or name the folder that holds llms.txt with --out.",
);
pub const UNREADABLE_INDEX: Rule = error(
    "unreadable-index",
    "Make it a plain text file inside the folder, and check its permissions.",
);
pub const MISSING_TITLE: Rule = error(
    "missing-title",
    "Begin the file with one line such as \"# Site name\".",
);
pub const EXTRA_TITLE: Rule = error(
    "extra-title",
    "Keep one \"#\" title, and head each section with \"##\".",
);
pub const DUPLICATE_SECTION: Rule = error(
    "duplicate-section",
    "Merge the sections, or rename one: parsers keep only the last.",
);
pub const ITEM_WITHOUT_LINK: Rule = error(
    "item-without-link",
    "Write it as \"- [Title](URL): notes\", with %20 for any space in the URL.",
);
pub const BAD_URL: Rule = error(
    "bad-url",
    "Write a whole URL, or a path from the index's own folder.",
);
pub const DEAD_LINK: Rule = error(
    "dead-link",
    "Correct the link or remove it. If llmsgen wrote this index, build again.",
);
pub const ORPHAN_COPY: Rule = error(
    "orphan-copy",
    "Remove the link and the copy. If llmsgen wrote this index, build again.",
);
pub const BLOCKED_LINK: Rule = error(
    "blocked-link",
    "Remove the link, or change robots.txt. If the index was built with --no-robots or --user-agent, pass that here too.",
);
pub const NOINDEX_LINK: Rule = error(
    "noindex-link",
    "Remove the link, or the page's noindex tag.",
);
pub const WRONG_BASE: Rule = error(
    "wrong-base",
    "Build again with the right --base-url, or pass the index's own base here.",
);
pub const OTHER_BASE: Rule = warning(
    "other-base",
    "If the index is right, pass its base with --base-url. If not, build again.",
);
pub const OUTSIDE_BASE: Rule = warning(
    "outside-base",
    "Put the base URL's path in front of the link's.",
);
pub const LOCAL_LINK: Rule = warning(
    "local-link",
    "Link to the published address. If llmsgen wrote this index, build again with --base-url.",
);
pub const REDIRECT_LINK: Rule = warning("redirect-link", "Link to where the redirect leads.");
pub const DUPLICATE_LINK: Rule = warning("duplicate-link", "Remove one of the two.");
pub const UNLISTED_PAGE: Rule = warning(
    "unlisted-page",
    "Add a link to it, or name it in `exclude` in llms.toml. If llmsgen wrote this index, build again.",
);
pub const MISSING_SUMMARY: Rule = warning(
    "missing-summary",
    "Add a line such as \"> What the site is.\" after the title, or set `summary` in llms.toml.",
);
pub const MISSING_DESCRIPTION: Rule = warning(
    "missing-description",
    "Add \": notes\" after the link. For llmsgen to do so, give the page a meta description, or a [page] table in llms.toml.",
);
pub const ITEM_FORM: Rule = warning("item-form", "Write it as \"- [Title](URL): notes\".");
pub const SUB_HEADING: Rule = warning(
    "sub-heading",
    "Make it a \"##\" section, as the format has no deeper headings.",
);
pub const TEXT_IN_SECTION: Rule = warning(
    "text-in-section",
    "Move it above the first section, as a section holds only a list of links.",
);
pub const EMPTY_SECTION: Rule = warning("empty-section", "Give it a name and links, or remove it.");
pub const NO_LINKS: Rule = warning(
    "no-links",
    "List the site's pages as \"- [Title](URL): notes\" under \"##\" headings.",
);
pub const ENCODING: Rule = warning("encoding", "Save the file as UTF-8.");
pub const MOJIBAKE: Rule = warning(
    "mojibake",
    "Correct the text, in the index or in the page that it came from, and save it as UTF-8.",
);
pub const SIZE: Rule = warning(
    "size",
    "Move sections into nested indexes, as `llmsgen build` does, or raise max_index_chars.",
);
