//! nginx, Caddy and Apache.

use crate::behaviour::{Case, STYLES};
use crate::common::manual::manual_block;
use crate::common::{Run, installed};
use crate::running::{AGENT, Server, free_port, isolated};

/// The owner's .htaccess, with no last line break.
const HTACCESS: &str =
    "Header set X-Frame-Options DENY\nRewriteEngine On\nRewriteRule ^shop$ /about.html [R=302,L]";

fn cases() -> impl Iterator<Item = Case> {
    let prefixes = ["/", "/docs/", "/für/2/"].into_iter();
    prefixes.flat_map(|prefix| STYLES.map(|style| Case::new(prefix, style)))
}

/// What the printed file has the owner add.
fn owners_lines(case: &Case) -> String {
    let rules = case.site.read("../rules");
    let comments = rules.lines().filter_map(|line| line.strip_prefix("#     "));
    comments.flat_map(|line| [line, "\n"]).collect()
}

fn nginx(case: &Case, host: &str, lines: &str) -> Option<Server> {
    case.build(&[]).install(host, "rules");
    let (headers, missing) = (
        owners_lines(case),
        case.url("404.html").replace("%C3%BC", "ü"),
    );
    let lines =
        format!("add_header X-Frame-Options DENY; error_page 404 {missing}; {headers} {lines}");
    Server::nginx(&case.site, free_port(), &lines)
}

fn caddy(case: &Case, lines: &str) -> Option<Server> {
    case.build(&[]).install("caddy", "rules");
    Server::caddy(
        &case.site,
        &format!("header X-Frame-Options DENY\n{}{lines}", owners_lines(case)),
    )
}

fn apache(case: &Case, lines: &str) -> Option<Server> {
    case.site.add(".htaccess", HTACCESS);
    case.build(&["--host", "apache"]);
    Server::apache(&case.site, lines)
}

#[test]
fn nginx_serves_markdown() {
    let in_location = &manual_block("nginx-include").replace("llmsgen.conf", "rules");
    for (host, lines) in [("nginx", "include rules;"), ("nginx-location", in_location)] {
        for case in cases() {
            let lines = format!("root {}; {lines}", case.document_root());
            let Some(server) = nginx(&case, host, &lines) else {
                return;
            };
            case.holds_on(&server);
            assert!(!case.site.read("../log").contains("[warn]"));
        }
    }
}

#[test]
fn nginx_serves_markdown_under_an_alias() {
    let case = Case::new("/docs/", "index");
    let public = case.site.public().display().to_string();
    let lines = format!("location /docs/ {{ alias {public}/; include rules; }}");
    if let Some(server) = nginx(&case, "nginx-location", &lines) {
        case.holds_on(&server);
    }
}

#[test]
fn a_password_in_an_nginx_location_covers_the_copies() {
    for (host, outside, inside) in [
        ("nginx", "include rules;", ""),
        ("nginx-location", "", "include rules;"),
    ] {
        let case = Case::new("/", "index");
        case.site.add("../users", "mo:{PLAIN}sesame\n");
        let lines = format!(
            "root {}; {outside} location / {{ auth_basic Crew; auth_basic_user_file users; {inside} }}",
            case.document_root()
        );
        let Some(server) = nginx(&case, host, &lines) else {
            return;
        };
        for path in ["/guide/", "/guide/index.md", "/llms.txt"] {
            assert_eq!(server.get(path, AGENT).status, 401, "{path}");
            assert_eq!(server.ask(path, AGENT, &["-u", "mo:sesame"]).status, 200);
        }
    }
}

#[test]
fn nginx_compresses_our_files_and_lets_no_cache_reuse_a_copy_for_the_page() {
    let case = Case::new("/", "index");
    let lines = format!("root {}; gzip on; include rules;", case.document_root());
    let Some(server) = nginx(&case, "nginx", &lines) else {
        return;
    };
    for (path, caching) in [
        ("/guide/", "no-cache"),
        ("/about.md", ""),
        ("/llms.txt", ""),
    ] {
        let answer = server.ask(path, AGENT, &["--compressed"]);
        assert_eq!(answer.header("Content-Encoding"), "gzip", "{path}");
        assert_eq!(answer.header("Cache-Control"), caching, "{path}");
    }
}

#[test]
fn nginx_refuses_the_rules_for_a_location_in_a_server_block() {
    let Some(nginx) = installed(&["nginx"]) else {
        return;
    };
    let case = Case::new("/", "index");
    let config = "events {} http { server { include rules; } }";
    case.install("nginx-location", "rules")
        .site
        .add("../nginx.conf", config);
    let mut command = isolated(nginx, &case.site);
    command.args(["-t", "-e", "stderr", "-c"]);
    Run::of(command.arg(case.site.root().join("nginx.conf"))).ends(1, &["not allowed here"]);
}

#[test]
fn caddy_serves_markdown() {
    for case in cases() {
        let lines = format!("root * {}\nimport rules\nfile_server", case.document_root());
        let Some(server) = caddy(&case, &lines) else {
            return;
        };
        case.holds_on(&server);
    }
}

#[test]
fn caddy_serves_markdown_inside_handle_path() {
    let case = Case::new("/manual/", "folder");
    let lines = "handle_path /manual/* {\nroot * public\nimport rules\nfile_server\n}";
    if let Some(server) = caddy(&case, lines) {
        case.holds_on(&server);
    }
}

#[test]
fn apache_serves_markdown() {
    for case in cases() {
        let lines = format!("DocumentRoot {}", case.document_root());
        let Some(server) = apache(&case, &lines) else {
            return;
        };
        case.holds_on(&server);
        let shop = server.ask(&case.url("shop"), AGENT, &[]);
        assert_eq!(server.location(&shop), "/about.html");
    }
}

#[test]
fn apache_serves_markdown_under_an_alias_and_with_multiviews() {
    let case = Case::new("/docs/", "both");
    let public = case.site.public().display().to_string();
    case.site.add("../empty/index.html", "");
    let lines = format!(
        "DocumentRoot empty\nAlias /docs {public}\n<Directory {public}>\nOptions +MultiViews\n</Directory>"
    );
    let Some(server) = apache(&case, &lines) else {
        return;
    };
    case.holds_on(&server);
    let answer = server.get("/docs/about", "*/*");
    assert_eq!(answer.header("Content-Type"), "text/html");
}
