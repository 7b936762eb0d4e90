//! Data tables and layout tables.

use crate::converts;

#[test]
fn caption_footer_pipes_and_breaks() {
    converts(
        "<table><caption>Sums</caption><thead><tr><th>A<th align=right>B<tfoot><tr><td>All<td>3<tbody><tr><td><code>a|b</code><td>1<br>2</table>",
        "**Sums**\n\n| A | B |\n| --- | --: |\n| `a\\|b` | 1<br>2 |\n| All | 3 |",
    );
}

#[test]
fn spans_are_spread() {
    converts(
        "<table><tr><th rowspan=2>OS<th colspan=2>Size<tr><th>Min<th>Max<tr><td rowspan=2>BSD<td>1<td>2<tr><td colspan=1000000>None</table>",
        "| OS | Size / Min | Size / Max |\n| --- | --- | --- |\n| BSD | 1 | 2 |\n| BSD | None |  |",
    );
}

#[test]
fn a_table_without_a_header_keeps_its_first_row_as_data() {
    converts(
        "<table><tr><td>a<td>&nbsp;<td>1<tr><td>b<td><td>2</table>",
        "|  |  |\n| --- | --- |\n| a | 1 |\n| b | 2 |",
    );
}

#[test]
fn blocks_in_cells() {
    converts(
        "<table><tr><th>A<th>B<tr><td><p>a<p>b<td><ul><li>c<li><p>d</ul></table>",
        "| A | B |\n| --- | --- |\n| a<br>b | - c<br>- d |",
    );
    converts(
        "<table><tr><th>Task<th>How<tr><td>Build<td><pre>cd a\nmake</pre></table>",
        "- **Task:** Build\n\n  **How:**\n\n  ```\n  cd a\n  make\n  ```",
    );
}

#[test]
fn layout_tables_are_unwrapped() {
    converts(
        "<table><tr><td><h2>Left</h2><p>a<td><p>b<tr><td>c<td>d</table>",
        "## Left\n\na\n\nb\n\nc d",
    );
}

#[test]
fn an_icon_that_fills_a_cell_gives_its_label() {
    converts(
        "<table><tr><th>A<th>B<tr><td><svg><title>Yes</title></svg><td><i aria-label=No></i></table>",
        "| A | B |\n| --- | --- |\n| Yes | No |",
    );
}
