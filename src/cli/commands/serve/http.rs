//! As much HTTP as a browser on the same machine needs: one GET a connection, and never a body.

use std::io::{self, BufRead, BufReader, Read, Write};
use std::net::{Shutdown, TcpListener, TcpStream};
use std::thread;
use std::time::Duration;

use super::query::Query;

/// Enough for a question about thousands of items.
const LONGEST_HEAD: u64 = 1 << 20;
const MOST_HEADERS: usize = 100;
const PATIENCE: Duration = Duration::from_secs(10);
/// Gives connections time to close, when the system has no more to give.
const PAUSE_AFTER_FAILURE: Duration = Duration::from_millis(50);
/// A page from elsewhere can make its own name lead here, but it then sends that name.
const OWN_HOSTS: [&str; 3] = ["localhost", "127.0.0.1", "[::1]"];

pub struct Request {
    pub path: String,
    pub query: Query,
}

pub struct Response {
    status: Status,
    media_type: &'static str,
    body: String,
}

#[derive(Clone, Copy)]
pub enum Status {
    Ok,
    Malformed,
    Forbidden,
    NotFound,
    WrongMethod,
    Fault,
}

impl Status {
    fn line(self) -> &'static str {
        match self {
            Self::Ok => "200 OK",
            Self::Malformed => "400 Bad Request",
            Self::Forbidden => "403 Forbidden",
            Self::NotFound => "404 Not Found",
            Self::WrongMethod => "405 Method Not Allowed",
            Self::Fault => "500 Internal Server Error",
        }
    }
}

impl Response {
    pub fn html(body: String) -> Self {
        Self { status: Status::Ok, media_type: "text/html", body }
    }

    pub fn json(value: &serde_json::Value) -> Self {
        Self { status: Status::Ok, media_type: "application/json", body: value.to_string() }
    }

    pub fn refusal(status: Status, reason: &str) -> Self {
        Self { status, media_type: "text/plain", body: format!("{reason}\n") }
    }

    fn head(&self) -> String {
        format!(
            "HTTP/1.1 {}\r\nContent-Type: {}; charset=utf-8\r\nContent-Length: {}\r\nAllow: GET, HEAD\r\n\
             Cache-Control: no-store\r\nX-Content-Type-Options: nosniff\r\n\
             Cross-Origin-Resource-Policy: same-origin\r\nConnection: close\r\n\r\n",
            self.status.line(),
            self.media_type,
            self.body.len()
        )
    }
}

/// Never returns. A connection that fails concerns only its own client.
pub fn serve(listener: &TcpListener, answer: &(impl Fn(Request) -> Response + Sync)) {
    thread::scope(|scope| {
        for connection in listener.incoming() {
            let started = connection.and_then(|stream| {
                thread::Builder::new().spawn_scoped(scope, move || converse(&stream, answer))
            });
            if started.is_err() {
                thread::sleep(PAUSE_AFTER_FAILURE);
            }
        }
    });
}

fn converse(mut stream: &TcpStream, answer: impl Fn(Request) -> Response) -> io::Result<()> {
    stream.set_read_timeout(Some(PATIENCE))?;
    stream.set_write_timeout(Some(PATIENCE))?;
    stream.set_nodelay(true)?;
    let head = read_head(stream)?;
    let response = parse(&head).map_or_else(|refusal| refusal, answer);
    stream.write_all(response.head().as_bytes())?;
    if !head.starts_with(b"HEAD ") {
        stream.write_all(response.body.as_bytes())?;
    }
    // Closing with input unread would reset the connection, and lose the response.
    stream.shutdown(Shutdown::Write)?;
    io::copy(&mut stream.take(LONGEST_HEAD), &mut io::sink())?;
    Ok(())
}

/// Up to the first empty line.
fn read_head(stream: &TcpStream) -> io::Result<Vec<u8>> {
    let mut reader = BufReader::new(stream.take(LONGEST_HEAD));
    let mut head = Vec::new();
    while reader.read_until(b'\n', &mut head)? > b"\r\n".len() {}
    Ok(head)
}

fn parse(head: &[u8]) -> Result<Request, Response> {
    let mut headers = [httparse::EMPTY_HEADER; MOST_HEADERS];
    let mut parsed = httparse::Request::new(&mut headers);
    if !parsed.parse(head).is_ok_and(|status| status.is_complete()) {
        return Err(Response::refusal(Status::Malformed, "This is not an HTTP request, or it is too long."));
    }
    let hosts: Vec<_> =
        parsed.headers.iter().filter(|header| header.name.eq_ignore_ascii_case("host")).collect();
    if !matches!(hosts[..], [host] if is_own_host(&String::from_utf8_lossy(host.value))) {
        return Err(Response::refusal(
            Status::Forbidden,
            "The workbench answers only as localhost or 127.0.0.1.",
        ));
    }
    if !matches!(parsed.method, Some("GET" | "HEAD")) {
        return Err(Response::refusal(Status::WrongMethod, "The workbench only shows things."));
    }
    let target = parsed.path.unwrap_or_default();
    let (path, query) = target.split_once('?').unwrap_or((target, ""));
    Ok(Request { path: path.to_owned(), query: Query::parse(query) })
}

/// With any port, since a forwarded one differs from ours.
fn is_own_host(host: &str) -> bool {
    let with_port = host.rsplit_once(':').filter(|(_, port)| port.parse::<u16>().is_ok());
    let name = with_port.map_or(host, |(name, _)| name);
    OWN_HOSTS.iter().any(|own| own.eq_ignore_ascii_case(name))
}
