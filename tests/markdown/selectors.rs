//! The owner's selectors for the content and for what to drop.

use crate::common::{Site, page};
use crate::{assert_same, copy_of_home};

fn copy_with(settings: &str, body: &str) -> String {
    let site = Site::new();
    site.configure(settings)
        .add("index.html", page("Subject").body(body).prose("The end."));
    copy_of_home(&site)
}

#[test]
fn every_match_is_content_whatever_its_name() {
    let body = "<nav class=a>One</nav><p>Between</p><div hidden><ul class=a><li>Two<script>x</script></ul></div>";
    assert_same(&copy_with("content_selector = '.a'", body), "One\n\n- Two");
}

#[test]
fn a_selector_that_matches_nothing_leaves_it_to_detection() {
    assert_same(
        &copy_with("content_selector = '.none'", "<nav>Menu</nav>"),
        "The end.",
    );
}

#[test]
fn dropping_reaches_into_the_selection_and_into_code() {
    let settings = "content_selector = 'main'\ndrop_selectors = ['.prompt', 'p:has(> b)']";
    let body = "<pre><span class=prompt>$ </span>ls</pre><p><b>Buy</b> now</p>";
    assert_same(&copy_with(settings, body), "```\nls\n```\n\nThe end.");
}
