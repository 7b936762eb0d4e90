use encoding_rs::{EUC_KR, Encoding, GBK, KOI8_R, SHIFT_JIS, UTF_8, WINDOWS_1251, WINDOWS_1252};

use crate::common::{Site, page};

fn title_after(bytes: &[u8]) -> String {
    let site = Site::with_pages(&["a.html"]);
    site.add_bytes("a.html", bytes);
    let listing = site.build(&[]);
    assert!(!listing.stderr.contains("warning"), "{}", listing.stderr);
    listing.get("a.html").title.clone()
}

#[test]
fn legacy_charsets_come_out_right_labelled_or_not() {
    let samples: [(&Encoding, &str, &str); 5] = [
        (WINDOWS_1252, "iso-8859-1", "Promoções e Vídeos"),
        (SHIFT_JIS, "Shift_JIS", "陶芸教室のご案内とお申し込み"),
        (GBK, "gb2312", "陶瓷工作室的课程介绍和报名方式"),
        (EUC_KR, "euc-kr", "도자기 공방의 수업 안내와 신청 방법"),
        (
            WINDOWS_1251,
            "windows-1251",
            "Занятия в гончарной мастерской",
        ),
    ];
    for (encoding, label, title) in samples {
        for head in [
            format!("<meta charset={label}>"),
            format!("<meta http-equiv=Content-Type content='text/html; charset={label}'>"),
            String::new(),
        ] {
            let html = page(title)
                .head(&head)
                .prose(&format!("{title}. {title}."))
                .to_string();
            assert_eq!(
                title_after(&encoding.encode(&html).0),
                title,
                "{label} {head}"
            );
        }
    }
}

#[test]
fn a_label_counts_in_any_case() {
    // Too little text for a guess, which would be Latin.
    let html = page("Я").head("<!-- chair --><META CHARSET=KOI8-R>");
    let html = html.to_string();
    assert_eq!(title_after(&KOI8_R.encode(&html).0), "Я");
}

#[test]
fn a_bom_beats_the_label_and_an_unknown_label_is_ignored() {
    let html = page("Vídeos").head("<meta charset=iso-8859-1>").to_string();
    let utf16: Vec<u8> = format!("\u{feff}{html}")
        .encode_utf16()
        .flat_map(u16::to_le_bytes)
        .collect();
    assert_eq!(title_after(&utf16), "Vídeos");
    assert_eq!(title_after(format!("\u{feff}{html}").as_bytes()), "Vídeos");
    assert_eq!(
        title_after(&UTF_8.encode(&html.replace("iso-8859-1", "windows-874-x")).0),
        "Vídeos"
    );
}

#[test]
fn entities_are_decoded_once() {
    assert_eq!(
        title_after(page("R&amp;amp;D &eacute;").to_string().as_bytes()),
        "R&amp;D é"
    );
}

#[test]
fn bytes_that_cannot_be_decoded_draw_a_warning() {
    let site = Site::with_pages(&["a.html"]);
    let html = page("Café").head("<meta charset=utf-8>").to_string();
    site.add_bytes("a.html", &[html.as_bytes(), b"\xff"].concat());
    site.try_build(&[])
        .ends(0, &["could not be decoded", "1 file: a.html"]);
}

#[test]
fn settings_that_are_not_unicode_are_windows_1252_with_a_warning() {
    let site = Site::with_pages(&["a.html"]);
    site.add_bytes("../llms.toml", b"title = 'Na\xefve pots for \xa35'\n");
    let stderr = site.build(&[]).stderr;
    assert!(site.read("llms.txt").starts_with("# Naïve pots for £5\n"));
    assert!(
        stderr.contains("llms.toml is not Unicode") && stderr.contains("UTF-8"),
        "{stderr}"
    );
    site.configure("title = 'Naïve pots for £5'\n");
    site.build(&["--strict"]);
}
