//! A preview that runs for the length of a test.

use std::io::{BufRead, BufReader};
use std::process::{Child, Stdio};

use serde_json::{Value, json};

use crate::common::{BASE, Site};
use crate::http::{Response, send_json};

/// Ends its process when dropped, even in a failing test.
pub struct Process(pub Child);

impl Drop for Process {
    fn drop(&mut self) {
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}

pub struct Preview {
    pub address: String,
    pub port: u16,
    _process: Process,
}

impl Preview {
    pub fn of(site: &Site) -> Self {
        Self::with_args(site, &["public", "--base-url", BASE])
    }

    pub fn with_args(site: &Site, args: &[&str]) -> Self {
        let mut command = site.command(&[&["preview", "--port", "0", "--quiet"], args].concat());
        let mut process = Process(command.stdout(Stdio::piped()).spawn().unwrap());
        let mut lines = BufReader::new(process.0.stdout.take().unwrap()).lines();
        let address = lines.next().expect("preview did not start").unwrap();
        let port = address.strip_prefix("http://127.0.0.1:").expect(&address);
        Self {
            port: port.trim_end_matches('/').parse().unwrap(),
            address,
            _process: process,
        }
    }

    pub fn send(&self, target: &str, body: &Value) -> Response {
        send_json(self.port, target, &body.to_string()).unwrap()
    }

    /// What the page would send with some fields changed and some pages marked.
    pub fn choices(&self, fields: Value, marks: Value) -> Value {
        let mut form = self.answer("GET /api/start", &Value::Null)["form"].take();
        for (field, value) in fields.as_object().unwrap() {
            form[field] = value.clone();
        }
        json!({ "form": form, "marks": marks })
    }

    pub fn plan(&self, fields: Value, marks: Value) -> Value {
        self.answer("POST /api/plan", &self.choices(fields, marks))
    }

    pub fn untouched_plan(&self) -> Value {
        self.plan(json!({}), json!({}))
    }

    #[track_caller]
    pub fn answer(&self, target: &str, body: &Value) -> Value {
        let response = self.send(target, body);
        assert_eq!(response.status, 200, "{response:?}");
        serde_json::from_str(&response.body).unwrap()
    }
}

/// The files of the pages for which `field` is true or set.
pub fn files_with<'a>(plan: &'a Value, field: &str) -> Vec<&'a str> {
    let pages = plan["site"]["pages"].as_array().expect("no site").iter();
    pages
        .filter(|page| !matches!(page[field], Value::Null | Value::Bool(false)))
        .map(|page| text(&page["file"]))
        .collect()
}

#[track_caller]
pub fn text(value: &Value) -> &str {
    value.as_str().expect("not a string")
}
