//! Every sign of a page's role. Each has a row of the same name in `weights.toml`.

use super::evidence::Evidence;
use super::survey::{FEW_LINES, ONE_LINE, ONE_PARAGRAPH, is_taxonomy_name, top_folder};
use crate::project::Kind;
use crate::site::Page;
use crate::text::{Date, holds_phrase, is_among, is_phrase};
use crate::util::paths::{folder_of, name_of, parent_of};
use crate::vocab::{Phrase, names};

pub struct Sign {
    pub name: &'static str,
    /// For `explain`.
    pub words: &'static str,
    pub holds: fn(&Evidence<'_>) -> bool,
}

const fn sign(name: &'static str, words: &'static str, holds: fn(&Evidence<'_>) -> bool) -> Sign {
    Sign { name, words, holds }
}

pub const SIGNS: &[Sign] = &[
    // What it says.
    sign("blank", "it says nothing but its title", |it| {
        it.says_nothing()
    }),
    sign("no-prose", "it has no sentence of its own", |it| {
        it.own == 0
    }),
    sign("one-line", "it has a line of prose at most", |it| {
        it.own < ONE_LINE
    }),
    sign("few-lines", "it has a few lines of prose at most", |it| {
        it.own < FEW_LINES
    }),
    sign("one-paragraph", "it has a paragraph at most", |it| {
        it.own < ONE_PARAGRAPH
    }),
    sign("long", "it has paragraphs of its own", |it| {
        it.own >= ONE_PARAGRAPH
    }),
    sign("intro", "it opens with words of its own", |it| {
        it.shape.introduction > 0 && !it.opens_with_excerpt
    }),
    sign(
        "long-intro",
        "it opens with several lines of its own",
        |it| it.shape.introduction >= FEW_LINES && !it.opens_with_excerpt,
    ),
    // Dates and counts stand beside the links of a list, and more than that is data.
    sign(
        "data",
        "it has many short entries that are no links",
        |it| {
            it.shape.scraps
                > if it.links == 1 {
                    ONE_LINE / 2 + it.shape.teasers
                } else {
                    ONE_LINE + 2 * it.of_others
                }
        },
    ),
    sign("code", "it has code", |it| it.shape.code > 0),
    sign("all-code", "it is all code", |it| {
        it.own < ONE_LINE
            && it.shape.code > 4 * (it.shape.scraps + it.shape.link_text)
            && it.facts.opening.leads.is_empty()
    }),
    sign("table", "it has a table", |it| it.shape.has_data_table),
    sign(
        "media",
        "it shows a picture or a video, and no list",
        |it| it.shape.has_media && it.links <= 1 && it.shape.teasers == 0,
    ),
    sign("form", "it has a form", |it| it.shape.has_input),
    sign(
        "placeholder",
        "it says that it is yet to be written",
        |it| it.facts.opening.is_placeholder || it.is_titled(Phrase::Placeholder),
    ),
    sign(
        "default-page",
        "a generator or a server wrote it for want of another",
        |it| {
            it.page.date.is_none()
                && it.own < ONE_PARAGRAPH
                && is_among(&it.facts.heading, names::DEFAULT_PAGES)
        },
    ),
    sign("empty-list", "it is a list with nothing in it", |it| {
        let says_so = |lead: &String| holds_phrase(&lead.to_lowercase(), Phrase::NoEntries);
        it.links == 0
            && it.own < ONE_LINE
            && (it.is_called(Phrase::Posts) || it.facts.opening.leads.iter().any(says_so))
    }),
    // What it links to.
    sign("links", "it links to other pages", |it| it.links > 0),
    sign("many-links", "it links to more than three pages", |it| {
        it.links > 3
    }),
    sign("mostly-links", "it is mostly links to other pages", |it| {
        it.of_others + it.shape.prose_in_items > it.own
            && (it.links as u32 > it.shape.outside_links || it.shape.teasers > it.shape.link_text)
    }),
    sign(
        "described-links",
        "its links have sentences beside them",
        |it| it.shape.prose_in_items >= ONE_LINE,
    ),
    sign("outward", "many of its links leave the site", |it| {
        2 * it.shape.outside_links as usize > it.links.max(3)
    }),
    sign("cards", "it is mostly cards of other pages", |it| {
        it.shape.teasers > it.shape.prose.max(it.own)
    }),
    sign(
        "excerpt",
        "it opens with the words of a page that it links to",
        |it| it.opens_with_excerpt && it.of_others > 0,
    ),
    sign("lists-folder", "it lists the pages of a folder", |it| {
        it.lists_folder()
    }),
    sign("lists-posts", "it lists dated pages", |it| {
        it.lists(|other| other.date.is_some())
    }),
    sign(
        "only-tags",
        "its only links are to its tags or authors",
        |it| {
            let may_be_author = |other| {
                it.shape.scraps > 0
                    && it.scope.page(other).date.is_none()
                    && !it.scope.page(other).file.starts_with(it.route)
            };
            let mut others =
                (it.facts.links.in_content()).filter(|&other| !it.is_tag_or_home(other));
            it.page.date.is_some()
                && it.links > 0
                && others.by_ref().take(2).all(may_be_author)
                && others.next().is_none()
        },
    ),
    sign(
        "linked-back",
        "the pages that it lists link back to it, as to a tag",
        |it| it.own < ONE_PARAGRAPH && it.survey.is_linked_back(it.id),
    ),
    sign("initials", "it is an alphabetical index", |it| {
        it.shape.initials >= 4 && it.links > 0
    }),
    sign("gathers-many", "it repeats many other pages", |it| {
        it.gathers_many()
    }),
    sign("in-parts", "it is made of several articles", |it| {
        it.shape.parts >= 3 || it.gathered() >= 2
    }),
    sign(
        "part-of-home",
        "its text is a part of the home page, and no link leads to it",
        |it| {
            it.page.date.is_none()
                && it.page.reach.is_none()
                && it.survey.is_linked
                && (it.facts.paragraphs.first())
                    .is_some_and(|hash| it.survey.home_paragraphs.contains(hash))
        },
    ),
    // How it is built.
    sign("no-head", "it is a fragment with no <head>", |it| {
        !it.shape.has_head && it.scope.site.index.is_some()
    }),
    sign("untitled", "it has no <title> of its own", |it| {
        let title = it.facts.head.title.as_str();
        let is_everywhere = it
            .survey
            .title_uses
            .get(title)
            .is_some_and(|&uses| 2 * uses > it.scope.pages.len().max(4));
        it.survey.is_linked
            && it.shape.has_head
            && (title.is_empty()
                || is_phrase(title, Phrase::NoTitle)
                || (is_everywhere && it.facts.heading.is_empty()))
    }),
    sign("no-theme", "it has none of the site's theme", |it| {
        it.survey.has_theme && !it.shape.has_theme
    }),
    // Where it stands.
    sign("at-top", "it is in no folder", |it| it.is_at_top()),
    sign("heads-folder", "other pages lie below it", |it| {
        it.survey.heads_folder(it.id)
    }),
    sign("unlinked", "no link leads to it", |it| {
        it.page.reach.is_none()
    }),
    sign("in-sitemap", "the sitemap names it", |it| {
        it.page.in_sitemap
    }),
    sign("not-in-sitemap", "the sitemap lacks it", |it| {
        it.survey.has_sitemap && !it.page.in_sitemap
    }),
    sign("in-menu", "a menu leads to it", |it| {
        it.survey.in_menu.contains(&it.id)
    }),
    sign(
        "widely-linked",
        "it is in no folder, and most pages link to it",
        |it| {
            it.is_at_top()
                && 2 * it.survey.linked_from[it.id] as usize > it.scope.pages.len().max(6)
        },
    ),
    sign("in-contents", "the table of contents names it", |it| {
        it.survey.in_contents.contains(&it.id)
    }),
    sign(
        "introduces",
        "the table of contents names it, and it has words of its own",
        |it| {
            it.survey.in_contents.contains(&it.id)
                && it.shape.prose + it.shape.teasers > 0
                && !it.lists(|other| other.date.is_some())
        },
    ),
    sign(
        "among-terms",
        "most pages beside it are lists of a tag or the like",
        |it| {
            let folder = it.survey.folder(it.survey.named_folder(it.id));
            folder.terms >= 2 && 2 * folder.terms >= folder.pages
        },
    ),
    sign(
        "heads-terms",
        "most pages below it are lists of a tag or the like",
        |it| {
            let folder = it.survey.folder(&format!("{}/", it.route));
            folder.terms >= 2 && 2 * folder.terms > folder.pages
        },
    ),
    sign(
        "among-strays",
        "no link leads into its folder, which holds mostly fragments",
        |it| {
            let top = top_folder(it.scope, it.id).map(|folder| it.survey.folder(folder));
            it.scope.site.index.is_some()
                && top.is_some_and(|top| top.linked == 0 && 2 * top.fragments > top.all)
        },
    ),
    // What it is called.
    sign(
        "error-file",
        "hosts show a file of its name for an error",
        |it| it.is_at_top() && is_among(it.slug, names::ERROR_PAGES),
    ),
    sign("error-name", "it is named like an error", |it| {
        is_among(it.slug, names::ERROR_PAGES)
    }),
    sign("error-title", "its title says \"not found\"", |it| {
        it.is_titled(Phrase::NotFound)
    }),
    sign("search-name", "it is called \"search\"", |it| {
        it.is_called(Phrase::Search)
    }),
    sign("print-name", "its path says \"print\"", |it| {
        it.route
            .split('/')
            .any(|name| is_phrase(name, Phrase::Print))
    }),
    sign("posts-name", "it is called like a list of posts", |it| {
        it.is_called(Phrase::Posts)
    }),
    sign(
        "archive-name",
        "it is named like an archive or a month",
        |it| is_phrase(it.slug, Phrase::Archive) || it.is_period(),
    ),
    sign("taxonomy-name", "it is named like a list of tags", |it| {
        is_taxonomy_name(it.slug) || (it.links > 0 && it.has_taxonomy_prefix())
    }),
    sign(
        "unused-term",
        "it is named like a tag's page, and lists nothing",
        |it| it.links == 0 && it.own < ONE_LINE && it.shape.code == 0 && it.has_taxonomy_prefix(),
    ),
    sign("term-folder", "its folder is named like a taxonomy", |it| {
        is_taxonomy_name(it.folder_name())
    }),
    sign(
        "term-list",
        "it lists dated pages from a folder of tags or the like",
        |it| {
            let leaves_folder = |other: &Page| !other.file.starts_with(folder_of(it.route));
            is_taxonomy_name(it.folder_name())
                && it.links > 0
                && it.lists(|other| other.date.is_some() && leaves_folder(other))
        },
    ),
    sign(
        "under-taxonomy",
        "a folder around it is named like a taxonomy",
        |it| {
            it.scope
                .folders(it.id)
                .skip(1)
                .any(|folder| is_taxonomy_name(name_of(folder)))
        },
    ),
    sign(
        "biography",
        "it tells of an author before it lists anything",
        |it| {
            it.shape.introduction >= FEW_LINES
                && !it.opens_with_excerpt
                && is_phrase(it.folder_name(), Phrase::Authors)
        },
    ),
    sign("page-number", "its path ends like \"page/2\"", |it| {
        it.has_page_number()
    }),
    sign(
        "continues",
        "it is numbered, and has the title of the first",
        |it| it.links > 0 && it.continues_list(),
    ),
    sign("source-name", "it is named like a source file", |it| {
        let ending = it.slug.rsplit_once('.').map_or("", |(_, ending)| ending);
        names::SOURCE_ENDINGS.contains(&ending)
            || it.is_in_folder(|name| names::SOURCE_FOLDERS.contains(&name))
    }),
    sign(
        "listing-name",
        "it is named as Doxygen names a listing",
        |it| names::is_source_listing(it.slug),
    ),
    sign("index-name", "it is named like a table of contents", |it| {
        it.links > 0 && is_among(it.slug, names::GENERATED_INDEXES)
    }),
    sign(
        "member-list",
        "it has little prose, and is named like an API's list of members",
        |it| it.links > 0 && it.own < FEW_LINES && names::is_generated_list(it.slug),
    ),
    sign(
        "help-name",
        "it is a generator's page about its own output",
        |it| names::GENERATED_HELP.contains(&it.slug),
    ),
    sign(
        "form-answer",
        "it is short, unlinked, and named like the answer to a form",
        |it| it.page.reach.is_none() && it.own < ONE_PARAGRAPH && it.is_called(Phrase::Thanks),
    ),
    sign(
        "scratch-name",
        "it is named like a scratch file or an old copy",
        |it| it.route.split('/').any(names::is_scratch),
    ),
    sign("hidden-folder", "it is in a hidden folder", |it| {
        it.is_in_folder(|name| {
            name.starts_with('.') || (name.starts_with('_') && it.own < ONE_PARAGRAPH)
        })
    }),
    sign(
        "asset-folder",
        "it is in a folder for fonts, scripts or the like",
        |it| it.is_in_folder(|name| is_among(name, names::ASSET_FOLDERS)),
    ),
    sign("preview-folder", "it is in a folder for previews", |it| {
        it.is_in_folder(names::is_preview)
    }),
    // Its date.
    sign("undated", "it has no date", |it| it.page.date.is_none()),
    sign("shows-date", "it shows its date", |it| {
        it.page.date.is_some() && it.facts.dateline.is_some()
    }),
    sign("published", "its markup says when it was published", |it| {
        it.page.date.is_some() && it.facts.head.published.is_some()
    }),
    sign("dated-path", "its path holds its date", |it| {
        Date::find_iso(&it.page.file).is_some() && !it.is_in_dated_folder()
    }),
    sign(
        "dated-folder",
        "it shares a folder that is named by a date",
        |it| it.is_in_dated_folder(),
    ),
    sign("among-dated", "most pages beside it have dates", |it| {
        let folder = it.survey.folder(it.survey.named_folder(it.id));
        2 * folder.dated >= folder.pages
            && (folder.dated > 1
                || (!it.is_at_top()
                    && (it.facts.dateline.is_some() || it.facts.head.published.is_some())))
    }),
    sign("in-feed", "a feed names it", |it| {
        it.survey.in_feed.contains(&it.id)
    }),
    sign("in-dated-list", "a list shows it newest first", |it| {
        it.survey.in_dated_list.contains(&it.id)
    }),
    sign(
        "lone-date",
        "it is in no folder, shows no date, and the lists of posts lack it",
        |it| {
            // Hugo's feeds name every page, so a feed tells only where no list does.
            let shown = [&it.survey.in_dated_list, &it.survey.in_feed];
            let shown = shown.into_iter().find(|posts| !posts.is_empty());
            it.page.date.is_some()
                && it.facts.dateline.is_none()
                && it.is_at_top()
                && shown.is_some_and(|posts| !posts.contains(&it.id))
        },
    ),
    sign(
        "other-order",
        "its folder's page lists it in another order than by date",
        |it| it.survey.in_other_order.contains(&it.id),
    ),
    sign(
        "chapter",
        "a menu holds its folder in another order than by date",
        |it| it.survey.chapters.contains(&it.id),
    ),
    sign("numbered", "its name opens with a chapter's number", |it| {
        let (number, rest) = it.slug.split_once(['-', '_']).unwrap_or_default();
        number.len() < 4
            && number.parse::<u16>().is_ok()
            && rest.starts_with(char::is_alphabetic)
            && Date::find_iso(&it.page.file).is_none()
    }),
    sign("posts-folder", "its folder is named like a blog", |it| {
        it.is_under(Phrase::Posts)
    }),
    sign("manual-folder", "its folder is named like a manual", |it| {
        it.is_under(Phrase::Manual)
    }),
    sign("deep-folder", "its folder lies deep in the site", |it| {
        let folder = it.survey.named_folder(it.id);
        !folder.is_empty() && !it.scope.editions.is_root(parent_of(folder))
    }),
    // What the project declares.
    sign("declared-post", "its source is a post", |it| {
        it.is_declared(Kind::Post)
    }),
    sign("declared-page", "its source is a page", |it| {
        it.is_declared(Kind::Page)
    }),
    sign("declared-section", "the project makes it a section", |it| {
        it.is_declared(Kind::Section)
    }),
    sign(
        "declared-taxonomy",
        "the project makes it the list of a taxonomy or a term",
        |it| it.is_declared(Kind::Taxonomy) || it.is_declared(Kind::Term),
    ),
    sign(
        "declared-later-page",
        "the project makes it a later page of a list",
        |it| it.is_declared(Kind::LaterPage),
    ),
    sign("declared-static", "the generator only copies it", |it| {
        it.is_declared(Kind::Static)
    }),
    sign("no-source", "the project has no source for it", |it| {
        it.scope.site.declared.is_complete && it.scope.site.declared.page(it.id).is_none()
    }),
];
