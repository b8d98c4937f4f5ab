//! What an ssh client may do: prove a key or come without one, and open one shell.
//!
//! russh itself refuses forwarding, agents and every other kind of channel.

use russh::keys::HashAlg;
use russh::server::{Auth, ChannelOpenHandle, Handler, Msg, Response, Session, VerifiedPublicKey};
use russh::{Channel, ChannelId, Error, Pty};
use tokio::sync::oneshot;

use crate::engine::{SshKey, SshLogin, TokenHash};

/// Every client first asks to come in with no proof. If anyone else were let in so, no key would
/// ever be offered. The name is for scripts that have no key and cannot be asked questions.
const KEYLESS_USER: &str = "guest";

pub struct Gate {
    login: SshLogin,
    opened: Option<oneshot::Sender<(Channel<Msg>, SshLogin)>>,
    has_shell: bool,
}

impl Gate {
    pub fn new(opened: oneshot::Sender<(Channel<Msg>, SshLogin)>) -> Self {
        Gate { login: SshLogin::default(), opened: Some(opened), has_shell: false }
    }

    fn admit(&mut self, user: &str, key: Option<SshKey>) -> Result<Auth, Error> {
        let user = if user == KEYLESS_USER { "" } else { user };
        self.login = SshLogin { key, user: user.to_owned(), has_terminal: false };
        Ok(Auth::Accept)
    }

    fn allow_before_shell(&self, channel: ChannelId, session: &mut Session) -> Result<(), Error> {
        if self.has_shell {
            session.channel_failure(channel)
        } else {
            session.channel_success(channel)
        }
    }
}

impl Handler for Gate {
    type Error = Error;

    async fn auth_none(&mut self, user: &str) -> Result<Auth, Error> {
        if user == KEYLESS_USER { self.admit(user, None) } else { Ok(Auth::reject()) }
    }

    async fn auth_publickey(
        &mut self,
        user: &str,
        key: VerifiedPublicKey<'_>,
    ) -> Result<Auth, Error> {
        let fingerprint = key.public_key.fingerprint(HashAlg::Sha256).sha256();
        self.admit(user, fingerprint.map(|hash| SshKey(TokenHash(hash))))
    }

    /// Clients try this once they have run out of keys, and it asks them nothing.
    async fn auth_keyboard_interactive<'a>(
        &'a mut self,
        user: &str,
        _: &str,
        _: Option<Response<'a>>,
    ) -> Result<Auth, Error> {
        self.admit(user, None)
    }

    async fn channel_open_session(
        &mut self,
        channel: Channel<Msg>,
        reply: ChannelOpenHandle,
        _: &mut Session,
    ) -> Result<(), Error> {
        if let Some(opened) = self.opened.take() {
            reply.accept().await;
            let _ = opened.send((channel, self.login.clone()));
        }
        Ok(())
    }

    async fn pty_request(
        &mut self,
        channel: ChannelId,
        _: &str,
        _: u32,
        _: u32,
        _: u32,
        _: u32,
        _: &[(Pty, u32)],
        session: &mut Session,
    ) -> Result<(), Error> {
        self.allow_before_shell(channel, session)
    }

    async fn shell_request(
        &mut self,
        channel: ChannelId,
        session: &mut Session,
    ) -> Result<(), Error> {
        self.allow_before_shell(channel, session)?;
        self.has_shell = true;
        Ok(())
    }

    async fn exec_request(
        &mut self,
        channel: ChannelId,
        _: &[u8],
        session: &mut Session,
    ) -> Result<(), Error> {
        session.channel_failure(channel)
    }

    async fn subsystem_request(
        &mut self,
        channel: ChannelId,
        _: &str,
        session: &mut Session,
    ) -> Result<(), Error> {
        session.channel_failure(channel)
    }

    async fn env_request(
        &mut self,
        channel: ChannelId,
        _: &str,
        _: &str,
        session: &mut Session,
    ) -> Result<(), Error> {
        session.channel_failure(channel)
    }

    async fn x11_request(
        &mut self,
        channel: ChannelId,
        _: bool,
        _: &str,
        _: &str,
        _: u32,
        session: &mut Session,
    ) -> Result<(), Error> {
        session.channel_failure(channel)
    }
}
