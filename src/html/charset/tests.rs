use super::CharsetSource::*;
use encoding_rs::WINDOWS_1252;

use super::*;
use encoding_rs::{EUC_KR, GBK, SHIFT_JIS, WINDOWS_1251};

const LATIN: &str = "Promoções e Vídeos";

#[track_caller]
fn assert_reads(page: &str, written_in: &'static Encoding, source: CharsetSource) {
    let bytes = written_in.encode(page).0;
    let decoded = decode(&bytes);
    assert_eq!(decoded.text, page);
    assert_eq!(
        (decoded.encoding, decoded.source, decoded.lossy),
        (written_in, source, false)
    );
}

#[test]
fn legacy_charsets_come_out_right_labelled_or_not() {
    for (encoding, title) in [
        (WINDOWS_1252, LATIN),
        (SHIFT_JIS, "はじめに、インストールの方法"),
        (ISO_2022_JP, "はじめに、インストールの方法"),
        (GBK, "欢迎使用我们的安装指南"),
        (EUC_KR, "설치 안내서에 오신 것을 환영합니다"),
        (WINDOWS_1251, "Руководство по установке"),
    ] {
        let (name, title) = (encoding.name(), format!("<title>{title}</title>"));
        assert_reads(&title, encoding, Detected);
        assert_reads(&format!("<meta charset={name}>{title}"), encoding, Meta);
        let http = format!("<META CONTENT='text/html; Charset = {name};' HTTP-EQUIV=Content-Type>");
        assert_reads(&format!("{title}{http}"), encoding, Meta);
        let xml = format!("<?xml version=\"1.0\" encoding=\"{name}\"?>{title}");
        assert_reads(&xml, encoding, XmlDeclaration);
    }
}

#[test]
fn only_a_real_meta_tag_is_a_label() {
    for decoy in [
        "<!-- > <meta charset=koi8-r> -->",
        "<script>'<meta charset=koi8-r>'</script>",
        "<script><!-- '<script></script><meta charset=koi8-r>' --></script>",
        "<meta name=description content='<meta charset=koi8-r>'>",
        "<meta charset=windows-874-x>",
        "<?xml version='1.0' encoding='koi8-r'?>",
        &" ".repeat(4090),
    ] {
        assert_reads(
            &format!("{decoy}<meta charset=latin1>{LATIN}"),
            WINDOWS_1252,
            Meta,
        );
    }
}

#[test]
fn wrong_labels_give_way() {
    for label in [
        "iso-8859-1",
        "windows-874-x",
        "iso-2022-kr",
        "replacement",
        "euc-kr",
    ] {
        assert_reads(
            &format!("<meta charset={label}>{LATIN} —"),
            UTF_8,
            ValidUtf8,
        );
    }
    assert_reads(&format!("<meta charset=utf-16>{LATIN}"), UTF_8, Meta);
    assert_reads(
        &format!("<meta charset=x-user-defined>{LATIN}"),
        WINDOWS_1252,
        Meta,
    );
}

#[test]
fn a_bom_beats_a_label_and_utf16_needs_none() {
    let page = "<meta charset=koi8-r>日本";
    let marked = format!("\u{FEFF}{page}");
    let utf16 =
        |text: &str, order: fn(u16) -> [u8; 2]| text.encode_utf16().flat_map(order).collect();
    for (bytes, encoding, source) in [
        (marked.clone().into_bytes(), UTF_8, Bom),
        (utf16(&marked, u16::to_le_bytes), UTF_16LE, Bom),
        (utf16(&marked, u16::to_be_bytes), UTF_16BE, Bom),
        (utf16(page, u16::to_le_bytes), UTF_16LE, Detected),
        (utf16(page, u16::to_be_bytes), UTF_16BE, Detected),
    ] {
        assert!(!is_binary(&bytes));
        let decoded = decode(&bytes);
        assert_eq!(
            (&*decoded.text, decoded.encoding, decoded.source),
            (page, encoding, source)
        );
    }
}

#[test]
fn a_stray_byte_leaves_a_page_utf8() {
    let bytes = [LATIN.as_bytes(), b" \xFF"].concat();
    let decoded = decode(&bytes);
    assert_eq!(decoded.text, format!("{LATIN} \u{FFFD}"));
    assert!(decoded.lossy);
}

#[test]
fn utf8_is_not_copied() {
    for label in ["", "<meta charset=utf-8>", "<meta charset=latin1>"] {
        let bytes = format!("{label}{LATIN}").into_bytes();
        let address = bytes.as_ptr();
        assert_eq!(decode(&bytes).text.as_ptr(), address);
    }
}

#[test]
fn tells_binary_files_from_pages() {
    let mut random = fastrand::Rng::with_seed(1);
    let noise: Vec<u8> = (0..2000).map(|_| random.u8(..)).collect();
    for bytes in [&noise[..], b"%PDF-1.7\n", b"\x89PNG\r\n", &[0; 64]] {
        assert!(is_binary(bytes));
    }
    for bytes in [
        &b""[..],
        b"plain text",
        b"<html>\0\0<p>stray",
        b"<p>Promo\xE7\xF5es",
    ] {
        assert!(!is_binary(bytes));
    }
}
