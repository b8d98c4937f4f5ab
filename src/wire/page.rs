//! What the browser page is told beside the text: its token, its table and its buttons.

use serde::Serialize;

use crate::command::{GameWords, Verb};
use crate::engine::{
    CloseReason, Message, Reply, State, Style, TableNumber, TableUpdate, TableView, Tip, Token,
};
use crate::games::GameKind;
use crate::text::Lang;

/// Begins each such line. It is a control character, so no player can write one.
const MARK: u8 = 0x1e;

/// A caption, and the line that it sends.
type Button = (String, String);

#[derive(Serialize)]
#[serde(rename_all = "snake_case")]
enum Update<'a> {
    Token(&'a Token),
    Lang(Lang),
    /// Null in the lobby.
    Room(Option<TableNumber>),
    Buttons(Vec<Button>),
    /// Whether to connect again.
    Bye(bool),
}

#[derive(Default)]
pub struct PageOutput {
    room: Option<TableNumber>,
    is_asked: bool,
}

impl PageOutput {
    pub fn show(&mut self, message: &Message, style: Style, out: &mut Vec<u8>) {
        for update in self.updates(message, style.lang.unwrap_or(Lang::En)) {
            out.push(MARK);
            serde_json::to_writer(&mut *out, &update).expect("every update is an object");
            out.push(b'\n');
        }
    }

    fn updates<'a>(&mut self, message: &'a Message, lang: Lang) -> Vec<Update<'a>> {
        match message {
            Message::Tip(Tip::HowToResume(token))
            | Message::Ok(
                Reply::Registered { token, .. }
                | Reply::PasswordChanged { token, .. }
                | Reply::LoggedOut { token, .. }
                | Reply::Resumed { token: Some(token), .. },
            ) => vec![Update::Token(token)],
            Message::Ok(Reply::Language) => [Update::Lang(lang)]
                .into_iter()
                .chain(self.room.is_none().then(|| in_lobby(lang)))
                .collect(),
            Message::Left { .. } => {
                *self = PageOutput::default();
                vec![Update::Room(None), in_lobby(lang)]
            }
            Message::Table { table_view, update: TableUpdate::Info } => {
                let room = Some(table_view.info.listing.number);
                self.room = room;
                let buttons = (!self.is_asked).then(|| at_table(table_view, lang));
                [Update::Room(room)].into_iter().chain(buttons).collect()
            }
            Message::Table { table_view, update: TableUpdate::PromptClosed } => {
                self.is_asked = false;
                vec![at_table(table_view, lang)]
            }
            Message::Table { table_view, update: TableUpdate::Prompt(prompt) } => {
                self.is_asked = true;
                let mut moves = prompt.seat_view.buttons(lang);
                // Words, such as the challenge, would be buried under the many moves that have numbers.
                if let [_, others @ ..] = &mut moves[..] {
                    others.sort_by_key(|(_, line)| line.contains(|c: char| c.is_ascii_digit()));
                }
                match prompt.between_rounds {
                    true => moves.push(command(Verb::Continue, lang)),
                    false if !table_view.counts() => moves.insert(0, command(Verb::Hint, lang)),
                    false => {}
                }
                vec![Update::Buttons(moves)]
            }
            Message::Goodbye(why) => {
                vec![Update::Bye(matches!(why, CloseReason::Restart | CloseReason::Shutdown))]
            }
            _ => Vec::new(),
        }
    }
}

fn in_lobby(lang: Lang) -> Update<'static> {
    let for_each_game = |before: &str| {
        let line = |game: &GameKind| format!("{before} {}", game.name_words().get(lang));
        GameKind::all().iter().map(line).map(|line| (line.clone(), line)).collect::<Vec<_>>()
    };
    let [solo, play, create] =
        [Verb::Solo, Verb::Play, Verb::Create].map(|verb| for_each_game(verb.word(lang)));
    let others = [Verb::Join, Verb::Rooms, Verb::Help].map(|verb| command(verb, lang)).to_vec();
    Update::Buttons([solo, others, play, create].concat())
}

fn at_table(table_view: &TableView, lang: Lang) -> Update<'static> {
    let verbs: &[Verb] = match table_view.info.listing.state {
        _ if table_view.you.first().is_none() => {
            &[Verb::Queue, Verb::Look, Verb::Rules, Verb::Leave]
        }
        State::Waiting if table_view.is_host() => {
            &[Verb::Start, Verb::Bot, Verb::Rules, Verb::Leave]
        }
        State::Waiting => &[Verb::Rules, Verb::Leave],
        State::Playing => &[Verb::Look, Verb::Rules],
    };
    Update::Buttons(verbs.iter().map(|&verb| command(verb, lang)).collect())
}

fn command(verb: Verb, lang: Lang) -> Button {
    (verb.word(lang).to_owned(), verb.word(lang).to_owned())
}
