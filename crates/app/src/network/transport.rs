//! A WebSocket that wakes the window: a thread's on a desktop, and the page's in a browser.

#[cfg(target_family = "wasm")]
pub use in_page::Transport;
#[cfg(not(target_family = "wasm"))]
pub use on_thread::Transport;

#[cfg(not(target_family = "wasm"))]
mod on_thread {
    use std::sync::mpsc::{self, Receiver};

    use adelante_net::{ServerUrl, Socket, SocketEvent};
    use adelante_platform::tasks::wake_window;
    use bevy::platform::cell::SyncCell;

    pub struct Transport {
        socket: Socket,
        events: SyncCell<Receiver<SocketEvent>>,
    }

    impl Transport {
        pub fn open(server: &ServerUrl) -> std::io::Result<Self> {
            let (report, events) = mpsc::channel();
            let socket = Socket::open(server, move |event| {
                _ = report.send(event);
                wake_window();
            })?;
            Ok(Self { socket, events: SyncCell::new(events) })
        }

        pub fn take_events(&mut self) -> Vec<SocketEvent> {
            self.events.get().try_iter().collect()
        }

        pub fn send(&self, message: String) {
            self.socket.send(message);
        }
    }
}

#[cfg_attr(not(target_family = "wasm"), expect(dead_code, reason = "it is compiled here only to be linted"))]
mod in_page {
    use adelante_net::{ServerUrl, SocketEvent};
    use adelante_platform::browser::socket;

    /// There can be only one at a time.
    pub struct Transport;

    impl Transport {
        pub fn open(server: &ServerUrl) -> std::io::Result<Self> {
            socket::open(&server.socket_url());
            Ok(Self)
        }

        pub fn take_events(&mut self) -> Vec<SocketEvent> {
            serde_json::from_str(&socket::take_events()).unwrap_or_default()
        }

        pub fn send(&self, message: String) {
            socket::send(&message);
        }
    }

    impl Drop for Transport {
        fn drop(&mut self) {
            socket::close();
        }
    }
}
