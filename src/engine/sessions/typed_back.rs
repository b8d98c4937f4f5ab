//! In every game, phase and language, what a screen offers can be typed back as it is shown.

use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};

use super::classify::classify;
use super::intent::{Intent, Situation};
use crate::command::{Lexer, Place};
use crate::engine::message::{Action, GameAction, Prompt, Refusal};
use crate::games::{
    AnyMove, BotRng, Chance, GameKind, Match, Occupant, Options, ParsedMove, Reader, Secret, Setup,
    Status,
};
use crate::text::untrusted::Name;
use crate::text::{Lang, Translated, Voice};

const GAMES_EACH: u64 = 12;
/// Most of these are refused in any one position.
const TRIES: [&str; 16] = [
    "zzz", "1x1", "99x6", "3x9", "34", "AAA", "**", "KKKK", "两张Q", "block 0", "bomb 99", "bomb",
    "sell 69", "roll", "y", "9",
];

struct Position {
    game: GameKind,
    prompt: Prompt,
    occupants: Vec<Occupant>,
}

impl Position {
    fn of(game: GameKind, running: &dyn Match) -> Option<Position> {
        let Status::Deciding { seat, .. } = running.status() else { return None };
        let seat_view = running.seat_view(Some(seat));
        let occupant = |seat| Occupant {
            name: Name::guest(seat as u64),
            bot: false,
            level: None,
            character: running.characters().get(seat).copied(),
        };
        let prompt = Prompt { id: 1, seat, seconds: None, between_rounds: false, seat_view };
        Some(Position { game, prompt, occupants: (0..4).map(occupant).collect() })
    }

    fn read(&self, line: &str) -> Intent {
        let situation = Situation {
            place: Place::Playing,
            running: Some(self.game),
            table: None,
            occupants: &self.occupants,
            prompt: Some(&self.prompt),
            dialogue: None,
            unknown_line: None,
            is_with_tournament: false,
            reads_text: true,
            lang: None,
        };
        classify(line, situation)
    }

    #[track_caller]
    fn accepted(&self, line: &str) -> AnyMove {
        match self.read(line) {
            Intent::Table(Action::Game(GameAction::Move { play, .. }))
                if self.prompt.seat_view.allows(&play) =>
            {
                play
            }
            _ => panic!("{line} is not accepted after\n{}", self.screen(Lang::Zh)),
        }
    }

    fn screen(&self, lang: Lang) -> String {
        self.prompt.seat_view.ask(&Reader {
            voice: Voice { lang, color: false },
            occupants: &self.occupants,
            characters: self.game.about().characters,
            you: [self.prompt.seat].into_iter().collect(),
        })
    }

    /// A menu's rows are indented, and each begins with what a program would send for it.
    fn check_menu(&self, lang: Lang) -> usize {
        let screen = self.screen(lang);
        let lines = screen.lines().filter(|line| line.starts_with(' '));
        let rows = lines.flat_map(|line| match self.game.about().redraws {
            true => line.split("   ").collect(),
            false => vec![line],
        });
        let mut checked = 0;
        for (key, label) in rows.filter_map(|row| row.trim().split_once(' ')) {
            let ParsedMove::Move(play) = self.game.parse(Lexer::new(key)) else { continue };
            if !self.prompt.seat_view.allows(&play) || !(key == "F" || key.parse::<u32>().is_ok()) {
                continue;
            }
            let name = label.trim().split("  ").next().unwrap();
            for typed in [key, name, &format!("{key} {name}"), &format!("{key} {label}")] {
                assert_eq!(self.accepted(typed).to_string(), play.to_string(), "{typed}");
            }
            checked += 1;
        }
        checked
    }

    fn check_suggestions_in(&self, refusal: &Translated) -> usize {
        let suggested = |lang: Lang| {
            let form = lang.suggest("\0");
            let (before, after) = form.split_once('\0').unwrap();
            refusal.get(lang).rsplit_once(before)?.1.strip_suffix(after)
        };
        let lines = Lang::ALL.into_iter().filter_map(suggested);
        lines.inspect(|line| assert!(!self.accepted(line).is_challenge())).count()
    }
}

/// Plays seeded random games, and shows `visit` each position in which someone must decide.
fn explore(game: GameKind, mut visit: impl FnMut(&Position, &mut dyn Match, &mut BotRng)) {
    for seed in 0..GAMES_EACH {
        let mut rng = BotRng::seed_from_u64(seed);
        let specs: Vec<_> = game.about().options.iter().collect();
        let options = Options::parse(&game.bounded(&[]), &specs).unwrap();
        let setup = Setup { seats: rng.random_range(game.seats()), characters: &[] };
        let (mut running, _) =
            game.start(&options, &setup, Chance::new(Secret::draw(&mut rng), []));
        while running.survivors().winner().is_none() {
            let Some(position) = Position::of(game, &*running) else {
                running.next_round();
                continue;
            };
            let captions = position.prompt.seat_view.captions(Lang::En);
            visit(&position, &mut *running, &mut rng);
            let (_, spelled) =
                if rng.random() { &captions[0] } else { captions.choose(&mut rng).unwrap() };
            assert!(running.act(&position.accepted(spelled)).is_ok());
        }
    }
}

fn real_games() -> impl Iterator<Item = GameKind> {
    ["dice", "cards", "rich", "duel"].into_iter().map(|name| name.parse().unwrap())
}

#[test]
fn each_choice_means_what_it_says() {
    let mut rows = 0;
    for game in real_games() {
        explore(game, |position, _, rng| {
            let lang = *Lang::ALL.choose(rng).unwrap();
            rows += position.check_menu(lang);
            for (caption, spelled) in position.prompt.seat_view.captions(lang).sample(rng, 6) {
                assert_eq!(position.accepted(caption).to_string(), *spelled, "{caption}");
            }
        });
    }
    assert!(rows > 1000, "{rows}");
}

#[test]
fn each_hint_begins_with_its_move() {
    for game in real_games() {
        let mut hints = 0;
        explore(game, |position, _, rng| {
            if hints == 12 || !rng.random_bool(0.1) {
                return;
            }
            hints += 1;
            let advice = position.prompt.seat_view.bot_task(1)();
            for lang in Lang::ALL {
                let (shown, _) = advice.line.get(lang).split_once([':', '：']).unwrap();
                assert_eq!(position.accepted(shown).to_string(), advice.play.to_string());
            }
        });
        assert_eq!(hints, 12, "{game:?}");
    }
}

#[test]
fn each_move_that_a_refusal_suggests_is_accepted() {
    let mut suggested = 0;
    for game in real_games() {
        explore(game, |position, running, rng| {
            let refusal = match position.read(TRIES.choose(rng).unwrap()) {
                Intent::Refused(Refusal::MalformedMove(why)) => why,
                Intent::Refused(Refusal::Unknown { example: Some(line), .. }) => {
                    Translated::new(|lang| lang.suggest(line.get(lang)))
                }
                Intent::Table(Action::Game(GameAction::Move { play, .. }))
                    if !position.prompt.seat_view.allows(&play) =>
                {
                    running.act(&play).err().unwrap().0
                }
                _ => return,
            };
            suggested += position.check_suggestions_in(&refusal);
        });
    }
    assert!(suggested > 1000, "{suggested}");
}
