//! Words by language. Data only.

/// The few words of ours that an index may hold.
#[derive(Debug)]
pub struct Words {
    pub code: &'static str,
    /// The language's name for itself.
    pub name: &'static str,
    pub pages: &'static str,
    pub posts: &'static str,
    pub languages: &'static str,
    pub versions: &'static str,
}

macro_rules! words {
    ($($code:literal $name:literal $pages:literal $posts:literal $languages:literal $versions:literal)*) => {
        &[$(Words { code: $code, name: $name, pages: $pages, posts: $posts, languages: $languages, versions: $versions }),*]
    };
}

/// English is first, and stands in for a language that is missing.
const WORDS: &[Words] = words! {
    "en" "English" "Pages" "Posts" "Languages" "Versions"
    "ar" "العربية" "الصفحات" "المقالات" "اللغات" "الإصدارات"
    "bg" "Български" "Страници" "Публикации" "Езици" "Версии"
    "bn" "বাংলা" "পৃষ্ঠা" "পোস্ট" "ভাষা" "সংস্করণ"
    "ca" "Català" "Pàgines" "Entrades" "Idiomes" "Versions"
    "cs" "Čeština" "Stránky" "Příspěvky" "Jazyky" "Verze"
    "da" "Dansk" "Sider" "Indlæg" "Sprog" "Versioner"
    "de" "Deutsch" "Seiten" "Beiträge" "Sprachen" "Versionen"
    "el" "Ελληνικά" "Σελίδες" "Άρθρα" "Γλώσσες" "Εκδόσεις"
    "es" "Español" "Páginas" "Entradas" "Idiomas" "Versiones"
    "fa" "فارسی" "صفحات" "مطالب" "زبان‌ها" "نسخه‌ها"
    "fi" "Suomi" "Sivut" "Artikkelit" "Kielet" "Versiot"
    "fr" "Français" "Pages" "Articles" "Langues" "Versions"
    "he" "עברית" "דפים" "פוסטים" "שפות" "גרסאות"
    "hi" "हिन्दी" "पृष्ठ" "पोस्ट" "भाषाएँ" "संस्करण"
    "hr" "Hrvatski" "Stranice" "Objave" "Jezici" "Verzije"
    "hu" "Magyar" "Oldalak" "Bejegyzések" "Nyelvek" "Verziók"
    "id" "Bahasa Indonesia" "Halaman" "Tulisan" "Bahasa" "Versi"
    "it" "Italiano" "Pagine" "Articoli" "Lingue" "Versioni"
    "ja" "日本語" "ページ" "投稿" "言語" "バージョン"
    "ko" "한국어" "페이지" "글" "언어" "버전"
    "nb" "Norsk bokmål" "Sider" "Innlegg" "Språk" "Versjoner"
    "nl" "Nederlands" "Pagina’s" "Berichten" "Talen" "Versies"
    "no" "Norsk" "Sider" "Innlegg" "Språk" "Versjoner"
    "pl" "Polski" "Strony" "Wpisy" "Języki" "Wersje"
    "pt" "Português" "Páginas" "Publicações" "Idiomas" "Versões"
    "ro" "Română" "Pagini" "Articole" "Limbi" "Versiuni"
    "ru" "Русский" "Страницы" "Записи" "Языки" "Версии"
    "sk" "Slovenčina" "Stránky" "Príspevky" "Jazyky" "Verzie"
    "sv" "Svenska" "Sidor" "Inlägg" "Språk" "Versioner"
    "th" "ไทย" "หน้า" "บทความ" "ภาษา" "เวอร์ชัน"
    "tr" "Türkçe" "Sayfalar" "Yazılar" "Diller" "Sürümler"
    "uk" "Українська" "Сторінки" "Дописи" "Мови" "Версії"
    "vi" "Tiếng Việt" "Trang" "Bài viết" "Ngôn ngữ" "Phiên bản"
    "zh" "中文" "页面" "文章" "语言" "版本"
    "zh-tw" "繁體中文" "頁面" "文章" "語言" "版本"
    "zh-hant" "繁體中文" "頁面" "文章" "語言" "版本"
};

/// `tag` is in lower case, as `pt-br`.
pub fn known(tag: &str) -> Option<&'static Words> {
    let find = |code: &str| WORDS.iter().find(|words| words.code == code);
    find(tag).or_else(|| find(tag.split('-').next()?))
}

pub fn in_language(tag: &str) -> &'static Words {
    known(tag).unwrap_or(&WORDS[0])
}

/// Whether a title or a path segment is one of `phrases`, whatever its case and punctuation.
pub fn is_one_of(text: &str, phrases: &[&str]) -> bool {
    text.len() < 60 && phrases.contains(&crate::extract::letters(text).as_str())
}

// The phrases below are in lower case, with their spaces taken out.

/// Titles that name no site and no page.
pub const NO_TITLE: &[&str] = &["notitle", "untitled", "untitleddocument", "untitledpage"];

/// Titles of a home page that do not name the site.
#[rustfmt::skip]
pub const HOME: &[&str] = &[
    "home", "homepage", "index", "welcome", "start", "main", "mainpage", "docs", "documentation",
    "overview", "introduction", "blog", "início", "inicio", "páginainicial", "accueil", "startseite",
    "willkommen", "bienvenue", "bienvenido", "bemvindo", "главная", "首页", "首頁", "主页", "ホーム", "홈",
];

/// Captions of a whole menu, which name no section.
#[rustfmt::skip]
pub const MENU_CAPTIONS: &[&str] = &[
    "navigation", "menu", "mainmenu", "mainnavigation", "sitenavigation", "contents", "tableofcontents",
    "index", "more", "links", "quicklinks", "sidebar", "inhalt", "sommaire", "índice", "содержание", "目录", "目次",
];

/// Captions of links that lead away from a page, and say nothing of where their targets stand.
#[rustfmt::skip]
pub const POINTER_CAPTIONS: &[&str] = &[
    "previous", "prev", "next", "previoustopic", "nexttopic", "previouspage", "nextpage", "seealso",
    "related", "relatedtopics", "relatedposts", "relatedarticles", "recentposts", "latestposts",
    "popularposts",
];

#[rustfmt::skip]
pub const ERROR_FILES: &[&str] = &[
    "400", "401", "403", "404", "410", "500", "502", "503", "50x", "404error", "error404", "notfound",
    "pagenotfound",
];

#[rustfmt::skip]
pub const NOT_FOUND: &[&str] = &[
    "404", "notfound", "pagenotfound", "404notfound", "404pagenotfound", "error404", "404error",
    "documentnotfound", "filenotfound", "páginanãoencontrada", "páginanoencontrada", "pagenontrouvée",
    "pageintrouvable", "seitenichtgefunden", "paginanontrovata", "страницаненайдена", "页面未找到",
    "ページが見つかりません",
];

#[rustfmt::skip]
pub const SEARCH: &[&str] = &[
    "search", "searchresults", "searchresult", "sitesearch", "searchthesite", "suche", "suchen",
    "buscar", "busca", "búsqueda", "pesquisa", "pesquisar", "recherche", "rechercher", "cerca",
    "ricerca", "zoeken", "szukaj", "поиск", "搜索", "搜尋", "検索", "검색", "جستجو",
];

pub const PRINT: &[&str] = &[
    "print",
    "printpage",
    "printall",
    "printable",
    "singlepage",
    "onepage",
];

#[rustfmt::skip]
pub const TAXONOMIES: &[&str] = &[
    "tag", "tags", "category", "categories", "author", "authors", "series", "archive", "archives",
    "labels", "taxonomy", "categoria", "categorias", "categorías", "categorie", "catégories",
    "kategorie", "kategorien", "etiqueta", "etiquetas", "schlagwörter", "autor", "autores", "archivo",
    "arquivo", "archiv", "теги", "标签", "分类", "タグ",
];

/// Pages that documentation tools generate beside the author's.
#[rustfmt::skip]
pub const GENERATED_INDEXES: &[&str] = &[
     "bookindex", "keywordindex", "indexall", "allclasses",
    "allclassesindex", "sitemap", "toc", "contents",
];

#[rustfmt::skip]
pub const SOURCE_ENDINGS: &[&str] = &[
    "c", "cc", "cpp", "cs", "go", "h", "hpp", "java", "js", "kt", "php", "py", "rb", "rs", "swift", "ts",
];

pub const SOURCE_FOLDERS: &[&str] = &["_modules", "_sources", "src", "src-html"];

#[rustfmt::skip]
pub const LEGAL: &[&str] = &[
    "privacypolicy", "privacynotice", "privacystatement", "termsofservice", "termsofuse",
    "termsandconditions", "termsconditions", "cookiepolicy", "legalnotice", "imprint", "impressum",
    "datenschutz", "datenschutzerklärung", "agb", "mentionslégales", "mentionslegales",
    "politiquedeconfidentialité", "políticadeprivacidade", "politicadeprivacidade",
    "políticadeprivacidad", "politicadeprivacidad", "termosdeuso", "avisolegal",
    "términosycondiciones", "политикаконфиденциальности", "隐私政策", "プライバシーポリシー", "利用規約",
];

/// Legal on a page of plain prose, though a manual may use the word for a feature.
#[rustfmt::skip]
pub const MAYBE_LEGAL: &[&str] = &[
    "privacy", "terms", "tos", "legal", "license", "licence", "licenses", "licences", "licensing",
    "copyright", "disclaimer", "privacidade", "privacidad", "termos", "licença", "licencia", "lizenz",
];
