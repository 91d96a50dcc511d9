//! One connection: a file of the page, or the socket on which the page asks everything else.

use std::borrow::Cow;
use std::io::{self, BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::time::Duration;

use include_dir::{Dir, include_dir};
use tungstenite::handshake::derive_accept_key;

use super::{Site, tab};

static PAGE: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/web/page");

const MAX_HEAD_BYTES: u64 = 64 << 10;
const MAX_HEADERS: usize = 100;
const PATIENCE: Duration = Duration::from_secs(30);
const MEDIA_TYPES: [(&str, &str); 5] = [
    (".html", "text/html; charset=utf-8"),
    (".js", "text/javascript"),
    (".css", "text/css"),
    (".svg", "image/svg+xml"),
    (".png", "image/png"),
];
const HEADERS: &str = "Connection: close\r\nCache-Control: no-cache\r\nX-Content-Type-Options: nosniff\r\n\
    Content-Security-Policy: frame-ancestors 'none'\r\nCross-Origin-Resource-Policy: same-origin\r\n";

pub(super) fn serve(mut stream: TcpStream, site: &Site) -> io::Result<()> {
    stream.set_nodelay(true)?;
    stream.set_read_timeout(Some(PATIENCE))?;
    stream.set_write_timeout(Some(PATIENCE))?;
    let (mut head, mut lines) = (Vec::new(), BufReader::new((&stream).take(MAX_HEAD_BYTES)));
    while lines.read_until(b'\n', &mut head)? > "\r\n".len() {}
    let mut headers = [httparse::EMPTY_HEADER; MAX_HEADERS];
    let mut request = httparse::Request::new(&mut headers);
    match request.parse(&head) {
        Ok(httparse::Status::Complete(_)) => {}
        _ if head.len() as u64 == MAX_HEAD_BYTES => return refuse(&stream, "431 Request Header Fields Too Large"),
        _ => return refuse(&stream, "400 Bad Request"),
    }
    let header = |name: &str| {
        let found = request.headers.iter().find(|header| header.name.eq_ignore_ascii_case(name));
        found.map(|header| String::from_utf8_lossy(header.value))
    };
    // Another name for this address is another site's doing. Any port will do, so that a tunnel works.
    let host = header("Host").unwrap_or_default();
    let is_local = matches!(host.split(':').next(), Some("127.0.0.1" | "localhost"));
    let is_foreign = header("Origin").is_some_and(|origin| origin != format!("http://{host}"))
        || (header("Sec-Fetch-Site").is_some_and(|from| from.ends_with("-site"))
            && header("Sec-Fetch-Dest").is_none_or(|target| target != "document"));
    if !is_local || is_foreign {
        return refuse(&stream, "403 Forbidden");
    } else if request.method != Some("GET") {
        return refuse(&stream, "405 Method Not Allowed");
    }
    let path = request.path.and_then(|path| path.split('?').next()?.strip_prefix('/')).unwrap_or_default();
    if let ("socket", Some(key)) = (path, header("Sec-WebSocket-Key")) {
        let upgrade = "HTTP/1.1 101 Switching Protocols\r\nConnection: Upgrade\r\nUpgrade: websocket";
        write!(stream, "{upgrade}\r\nSec-WebSocket-Accept: {}\r\n\r\n", derive_accept_key(key.as_bytes()))?;
        stream.set_read_timeout(None)?;
        return tab::serve(stream, site);
    }
    let name = if path.is_empty() { "index.html" } else { path };
    let media_type = MEDIA_TYPES.into_iter().find(|(extension, _)| name.ends_with(extension));
    match media_type.zip(contents(site, name)) {
        Some(((_, media_type), body)) => respond(&stream, "200 OK", media_type, &body),
        None => refuse(&stream, "404 Not Found"),
    }
}

fn contents(site: &Site, name: &str) -> Option<Cow<'static, [u8]>> {
    let Some(folder) = &site.page else { return Some(PAGE.get_file(name)?.contents().into()) };
    let is_inside = std::path::Path::new(name).components().all(|part| matches!(part, std::path::Component::Normal(_)));
    is_inside.then(|| std::fs::read(folder.join(name)).ok().map(Cow::from))?
}

fn refuse(stream: &TcpStream, status: &str) -> io::Result<()> {
    respond(stream, status, "text/plain", status.as_bytes())
}

fn respond(mut stream: &TcpStream, status: &str, media_type: &str, body: &[u8]) -> io::Result<()> {
    let head =
        format!("HTTP/1.1 {status}\r\nContent-Type: {media_type}\r\nContent-Length: {}\r\n{HEADERS}\r\n", body.len());
    stream.write_all(&[head.as_bytes(), body].concat())
}
