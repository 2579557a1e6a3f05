//! What the server answers: the site, the WebSocket, and the host's call to start a battle.

use std::net::IpAddr;
use std::path::PathBuf;
use std::sync::Arc;

use adelante_engine::scenario::read_text;
use adelante_engine::{Library, Record, Save, Seed};
use adelante_net::ServerUrl;
use adelante_net::limits::MAX_MESSAGE_BYTES;
use axum::body::to_bytes;
use axum::extract::{Request, State, WebSocketUpgrade};
use axum::http::StatusCode;
use axum::http::header::{self, HeaderMap, HeaderName, HeaderValue};
use axum::http::uri::Authority;
use axum::middleware::{self, Next};
use axum::response::{IntoResponse, Response};
use axum::routing::{get, post};
use axum::{Extension, Router};
use subtle::ConstantTimeEq;
use tokio::task::spawn_blocking;
use tower_http::services::ServeDir;

use crate::battles::Battles;
use crate::connection;
use crate::folder::with_fresh_dice;
use crate::limits::MAX_UPLOAD_BYTES;
use crate::relay::RoleSetter;

const READ_BUFFER_BYTES: usize = 4 << 10;
const NO_SITE: &str = "This server has no browser build. Join its battle from a desktop, with: adelante join LINK\n";
const HEADERS: [(HeaderName, &str); 4] = [
    (header::CACHE_CONTROL, "no-cache"),
    (header::REFERRER_POLICY, "no-referrer"),
    (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
    (header::X_FRAME_OPTIONS, "DENY"),
];

pub struct Shared {
    pub battles: Battles,
    pub host_key: String,
    /// The name that it goes by, if it has one.
    pub public_url: Option<ServerUrl>,
    pub site: Option<PathBuf>,
}

type Rejection = (StatusCode, String);

/// `url` is what new links begin with.
pub fn routes(shared: Arc<Shared>, url: ServerUrl) -> Router {
    let start = move |State(shared), request| start_battle(shared, url, request);
    let routes = Router::new().route("/socket", get(open_socket)).route("/battles", post(start));
    let routes = match &shared.site {
        Some(site) => routes.fallback_service(ServeDir::new(site)),
        None => routes.route("/", get(NO_SITE)),
    };
    routes.layer(middleware::from_fn_with_state(shared.clone(), guard)).with_state(shared)
}

async fn guard(State(shared): State<Arc<Shared>>, request: Request, next: Next) -> Response {
    let mut response = match check_sender(request.headers(), shared.public_url.as_ref()) {
        Ok(()) => next.run(request).await,
        Err(why) => (StatusCode::FORBIDDEN, why).into_response(),
    };
    response.headers_mut().extend(HEADERS.map(|(name, value)| (name, HeaderValue::from_static(value))));
    // Otherwise a client could send a great many requests ahead, and count how fast they were answered.
    response.headers_mut().entry(header::CONNECTION).or_insert(HeaderValue::from_static("close"));
    response
}

/// Keeps out other sites' pages. A browser says whose page is calling, but a page can point its own name at this
/// computer, and so the name must be checked too.
fn check_sender(headers: &HeaderMap, public_url: Option<&ServerUrl>) -> Result<(), &'static str> {
    let text_of = |name| headers.get(name).map(|value: &HeaderValue| value.to_str().unwrap_or_default().to_lowercase());
    let host = text_of(header::HOST).unwrap_or_default();
    let name = name_in(&host);
    let is_an_address = name.trim_matches(['[', ']']).parse::<IpAddr>().is_ok();
    let is_own_name = name == "localhost" || public_url.is_some_and(|url| name_in(url.authority()) == name);
    if !is_an_address && !is_own_name {
        return Err(
            "The server does not go by that name. Use its address, or have its host give the name with --url.\n",
        );
    }
    let is_own_page =
        |origin: String| origin == format!("http://{host}") || public_url.is_some_and(|url| url.origin() == origin);
    if text_of(header::ORIGIN).is_none_or(is_own_page) {
        Ok(())
    } else {
        Err("Only the server's own pages may call it.\n")
    }
}

fn name_in(authority: &str) -> String {
    authority.parse::<Authority>().map_or(String::new(), |authority| authority.host().into())
}

async fn open_socket(
    State(shared): State<Arc<Shared>>,
    Extension(role): Extension<RoleSetter>,
    upgrade: WebSocketUpgrade,
) -> Response {
    let upgrade = upgrade.max_message_size(MAX_MESSAGE_BYTES).max_frame_size(MAX_MESSAGE_BYTES);
    upgrade.read_buffer_size(READ_BUFFER_BYTES).write_buffer_size(0).on_upgrade(|socket| async move {
        connection::serve(socket, &shared.battles, &role).await;
    })
}

async fn start_battle(shared: Arc<Shared>, url: ServerUrl, request: Request) -> Result<Response, Rejection> {
    let given = request.headers().get(header::AUTHORIZATION).map_or(&[][..], HeaderValue::as_bytes);
    if !bool::from(given.ct_eq(format!("Bearer {}", shared.host_key).as_bytes())) {
        return Err((StatusCode::UNAUTHORIZED, "Only the holder of the host's key can start a battle.\n".into()));
    }
    let too_large = format!("A scenario or a save may have at most {} MB.\n", MAX_UPLOAD_BYTES >> 20);
    let body =
        to_bytes(request.into_body(), MAX_UPLOAD_BYTES).await.or(Err((StatusCode::PAYLOAD_TOO_LARGE, too_large)))?;
    let starting = spawn_blocking(move || {
        let Battles { worlds, folder, .. } = &shared.battles;
        let record = record_from(&worlds.library, &body).map_err(|why| (StatusCode::BAD_REQUEST, why + "\n"))?;
        folder.add(&record).map_err(|error| (StatusCode::INSUFFICIENT_STORAGE, format!("{error}\n")))
    });
    let heading = starting.await.or(Err((StatusCode::INTERNAL_SERVER_ERROR, String::new())))??;
    Ok(([(header::CONTENT_TYPE, "application/json")], heading.links_as_json(&url) + "\n").into_response())
}

/// From a save, a scenario file, or a built-in scenario's id.
fn record_from(library: &Library, body: &[u8]) -> Result<Record, String> {
    if Save::begins(body) {
        let record = Save::from_bytes(body).and_then(|save| with_fresh_dice(library, save.record));
        return record.map_err(|error| format!("The save cannot be opened, as {error}."));
    }
    let text = read_text(body).map_err(|error| error.to_string())?;
    let scenario = match library.built_in(text.trim()) {
        Some(built_in) => built_in.scenario.clone(),
        None => Arc::new(library.parse(&text).map_err(|error| error.to_string())?),
    };
    Ok(library.start(scenario, Seed::fresh()).map_err(|error| error.to_string())?.record().clone())
}
