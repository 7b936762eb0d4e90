//! How flags override llms.toml.

use std::path::Path;

use llmsgen::Config;

use super::{BuildArgs, CONFIG_FILE, CheckArgs, CleanArgs, InitArgs, Place, Reporting, SiteArgs};

/// Copies each flag that was given over its key.
macro_rules! override_keys {
    ($config:ident, $args:expr; options: $($option:ident)*; values: $($value:ident)*) => {
        $(if $args.$option.is_some() { $config.$option = $args.$option.clone(); })*
        $(if let Some(value) = $args.$value { $config.$value = value; })*
    };
}

impl Place {
    /// The config file's settings under these flags.
    pub fn config(&self) -> llmsgen::Result<Config> {
        let default =
            Some(Path::new(CONFIG_FILE)).filter(|path| path.exists() || path.is_symlink());
        let file = self.config.as_deref().or(default);
        Ok(self.over(file.map_or_else(|| Ok(Config::default()), Config::load)?))
    }

    /// The config file, which need not exist.
    pub fn file(&self) -> &Path {
        self.config.as_deref().unwrap_or(Path::new(CONFIG_FILE))
    }

    fn over(&self, mut config: Config) -> Config {
        override_keys!(config, self; options: dir out; values:);
        if self.verbose || self.quiet {
            (config.verbose, config.quiet) = (self.verbose, self.quiet);
        }
        config
    }
}

impl SiteArgs {
    pub fn config(&self) -> llmsgen::Result<Config> {
        Ok(self.over(self.place.config()?))
    }

    fn over(&self, mut config: Config) -> Config {
        override_keys!(config, self;
            options: base_url max_depth max_pages user_agent max_index_chars full_max_tokens threads;
            values: list_noindex list_drafts no_sources no_robots markdown copy_names full);
        config
    }

    /// Where the base URL came from. Of one that was given, the library sees only that.
    pub fn base_source(&self, config: &Config, detected: &str) -> String {
        match (&self.base_url, &config.base_url) {
            (Some(_), _) => "--base-url".into(),
            (_, Some(_)) => self.place.file().display().to_string(),
            _ => detected.into(),
        }
    }
}

impl Reporting {
    fn over(&self, mut config: Config) -> Config {
        override_keys!(config, self; options:; values: strict format);
        config.allow.extend_from_slice(&self.allow);
        config
    }
}

impl BuildArgs {
    pub fn config(&self) -> llmsgen::Result<Config> {
        let mut config = self.reporting.over(self.site.config()?);
        override_keys!(config, self; options: since host; values: no_index inject inject_hint copy_button bom force allow_empty stdout dry_run check);
        if config.check {
            // Forced, a file that was edited or has lost its manifest is compared like any other.
            (config.dry_run, config.force) = (true, true);
        }
        Ok(config)
    }
}

impl CheckArgs {
    pub fn config(&self) -> llmsgen::Result<Config> {
        let mut config = self.reporting.over(self.site.config()?);
        override_keys!(config, self; options:; values: allow_empty);
        (config.stdout, config.inject, config.inject_hint) = (false, false, false);
        config.copy_button = false;
        Ok(config)
    }
}

impl InitArgs {
    /// The settings in force, under these flags: those of the file that `init` replaces, or else
    /// of llms.toml. Starting afresh would publish what they exclude.
    pub fn config(&self) -> llmsgen::Result<Config> {
        let files = [self.site.place.file(), Path::new(CONFIG_FILE)];
        let file = files.into_iter().find(|file| file.exists());
        let in_force = file.map_or_else(|| Ok(Config::default()), Config::load)?;
        let loudness = (in_force.verbose, in_force.quiet);
        let mut config = self.site.over(self.site.place.over(in_force));
        (config.verbose, config.quiet) = loudness;
        Ok(config)
    }
}

impl CleanArgs {
    pub fn config(&self) -> llmsgen::Result<Config> {
        let mut config = self.place.config()?;
        override_keys!(config, self; options:; values: dry_run);
        Ok(config)
    }
}
