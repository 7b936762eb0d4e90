//! Every kind of finding. docs/check.md lists them, and a code never changes its meaning.

use super::finding::{Rule, Severity};
use crate::diagnostics::warning::FindingCode;

macro_rules! rules {
    ($($name:ident $severity:ident $code:ident $fix:literal)*) => {
        $(pub const $name: Rule = Rule { code: FindingCode::$code.into_str(), severity: Severity::$severity, fix: $fix };)*
    };
}

rules! {
    MISSING_INDEX Error MissingIndex
        "Run `llmsgen build`, or name the folder that holds llms.txt with --out."
    UNREADABLE_INDEX Error UnreadableIndex
        "Make it a plain text file inside the folder, and check its permissions."
    MISSING_TITLE Error MissingTitle
        "Begin the file with one line such as \"# Site name\"."
    EXTRA_TITLE Warning ExtraTitle
        "Keep one \"#\" title, and head each section with \"##\"."
    DUPLICATE_SECTION Error DuplicateSection
        "Merge the sections, or rename one: parsers keep only the last."
    ITEM_WITHOUT_LINK Warning ItemWithoutLink
        "Write it as \"- [Title](URL): notes\", or move it above the first section."
    BAD_URL Error BadUrl
        "Write a whole URL, or a path from the index's own folder, with %20 for any space."
    DEAD_LINK Error DeadLink
        "Correct the link or remove it. If llmsgen wrote this index, build again."
    ORPHAN_COPY Error OrphanCopy
        "Remove the link and the copy. If llmsgen wrote this index, build again."
    BLOCKED_LINK Error BlockedLink
        "Remove the link, or change robots.txt. If the index was built with --no-robots or --user-agent, pass that here too."
    NOINDEX_LINK Error NoindexLink
        "Remove the link, or the page's noindex. If the index was built with --list-noindex, pass that here too."
    PROTECTED_LINK Error ProtectedLink
        "Remove the link, as readers cannot follow it."
    HELD_BACK_LINK Error HeldBackLink
        "Remove the link, or stop holding the page back. If the index was built with --list-drafts, pass that here too."
    WRONG_BASE Error WrongBase
        "Build again with the right --base-url, or pass the index's own base here."
    OTHER_BASE Warning OtherBase
        "If the index is right, pass its base with --base-url. If not, build again."
    OUTSIDE_BASE Warning OutsideBase
        "Put the base URL's path in front of the link's."
    LOCAL_LINK Warning LocalLink
        "Link to the published address. If llmsgen wrote this index, build again with --base-url."
    REDIRECT_LINK Warning RedirectLink
        "Link to where the redirect leads."
    DUPLICATE_LINK Warning DuplicateLink
        "Remove one of the two."
    UNLISTED_PAGE Warning UnlistedPage
        "Add a link to it, or name it in `exclude` in llms.toml. If llmsgen wrote this index, build again."
    MISSING_SUMMARY Warning MissingSummary
        "Add a line such as \"> What the site is.\" after the title, or set `summary` in llms.toml."
    MISSING_DESCRIPTION Warning MissingDescription
        "Add \": notes\" after the link. For llmsgen to do so, give the page a meta description, or a [page] table in llms.toml."
    ITEM_FORM Warning ItemForm
        "Write it as \"- [Title](URL): notes\"."
    SUB_HEADING Warning SubHeading
        "Make it a \"##\" section, as the format has no deeper headings."
    TEXT_IN_SECTION Warning TextInSection
        "Move it above the first section. A section holds only an opening paragraph and a list of links."
    EMPTY_SECTION Warning EmptySection
        "Give it a name and links, or remove it."
    NO_LINKS Warning NoLinks
        "List the site's pages as \"- [Title](URL): notes\" under \"##\" headings."
    ENCODING Warning Encoding
        "Save the file as UTF-8."
    MOJIBAKE Warning Mojibake
        "Correct the text, in the index or in the page that it came from, and save it as UTF-8."
    SIZE Warning Size
        "Move sections into nested indexes, as `llmsgen build` does, or raise max_index_chars."
}
