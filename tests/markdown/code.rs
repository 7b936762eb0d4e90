//! Code blocks from each family of highlighters.

use crate::converts;

const PYTHON: &str = "```python\nif a < 1:\n\n    b()\n```";

#[test]
fn lines_come_back_however_they_are_marked() {
    for html in [
        "<pre><code class='language-python'>if a &lt; 1:\n\n    b()\n</code></pre>",
        "<pre class='language-python'><span class=token-line>if a &lt; 1:<br></span><span class=token-line><br></span><span class=token-line>    b()<br></span></pre>",
        "<pre data-language=python><code><div>if a &lt; 1:</div><div>\n</div><div>    b()</div></code></pre>",
        "<pre data-lang=python><code><span class=line>if a &lt; 1:</span><span class=line></span><span class=line>&nbsp;&nbsp;&nbsp;&nbsp;b()</span></code></pre>",
        "<div class=language-python><button>Copy</button><span class=lang>python</span><pre><code><span class=line>if a &lt; 1:</span>\n<span class=line></span>\n<span class=line>    b()</span></code></pre><div class=line-numbers-wrapper>1<br>2<br>3</div></div>",
        "<div class=sourceCode><pre class='sourceCode python'><code><span><a href='#c-1' aria-hidden=true></a>if a &lt; 1:</span>\n<span></span>\n<span>    b()</span></code></pre></div>",
    ] {
        converts(html, PYTHON);
    }
}

#[test]
fn line_numbers_go() {
    for html in [
        "<div class='highlight-python notranslate'><div class=highlight><pre><span class=linenos>1</span>if a &lt; 1:\n<span class=linenos>2</span>\n<span class=linenos>3</span>    b()\n</pre></div></div>",
        "<figure class='highlight python'><table><tr><td class=gutter><pre><span class=line>1</span><br><span class=line>2</span><br></pre><td class=code><pre><span class=line>if a &lt; 1:</span><br><span class=line></span><br><span class=line>    b()</span><br></pre></table></figure>",
        "<pre><code data-lang=python><table><tr><td>1<td>if a &lt; 1:\n<tr><td>2<td>\n<tr><td>3<td>    b()\n</table></code></pre>",
        "<pre><code data-lang=python><span style='user-select:none'>1</span>if a &lt; <span>1</span>:\n\n    b()</code></pre>",
    ] {
        converts(html, PYTHON);
    }
}

#[test]
fn code_without_a_pre() {
    converts(
        "<div class=fragment><div class=line><span class=lineno> 1</span>int a;</div>\n<div class=line>  a++;</div>\n<div class=ttc>A tooltip</div></div>",
        "```\nint a;\n  a++;\n```",
    );
    converts(
        "<p><code>\n  make<br>\n  make install\n</code></p>",
        "```\nmake\nmake install\n```",
    );
    converts(
        "<div class=mermaid>\n  graph TD\n  A --> B</div>",
        "```mermaid\ngraph TD\n  A --> B\n```",
    );
    converts("<div class=fragment>A slide</div>", "A slide");
}

#[test]
fn a_title_joins_the_fence() {
    for html in [
        "<figure><figcaption><span>app.js</span><span class=sr-only>File</span></figcaption><pre data-language=js>go()</pre></figure>",
        "<div class='language-js highlight'><span class=filename>app.js</span><pre>go()</pre></div>",
        "<div class=codeBlockTitle_x1>app.js</div><div><pre class=language-js>go()</pre></div>",
        "<pre data-name=app.js data-lang=js>go()</pre>",
    ] {
        converts(html, "```js title=\"app.js\"\ngo()\n```");
    }
    converts(
        "<p>Open <code class=filename>app.js</code></p><pre>go()</pre>",
        "Open `app.js`\n\n```\ngo()\n```",
    );
    converts(
        "<div>Put this in <code class=filename>app.js</code><pre>go()</pre></div>",
        "Put this in `app.js`\n\n```\ngo()\n```",
    );
}

#[test]
fn marked_lines_make_a_diff() {
    converts(
        "<pre class=language-js><span class=line>a</span>\n<span class='line diff remove'>b</span>\n<span class='line diff add'>c</span></pre>",
        "```diff lang=\"js\"\n a\n-b\n+c\n```",
    );
}

#[test]
fn the_fence_is_longer_than_any_inside() {
    converts("<pre>````\nls\n````</pre>", "`````\n````\nls\n````\n`````");
}

#[test]
fn code_stays_in_a_box_named_like_chrome() {
    converts(
        "<div class=code-toolbar><pre>ls</pre><div class=toolbar><button>Copy</button></div></div>",
        "```\nls\n```",
    );
}

#[test]
fn hidden_lines_and_second_colourings_go() {
    converts(
        "<pre><span class=boring>fn main() {\n</span>go();\n<span class=boring>}</span></pre>",
        "```\ngo();\n```",
    );
    converts(
        "<pre class=code-dark>ls</pre><pre class=code-light>ls</pre>",
        "```\nls\n```",
    );
}
