//! Whether our files would take a deploy past the host's limits, known before any is written.

use std::fs::Metadata;

use super::Plan;
use crate::config::{Config, Host, Settings};
use crate::diagnostics::warning::{Code, Warning};
use crate::output::hosts::limits::{self, MOST_FILE_BYTES, MOST_FILES};
use crate::output::{Change, Drafts, FileChange, FileKind, Outcome, Writer};
use crate::util::paths::MANIFEST;

/// A copy can be larger than its page, as its links are absolute. This leaves ample room for that.
const MOST_GROWTH: usize = 8;

impl Plan {
    /// The limits of the `host` in the settings that only llmsgen's files would pass. It writes
    /// nothing, so call it before [`Plan::write`].
    pub fn host_limit_warnings(&self) -> Vec<Warning> {
        let config = &self.settings.config;
        if config.host != Some(Host::Cloudflare) || config.allows(Code::HostLimit.into_str()) {
            return Vec::new();
        }
        let mut sites = limits::uploaded_files(&self.site.dir);
        if !self.is_near_a_limit(sites.len()) {
            return Vec::new();
        }
        let mut ours = self.files_to_write();
        ours.retain(|file| {
            file.change != Change::Kept
                && !matches!(file.kind, FileKind::Page | FileKind::HostRules)
        });
        sites.remove(MANIFEST);
        for file in &ours {
            sites.remove(&file.path);
        }
        ours.retain(|file| file.change != Change::Removed);
        let with_manifest = ours.len() + usize::from(!ours.is_empty());
        let too_many = limits::too_many(sites.len(), with_manifest);
        let large = ours.into_iter().filter(|file| file.bytes > MOST_FILE_BYTES);
        let too_large = limits::too_large(large.map(|file| file.path).collect());
        too_many.into_iter().chain(too_large).collect()
    }

    /// A generous guess, which spares most sites the dry run.
    fn is_near_a_limit(&self, files: usize) -> bool {
        let pages = &self.site.pages;
        // For each page: two copies, an index, and parts of two full files.
        let most_ours = 5 * pages.len() + 1;
        let is_large = |file: Metadata| file.len() > (MOST_FILE_BYTES / MOST_GROWTH) as u64;
        files + most_ours > MOST_FILES
            || self.settings.full_max_bytes > MOST_FILE_BYTES
            || pages.iter().any(|page| {
                self.site
                    .dir
                    .join(&page.file)
                    .metadata()
                    .is_ok_and(is_large)
            })
    }

    /// Empty if the dry run fails, which the real one will report.
    fn files_to_write(&self) -> Vec<FileChange> {
        let dry_run = Config {
            dry_run: true,
            ..self.settings.config.clone()
        };
        let outcome = Settings::new(&dry_run).and_then(|settings| {
            let mut build = self.build();
            build.settings = &settings;
            (self.pool).install(|| Writer::write(build, &self.full, &Drafts::default(), &|_| {}))
        });
        match outcome {
            Ok(Outcome::Done(written, _)) => written.files,
            _ => Vec::new(),
        }
    }
}
