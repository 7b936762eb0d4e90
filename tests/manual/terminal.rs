//! A reader's terminal, in the folder of one of the manual's example sites.

use std::os::unix::fs::PermissionsExt;
use std::path::PathBuf;
use std::process::Command;

use crate::common::{Run, Site, edit, path_with_binary, project, project_of};

pub struct Terminal {
    pub site: Site,
    /// Its `bin` leads the PATH.
    home: tempfile::TempDir,
}

impl Terminal {
    /// `None` if the site's generator is not installed.
    pub fn in_site(name: &str) -> Option<Self> {
        let site = match name {
            "kiln" => {
                let (site, pages) = (Site::new(), project(name));
                std::fs::rename(pages.root(), site.public()).unwrap();
                site
            }
            "two-languages" | "versions" => project(&format!("themes/{name}")),
            "hugo" | "jekyll" => project_of(name)?,
            "hugo-theme" => project_of("hugo")?,
            "zola" => project(name),
            _ => panic!("there is no example site {name}"),
        };
        let home = tempfile::tempdir().unwrap();
        let terminal = Self { site, home };
        match name {
            "hugo-theme" => terminal.add_text_templates(),
            // The fixture holds what Zola would build.
            "zola" => terminal.stand_in("zola", "test \"$1\" = build"),
            _ => {}
        }
        Some(terminal)
    }

    /// Those of a theme that renders its own llms.txt and Markdown.
    fn add_text_templates(&self) {
        let outputs = "[outputFormats]\n\
            llms = { mediaType = 'text/plain', baseName = 'llms', isPlainText = true }\n\
            md = { mediaType = 'text/markdown', isPlainText = true }\n\
            [outputs]\nhome = ['HTML', 'llms']\npage = ['HTML', 'md']\n[taxonomies]";
        edit(&self.site, "hugo.toml", "[taxonomies]", outputs);
        let index = "# {{ .Title }}\n{{ range .Site.RegularPages }}\n- [{{ .Title }}]({{ .Permalink }}){{ end }}";
        self.save("layouts/index.llms.txt", index);
        self.save("layouts/_default/single.md.md", "{{ .RawContent }}");
    }

    pub fn path(&self, file: &str) -> PathBuf {
        self.site.root().join(file)
    }

    pub fn save(&self, file: &str, text: &str) {
        std::fs::create_dir_all(self.path(file).parent().unwrap()).unwrap();
        std::fs::write(self.path(file), text).unwrap();
    }

    #[track_caller]
    pub fn read(&self, file: &str) -> String {
        std::fs::read_to_string(self.path(file)).expect(file)
    }

    /// Puts a shell script on the PATH, in the place of a program that cannot run here.
    pub fn stand_in(&self, program: &str, script: &str) {
        let path = self.home.path().join("bin").join(program);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(&path, format!("#!/bin/sh\n{script}\n")).unwrap();
        std::fs::set_permissions(path, PermissionsExt::from_mode(0o755)).unwrap();
    }

    /// Both of its streams go to standard output, in the order in which a reader sees them.
    pub fn command(&self, lines: &str) -> Command {
        let home = self.home.path();
        let mut shell = Command::new("sh");
        shell.args(["-ec", &format!("exec 2>&1\n{lines}")]);
        shell.current_dir(self.site.root()).env_clear();
        shell.env(
            "PATH",
            format!("{}/bin:{}", home.display(), path_with_binary()),
        );
        shell.env("HOME", home).env("LANG", "C.UTF-8");
        // npm must never ask a registry for llmsgen.
        shell.envs([
            ("npm_config_offline", "true"),
            ("npm_config_audit", "false"),
            ("npm_config_update_notifier", "false"),
        ]);
        // Ruby may find Jekyll by these.
        shell.envs(std::env::vars().filter(|(name, _)| name.starts_with("GEM_")));
        shell
    }

    #[track_caller]
    pub fn succeed(&self, lines: &str) -> String {
        Run::of(&mut self.command(lines))
            .ends(0, &[])
            .stdout
            .clone()
    }

    /// Runs each `$` line of a transcript. The error tells of the first that does otherwise.
    pub fn replay(&self, transcript: &str) -> Result<(), String> {
        let commands = transcript.strip_prefix("$ ").ok_or("it has no command")?;
        for entry in commands.split("\n$ ") {
            let (command, shown) = entry.split_once('\n').unwrap_or((entry, ""));
            let run = Run::of(&mut self.command(command));
            let must_fail = shown.lines().any(|line| line.starts_with("error: "));
            if !is_shown(shown, &run.stdout) || (run.code != Some(0)) != must_fail {
                let Run { code, stdout, .. } = run;
                return Err(format!(
                    "`{command}` ends with {code:?}, and prints:\n{stdout}"
                ));
            }
        }
        Ok(())
    }
}

/// In `shown`, `...` stands for any lines or, at the end of a line, for the rest of that.
fn is_shown(shown: &str, printed: &str) -> bool {
    fn fits(shown: &[&str], printed: &[&str]) -> bool {
        match (shown, printed) {
            (["...", rest @ ..], _) => (0..=printed.len()).any(|at| fits(rest, &printed[at..])),
            ([line, shown @ ..], [real, printed @ ..]) => {
                let start = line.strip_suffix("...");
                start.map_or(line == real, |start| real.starts_with(start)) && fits(shown, printed)
            }
            _ => shown.is_empty() && printed.is_empty(),
        }
    }
    let [shown, printed] = [shown, printed].map(|text| Vec::from_iter(text.trim_end().lines()));
    fits(&shown, &printed)
}

#[test]
fn a_transcript_has_to_show_what_is_printed_and_whether_that_fails() {
    let terminal = Terminal::in_site("kiln").unwrap();
    for (transcript, is_true) in [
        ("$ seq 3\n1\n2\n3\n$ true\n", true),
        ("$ seq 12\n...\n9\n1...\n...\n", true),
        ("$ echo error: no >&2; false\nerror: no\n", true),
        ("$ seq 3\n1\n2\n", false),
        ("$ seq 3\n", false),
        ("$ seq 3\n...\n3\n2\n", false),
        ("$ true\n$ false\n...\n", false),
        ("$ echo error: no\nerror: no\n", false),
        ("seq 3\n", false),
    ] {
        assert_eq!(terminal.replay(transcript).is_ok(), is_true, "{transcript}");
    }
}
