//! The guide's commands that serve until they are stopped. Each gets a free port in place of its own.

use std::io::{BufRead, BufReader, Lines, Read, Write};
use std::net::{Ipv4Addr, TcpListener, TcpStream};
use std::process::{Child, ChildStdout, Stdio};

use crate::common::manual::manual_block;
use crate::terminal::Terminal;

struct Server {
    process: Child,
    printed: Lines<BufReader<ChildStdout>>,
    port: u16,
}

impl Server {
    fn start(terminal: &Terminal, command: &str) -> Self {
        let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, 0)).unwrap();
        let port = listener.local_addr().unwrap().port();
        drop(listener);
        let mut shell = terminal.command(&format!("exec {} --port {port}", command.trim()));
        let mut process = shell.stdout(Stdio::piped()).spawn().unwrap();
        let printed = BufReader::new(process.stdout.take().unwrap()).lines();
        Self {
            process,
            printed,
            port,
        }
    }

    fn get(&self, path: &str) -> String {
        let mut stream = TcpStream::connect((Ipv4Addr::LOCALHOST, self.port)).unwrap();
        let request = format!(
            "GET {path} HTTP/1.0\r\nHost: localhost:{}\r\n\r\n",
            self.port
        );
        stream.write_all(request.as_bytes()).unwrap();
        let mut answer = String::new();
        stream.read_to_string(&mut answer).unwrap();
        answer
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        let _ = self.process.kill();
        let _ = self.process.wait();
    }
}

#[cfg(feature = "preview")]
#[test]
fn the_preview_prints_its_address_and_serves_there() {
    let (terminal, transcript) = (Terminal::in_site("kiln").unwrap(), manual_block("preview"));
    let (command, shown) = transcript.split_once('\n').unwrap();
    let mut server = Server::start(&terminal, command.strip_prefix("$ ").unwrap());
    for line in shown.replace("3010", &server.port.to_string()).lines() {
        assert_eq!(server.printed.next().unwrap().unwrap(), line);
    }
    assert!(server.get("/").contains("Read again"));
}

#[test]
fn hugo_server_serves_what_llmsgen_writes_beside_it() {
    let Some(terminal) = Terminal::in_site("hugo") else {
        return;
    };
    let mut server = Server::start(&terminal, &manual_block("hugo-server"));
    let is_ready = |line: String| line.contains("Web Server is available");
    assert!(server.printed.any(|line| is_ready(line.unwrap())));
    let port = server.port.to_string();
    let transcript = manual_block("beside-hugo-server").replace("1313", &port);
    assert_eq!(terminal.replay(&transcript), Ok(()));
    let link = format!("(http://localhost:{port}/club/guide/hives/index.md)");
    assert!(server.get("/club/llms.txt").contains(&link));
    assert!(
        server
            .get("/club/guide/hives/index.md")
            .contains("# Placing a hive")
    );
    assert!(!terminal.path("public").exists());
}
