//! Keeps other sites away from the preview, and the preview away from other sites.

use hyper::header::{HeaderMap, HeaderName, HeaderValue};
use hyper::http::request::Parts;
use hyper::{Method, header};

/// Only the page's own files run or load, so markup that slipped through could do nothing.
const CONTENT_SECURITY_POLICY: &str = "default-src 'none'; script-src 'self'; style-src 'self'; \
    img-src 'self'; connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'";

/// Why a request gets no answer, if it doesn't.
pub fn refusal(request: &Parts) -> Option<&'static str> {
    let value = |name| request.headers.get(name).map(HeaderValue::as_bytes);
    let mut hosts = request.headers.get_all(header::HOST).iter();
    let host = match (hosts.next().map(HeaderValue::to_str), hosts.next()) {
        (Some(Ok(host)), None) if is_loopback(host) => host,
        _ => return Some("The Host is foreign. Open the address that llmsgen printed."),
    };
    let is_foreign = value("origin")
        .is_some_and(|from| from != format!("http://{host}").as_bytes())
        || value("sec-fetch-site").is_some_and(|from| !matches!(from, b"same-origin" | b"none"));
    // Any site may link to the page: it learns nothing by that.
    let is_visit = request.method == Method::GET
        && request.uri.path() == "/"
        && value("sec-fetch-dest") == Some(b"document");
    (is_foreign && !is_visit)
        .then_some("The request came from another site. Open the address that llmsgen printed.")
}

/// A site that points its own name at 127.0.0.1 still sends that name. Any port will do, as a
/// tunnel may change it.
fn is_loopback(host: &str) -> bool {
    let (name, port) = host.split_once(':').unwrap_or((host, "80"));
    (name == "127.0.0.1" || name.eq_ignore_ascii_case("localhost")) && port.parse::<u16>().is_ok()
}

pub fn response_headers(media_type: &'static str) -> HeaderMap {
    [
        ("content-type", media_type),
        ("content-security-policy", CONTENT_SECURITY_POLICY),
        ("cache-control", "no-store"),
        ("cross-origin-opener-policy", "same-origin"),
        ("cross-origin-resource-policy", "same-origin"),
        ("referrer-policy", "same-origin"),
        ("x-content-type-options", "nosniff"),
        ("x-dns-prefetch-control", "off"),
    ]
    .into_iter()
    .map(|(name, value)| {
        (
            HeaderName::from_static(name),
            HeaderValue::from_static(value),
        )
    })
    .collect()
}
