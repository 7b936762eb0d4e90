//! A folder to pages: the walk, URLs, sitemaps and depth.

mod address;
mod base;
mod budget;
mod catalogs;
mod dates;
mod depth;
mod diagnostics;
mod documents;
mod feeds;
mod inner;
mod load;
mod menu_data;
mod multihost;
mod page;
mod path_table;
mod read;
pub mod robots_file;
mod sitemap;
mod spelling;
mod styles;
mod survey;
mod walk;

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

pub use address::{Addresses, Resolver};
pub use catalogs::{Catalog, CatalogKind};
pub use depth::Reach;
pub use documents::{Document, DocumentKind};
pub use feeds::Feed;
pub use load::{Charset, Fault, read_start, read_text};
pub use page::Page;
pub use path_table::PathTable;
pub use read::{OpenPage, is_contents_page};
pub use walk::Extras;

use crate::config::Settings;
use crate::diagnostics::error::{Error, ErrorKind, Result};
use crate::diagnostics::progress::{Meter, Observer};
use crate::diagnostics::warning::{Code, Warning};
use crate::extract::{Content, ContentRules, Menu, PageId, Redirect};
use crate::project::{self, BuiltPage, Declarations, Projects};
use crate::text::prepare_phrases;
use crate::util::limits;
use robots_file::RobotsFile;
use styles::Styles;

/// A built site, read.
#[derive(Debug)]
pub struct Site {
    pub dir: PathBuf,
    /// Sorted by file.
    pub pages: Vec<Page>,
    /// What the generator's project says about the site and its pages.
    pub declared: Declarations,
    pub addresses: Addresses,
    pub base_source: String,
    /// Whether the base is only a placeholder, or what the machine that runs the build suggests.
    pub is_base_tentative: bool,
    pub robots: RobotsFile,
    /// The `.htaccess` and web.config files, sorted.
    pub folder_rule_files: Vec<String>,
    pub catalogs: Vec<Catalog>,
    styles: Styles,
    pub rules: ContentRules,
    pub feeds: Vec<Feed>,
    pub documents: Vec<Document>,
    /// The menus that scripts draw from data files.
    pub data_menus: Vec<Menu>,
    /// The top folder's index page, which may be a redirect stub.
    pub index: Option<PageId>,
    /// Whether some pages were reached through a symlinked folder.
    pub has_linked_folders: bool,
    /// Whether the folder holds any `.md` file, ours or not.
    pub has_markdown: bool,
    pub extras: Extras,
    /// Sorted by folder.
    pub inner_sites: Vec<inner::InnerSite>,
    /// Whether the site's links leave out `.html`.
    is_bare: bool,
    warnings: Vec<Warning>,
}

impl Site {
    pub fn read(
        settings: &Settings,
        observer: Observer<'_>,
        visit: read::Visitor<'_>,
    ) -> Result<Self> {
        let (dir, config) = (&settings.dir, &settings.config);
        let project_near = Some(dir.as_path()).filter(|_| !config.no_sources);
        let read_projects = || {
            multihost::refuse(dir, project_near.and_then(project::multihost_folders))?;
            Ok(project_near.map(Projects::read))
        };
        let (found, (_, projects)) = rayon::join(
            || walk::walk(dir),
            || rayon::join(prepare_phrases, read_projects),
        );
        let projects = projects?;
        let mut found = found?;
        let inner_sites = inner::find(settings, &found.manifest_folders);
        // Another site's sitemap, feeds and menus would vouch for that site, and so for any preview.
        for files in [&mut found.inner_sitemaps, &mut found.data_files] {
            files.retain(|file| inner::holding(&inner_sites, file).is_none());
        }
        let (files, mut warnings) = (found.pages, found.warnings);
        let unread =
            diagnostics::pages_without_extension(settings, &found.without_extension, &files);
        if files.is_empty() && !config.allow_empty {
            let fix = unread.as_ref().map_or(
                "Build the site first, and name its output folder, not its source.",
                |unread| &unread.message,
            );
            let cause = "there are no HTML pages in this folder";
            return Err(Error::new(ErrorKind::NoSite, cause, fix).in_file(dir));
        }
        warnings.extend(unread);
        let table = PathTable::new(&files);
        let index = table.index_of("");
        let robots = match RobotsFile::read(dir) {
            Err(_) if config.no_robots => RobotsFile::default(),
            robots => robots?,
        };
        let (survey, sitemap) = rayon::join(
            || survey::survey(dir, &files, index),
            || sitemap::read(dir, &robots.sitemaps(), &found.inner_sitemaps),
        );

        let evidence = base::Evidence {
            table: &table,
            own_urls: &survey.own_urls,
            sitemap_urls: &sitemap.urls,
        };
        let configured = project_near.map(project::base_urls).unwrap_or_default();
        let bases = base::find(settings.base_url.as_ref(), dir, &evidence, configured)?;
        warnings.extend(bases.warning);
        let built_with = bases.built_with.first().cloned();
        let addresses = Addresses::new(table, bases.base, bases.built_with);
        let (base, styles) = (&addresses.base, Styles::new(dir, found.style_sheets));
        let rules = ContentRules {
            theme: survey.theme,
            content: settings.content_selector.clone(),
            drop: settings.drop_selectors.clone(),
        };
        let meter = Meter::new(observer, "Reading", files.len());
        let mut pages = read::PageReader {
            dir,
            addresses: &addresses,
            rules: &rules,
            styles: &styles,
            parsed: survey.parsed,
            visit,
        }
        .read_all(files, &found.symlinks.files, &meter);
        for page in &mut pages {
            page.inner_site = inner::holding(&inner_sites, &page.file);
            page.real_file = found.symlinks.real_file(&page.file);
        }
        warnings.extend(diagnostics::doubled_sub_path(
            dir,
            &pages,
            base,
            built_with.as_ref(),
        ));

        let mut declared = declare(
            projects.unwrap_or_default(),
            &pages,
            &found.extras,
            &addresses,
        )?;
        warnings.append(&mut declared.warnings);
        for (id, page) in pages.iter_mut().enumerate() {
            page.is_kept_by_source = declared.llms(id).is_some_and(|keys| keys.is_kept);
        }

        let bare_votes = |page: &Page| i64::from(page.facts.links.bare_votes);
        let is_bare = pages.iter().map(bare_votes).sum::<i64>() > 0;
        let mut site = Self {
            dir: dir.clone(),
            feeds: feeds::read(dir, &found.data_files, &addresses),
            data_menus: menu_data::read(dir, &found.data_files, &addresses),
            documents: documents::find(dir, &pages, &addresses),
            pages,
            declared,
            addresses,
            base_source: bases.source,
            is_base_tentative: bases.is_tentative,
            robots,
            folder_rule_files: found.folder_rule_files,
            catalogs: Vec::from_iter(found.data_files.iter().filter_map(|it| Catalog::named(it))),
            styles,
            extras: found.extras,
            rules,
            index,
            has_linked_folders: !found.symlinks.folders.is_empty(),
            has_markdown: found.has_markdown,
            inner_sites,
            is_bare,
            warnings,
        };
        site.apply_sitemap(&sitemap);
        spelling::settle_slashes(&mut site.pages, &site.addresses, &sitemap.urls);
        dates::settle(&mut site.pages, &site.feeds, &site.declared);
        Ok(site)
    }

    /// Parses a page again.
    pub fn reopen<T>(
        &self,
        id: PageId,
        visit: impl FnOnce(OpenPage<'_>) -> T,
    ) -> std::result::Result<T, Fault> {
        let Page { file, facts, .. } = &self.pages[id];
        let load::Loaded { document, .. } = &load::load(&self.dir.join(file))?;
        let sheets = self.styles.of(document, file, &facts.head, &self.addresses);
        let content = Content::find(document, &self.rules, &facts.head, &sheets);
        Ok(visit(OpenPage {
            id,
            file,
            head: &facts.head,
            content,
            addresses: &self.addresses,
        }))
    }

    pub fn ids(&self) -> std::ops::Range<PageId> {
        0..self.pages.len()
    }

    /// The path in a page's URL, relative to the base and not percent-encoded.
    pub fn public_path(&self, page: PageId) -> &str {
        let path = self.served_path(page);
        match self.pages[page].drops_slash {
            true => path.trim_end_matches('/'),
            false => path,
        }
    }

    /// As [`Site::public_path`], but a folder's always has its last slash.
    pub fn served_path(&self, page: PageId) -> &str {
        self.addresses
            .table
            .public_path(page, &self.pages[page].file, self.is_bare)
    }

    pub fn url(&self, page: PageId) -> String {
        self.addresses.base.join(self.public_path(page))
    }

    /// Whether a file lies in the folder of another site.
    pub fn is_in_inner_site(&self, file: &str) -> bool {
        inner::holding(&self.inner_sites, file).is_some()
    }

    /// The files that a glob may name: the pages and the documents.
    pub fn files(&self) -> impl Iterator<Item = &str> {
        let documents = self.documents.iter().map(|it| it.file.as_str());
        (self.pages.iter().map(|page| page.file.as_str())).chain(documents)
    }

    /// Where a reader ends up who opens `page`.
    pub fn after_redirects(&self, page: PageId) -> PageId {
        let hops =
            std::iter::successors(Some(page), |&page| match self.pages[page].facts.redirect {
                Some(Redirect::To(next)) => Some(next),
                _ => None,
            });
        hops.take(limits::REDIRECT_HOPS + 1).last().unwrap_or(page)
    }

    /// The page that this one is, if a symlink leads there.
    pub fn real_page(&self, page: PageId) -> Option<PageId> {
        (self.addresses.table).page(self.pages[page].real_file.as_ref()?)
    }

    pub fn home(&self) -> Option<PageId> {
        self.index.map(|index| self.after_redirects(index))
    }

    /// The page that a user means by a file, a path or a URL.
    pub fn find(&self, name: &str) -> Option<PageId> {
        let in_folder = Path::new(name)
            .strip_prefix(&self.dir)
            .ok()
            .and_then(|path| path.to_str());
        let table = &self.addresses.table;
        let by_url = || {
            self.addresses
                .resolver("", None)
                .page(name)
                .map(|target| target.page)
        };
        let by_real_path = || {
            let real = Path::new(name).canonicalize().ok()?;
            table.page(
                real.strip_prefix(self.dir.canonicalize().ok()?)
                    .ok()?
                    .to_str()?,
            )
        };
        (table.page(name).or_else(by_url))
            .or_else(|| table.page(in_folder.unwrap_or(name).trim_start_matches('/')))
            .or_else(by_real_path)
    }

    /// Those from reading the site, with one for each kind of fault in its pages.
    pub fn warnings(&self) -> Vec<Warning> {
        let mut faults: BTreeMap<&Fault, Vec<String>> = BTreeMap::new();
        for page in &self.pages {
            if let Some(fault) = &page.fault {
                faults.entry(fault).or_default().push(page.file.clone());
            }
        }
        let skipped = faults.into_iter().filter_map(|(fault, files)| {
            let code = match fault {
                Fault::Past(_) => Code::Limit,
                _ => Code::Unreadable,
            };
            Warning::about(code, format!("Left out pages that {fault}."), files)
        });
        let is_lossy = |page: &&Page| page.charset.is_some_and(|charset| charset.lossy);
        let lossy = self.pages.iter().filter(is_lossy);
        let files = lossy.map(|page| page.file.clone()).collect();
        let message = "Some bytes could not be decoded and became U+FFFD. Check the charset that these pages declare.";
        let warnings = self.warnings.iter().cloned().chain(skipped);
        warnings
            .chain(Warning::about(Code::Charset, message, files))
            .collect()
    }

    fn apply_sitemap(&mut self, sitemap: &sitemap::Sitemap) {
        if let Some(problem) = sitemap.problems.first() {
            let message = format!(
                "The sitemap is incomplete, so pages that only it names may be left out: {problem}"
            );
            self.warnings.push(Warning::new(Code::Sitemap, message));
        }
        let mut resolver = self.addresses.resolver("", None);
        let targets: Vec<_> = sitemap
            .urls
            .iter()
            .filter_map(|url| resolver.page(url))
            .collect();
        for target in &targets {
            self.pages[target.page].in_sitemap = true;
        }
        // Where scripts build every link, the sitemap alone shows how pages are addressed.
        let abstains = |page: &Page| page.facts.links.bare_votes == 0;
        if self.pages.iter().all(abstains) {
            let forms = || targets.iter().filter_map(|target| target.has_extension);
            self.is_bare = 2 * forms().filter(|kept| !kept).count() > forms().count();
        }
    }

    /// The links of closed pages are not followed.
    pub fn measure_depths(&mut self) {
        let Some(index) = self.index else {
            let message = "The folder has no index.html, so pages have no depth. Is it the site's top folder?";
            return self.warnings.push(Warning::new(Code::NoIndexPage, message));
        };
        let home = self.after_redirects(index);
        let drawn = self.data_menus.iter().flat_map(|menu| &menu.items);
        self.pages[home]
            .facts
            .links
            .extend(drawn.filter_map(|item| item.page()));
        let long_chains = depth::walk(&mut self.pages, index);
        let message = format!(
            "Stopped following redirects at the limit of {} in a chain.",
            limits::REDIRECT_HOPS
        );
        let files = long_chains
            .into_iter()
            .map(|page| self.pages[page].file.clone())
            .collect();
        self.warnings
            .extend(Warning::about(Code::Limit, message, files));
    }
}

fn declare(
    projects: Projects,
    pages: &[Page],
    extras: &Extras,
    addresses: &Addresses,
) -> Result<Declarations> {
    let built = pages.iter().map(|page| BuiltPage {
        file: &page.file,
        is_real: page.is_real(),
        title: &page.facts.head.title,
        heading: &page.facts.heading,
        leads: &page.facts.opening.leads,
    });
    let resolve = |url: &str| Some(addresses.resolver("", None).page(url)?.page);
    projects.declare(&built.collect::<Vec<_>>(), &extras.texts, &resolve)
}

/// The pages' files in a folder, unread.
pub fn pages_in(dir: &Path) -> Result<Vec<String>> {
    Ok(walk::walk(dir)?.pages)
}

/// What a run may edit or remove in a folder: the pages and other files outside its inner sites.
pub fn own_files_in(dir: &Path) -> Result<(Vec<String>, Extras)> {
    let mut found = walk::walk(dir)?;
    found
        .pages
        .retain(|page| !walk::is_under(&found.manifest_folders, page));
    Ok((found.pages, found.extras))
}
